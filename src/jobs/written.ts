import type { Warning } from "../model/problems.js";

export interface Written {
  runs: string[];
  /** Relative to the output folder. */
  files: string[];
  warnings: Warning[];
}

/** For the functions that write a folder. */
export interface WriteHooks {
  /**
   * Is given the synchronous step that writes the folder, and must call it. The library installs no
   * signal handlers, so this is where a program can hold off an interrupt.
   */
  aroundWrite?: (write: () => void) => void;
}
