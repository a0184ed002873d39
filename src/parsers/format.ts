import type { Source } from "../io/source.js";
import type { AgentTexts } from "../model/agent-texts.js";
import type { Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";
import type { SystemWords } from "../model/system-words.js";
import type { Disk, ReadContext } from "./read-context.js";
import type { Entry, FolderEntry } from "./walk.js";

/** A format's claim to a file or a folder. */
export interface Detection {
  /** The folder's subfolders and archives are parts of the run, and are not searched for others. */
  ownsFolders?: boolean;
  /** Nothing marks the entry as this format's, so the claim stands only if no other is made. */
  lastResort?: boolean;
}

/**
 * A way of writing runs down. To add one, describe it in `<name>/format.ts` and list it in
 * `index.ts`. That file is loaded wherever options are checked, in a browser too, so a description
 * imports its reader only inside `read`.
 */
export interface Format<Name extends string = string> {
  /** The value of `--format` that selects it. */
  name: Name;
  /** What an input in this format holds, for the message when no run is found. */
  looksLike: string;
  /** What the system calls its attempts and children, where a report should say the same. */
  words?: SystemWords;
  /** Its log has a fixed name, so a held-out table beside that file is about its runs. */
  isOneToAFolder?: true;
  /** The name of a format earlier in the list, which this one beats where both make a claim. */
  triedBefore?: string;
  /** Claims an entry, by names alone. Files are offered only where no format claimed the folder. */
  detect(at: Entry, source: Source): Detection | undefined;
  /** Whether a claim stands, by a look at the content. It is for a file name that other programs use too. */
  confirm?(at: Entry, source: Source): Promise<boolean>;
  /** Reads the runs in an entry that `detect` claimed. */
  read(at: Entry, source: Source, context: ReadContext): Promise<Run[]>;
  /** Reads these agents' prompts or patches, from an entry that gave a run. Only `show` asks. */
  readTexts?(
    at: Entry,
    source: Source,
    agents: readonly string[],
    warn: Warn,
    disk: Disk,
  ): Promise<AgentTexts>;
  /** Whether `read` is likely to ask for this path, so that a tar can keep it at hand. */
  wants?(path: string): boolean;
  /** Whether a file of this name is only a part of a run, so that the user must give its folder. */
  needsFolder?(fileName: string): boolean;
  /** The warning for a folder that gave no run although it looks like the start of one. It names no path. */
  whyLeftOut?(at: FolderEntry, source: Source): string | undefined;
}
