// Compares the files of a folder with those that they should be.
import { join } from "node:path";
import { readWholeFile } from "../node/text-file.js";
import { fileChange } from "../review/file-changes.js";
import type { FileFindings } from "../review/report-check.js";

export const REMOVED = "it was removed";
export const NOT_OURS = "the tool didn't write it";

export type ExpectedFiles = ReadonlyMap<string, string | Uint8Array>;

/** `present` is all that the folder holds. `source` ends the sentence "… is not what". */
export async function verifyFiles(
  folder: string,
  present: readonly string[],
  expectedFiles: ExpectedFiles,
  source: string,
): Promise<FileFindings> {
  const findings: FileFindings = { discrepancies: [], notVerified: [] };
  for (const [file, expected] of expectedFiles) {
    if (!present.includes(file)) {
      findings.notVerified.push({ file, reason: REMOVED });
      continue;
    }
    const change = fileChange(file, await readWholeFile(join(folder, file)), expected, source);
    if (change) findings.discrepancies.push(change);
  }
  for (const file of present) {
    if (!expectedFiles.has(file)) findings.notVerified.push({ file, reason: NOT_OURS });
  }
  return findings;
}
