import { readProbeSource } from "../node/package-files.js";
import { writeNewFile } from "../node/write-file.js";
import type { Written } from "./written.js";

/** Copies the probe out of the package. It never replaces a file. */
export function writeProbe(file: string): Written {
  writeNewFile(file, readProbeSource());
  return { runs: [], files: [file], warnings: [] };
}
