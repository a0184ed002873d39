import { READING_OPTIONS, type Given } from "../model/options.js";
import { oneOf } from "../model/schema.js";
import { FORMATS } from "./index.js";

/** How one input is read. */
export const INPUT_OPTIONS = {
  /** Overrides detection. `hgm` reads MGM too. */
  format: oneOf(FORMATS.map(({ name }) => name))
    .optional()
    .describe("read only this format, in place of detecting it"),
  ...READING_OPTIONS,
};

export type InputOptions = Given<typeof INPUT_OPTIONS>;

/** A folder, an archive or a file, and how to read it. */
export interface Input extends InputOptions {
  path: string;
  /** In a plan that has both: runs of revisions, or episodes and memories. */
  holds?: "runs" | "streams";
}
