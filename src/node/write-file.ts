import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { reasonOf } from "../io/source.js";
import { InputError } from "../model/problems.js";

/** Writes a file that is the user's to edit from then on, and so never replaces one. */
export function writeNewFile(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    // Making the folder fails with the same code, where a file has the folder's name.
    const exists = code === "EEXIST" && syscall === "open";
    const problem = exists ? "it already exists." : `it can't be written (${reasonOf(error)}).`;
    throw new InputError(file, problem, "Choose another name with --out.");
  }
}

/** Writes a file whole or not at all, by renaming a finished copy over it. */
export function replaceFile(file: string, text: string): void {
  const staged = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(staged, text);
    renameSync(staged, file);
  } catch (error) {
    rmSync(staged, { force: true });
    throw new InputError(
      file,
      `it can't be written (${reasonOf(error)}).`,
      "Check the permissions and the free space.",
    );
  }
}
