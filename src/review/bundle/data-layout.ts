// Where a bundle puts the data of each input. A plan's paths are part of its hash, so they stay as written.
import { basename, dirname, join, relative, sep } from "node:path";
import { isWithin } from "../../io/routes.js";
import { MOVED_INPUTS_FOLDER } from "./bundle-index.js";

/** An input, or a path of held-out scores, with the files that were read of it. All paths are absolute. */
export interface ReadSource {
  path: string;
  files: string[];
}

export interface LayoutRules {
  planFolder: string;
  /** The names at a bundle's top that data can't have, in lower case. */
  takenNames: readonly string[];
  /** How many folders above each input to keep, since runs may be named after them. */
  foldersAbove: number;
}

/** Gives the path in the bundle of a source, or of one of its files. */
export type Placement = (path: string) => string;

/** One for each source. Data keeps its place beside the plan where it can. */
export function placementsOf(sources: readonly ReadSource[], rules: LayoutRules): Placement[] {
  const movedRoots: string[] = [];
  return sources.map((source): Placement => {
    if (canStay(source, rules)) return (path) => relative(rules.planFolder, path);
    const home = homeOf(source, rules.foldersAbove);
    if (!movedRoots.some((root) => isWithin(root, home))) movedRoots.push(home);
    const index = movedRoots.findIndex((root) => isWithin(root, home));
    const root = movedRoots[index]!;
    const place = join(MOVED_INPUTS_FOLDER, String(index + 1), basename(root));
    return (path) => join(place, relative(root, path));
  });
}

function canStay({ path, files }: ReadSource, rules: LayoutRules): boolean {
  const { planFolder, takenNames, foldersAbove } = rules;
  const isFree = (file: string): boolean => {
    const top = relative(planFolder, file).split(sep)[0]!;
    return isWithin(planFolder, file) && top !== "" && !takenNames.includes(top.toLowerCase());
  };
  return foldersAbove === 0 && isFree(path) && files.every(isFree);
}

/** The nearest path that holds a source and all its files: a table may name logs that lie beside it. */
function homeOf({ path, files }: ReadSource, foldersAbove: number): string {
  let home = path;
  while (!files.every((file) => isWithin(home, file)) && dirname(home) !== home)
    home = dirname(home);
  for (let step = 0; step < foldersAbove; step++) home = dirname(home);
  return home;
}
