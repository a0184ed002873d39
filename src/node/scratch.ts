import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reasonOf } from "../io/source.js";
import { InputError } from "../model/problems.js";

/** Lends a folder that only this user can read, and removes it afterwards. */
export async function withScratch<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "directedness-"));
    return await use(folder);
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(
      tmpdir(),
      `a working copy can't be made here (${reasonOf(error)}).`,
      "Check the permissions and the free space, or name another folder in TMPDIR.",
    );
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}
