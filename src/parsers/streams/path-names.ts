import { resolve, sep } from "node:path";
import { baseName, type Source } from "../../io/source.js";
import type { Origin } from "./stream-origin.js";

/** The names along a path from the root of the disk, so that an input of "." is named too. */
export function namesAlong(source: Source, path: string): string[] {
  return resolve(source.label(path)).split(sep);
}

export function originOf(source: Source, path: string): Origin {
  return {
    folders: namesAlong(source, path).slice(0, -1),
    stem: baseName(path).replace(/\.\w+$/, ""),
  };
}
