// Says why a path on the disk can't be read.
import { existsSync, lstatSync } from "node:fs";
import { reasonOf } from "../io/source.js";
import { InputError } from "../model/problems.js";

/** Whether a link is there that dangles, goes in a circle or leads where the user may not look. */
export function isBrokenLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink() && !existsSync(path);
  } catch {
    return false;
  }
}

export function brokenLink(path: string): InputError {
  return new InputError(
    path,
    "this link leads to nothing.",
    "Restore what it points to, or delete it.",
  );
}

export function unreadable(path: string, error: unknown): InputError {
  if (isBrokenLink(path)) return brokenLink(path);
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") {
    return new InputError(path, `it can't be read (${reasonOf(error)}).`, "Check its permissions.");
  }
  // Node replaces the bytes of a name that it can't decode, and then finds nothing by that name.
  if (path.includes("\uFFFD"))
    return new InputError(path, "its name is not in UTF-8.", "Rename it.");
  return new InputError(path, "there is no such file or folder.", "Check the path.");
}
