import type { StreamData } from "../../model/stream-data.js";
import type { ReadContext } from "../read-context.js";

export interface StreamContext extends ReadContext {
  /** Gathers all that is read. */
  data: StreamData;
}

/** A folder that is a run, with a folder for each episode. */
export interface RunFolder {
  /** The names of the files and folders in it that its reader answers for. */
  covers: string[];
  read(context: StreamContext): Promise<void>;
}
