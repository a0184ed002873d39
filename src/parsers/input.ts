import type { InputOptions } from "../model/options.js";

/** A folder, an archive or a file, and how to read it. */
export interface Input extends InputOptions {
  path: string;
  /** In a plan that has both: runs of revisions, or episodes and memories. */
  holds?: "runs" | "streams";
}
