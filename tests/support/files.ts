import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SHARED = resolve(ROOT, "../shared/data");
export const hasShared = existsSync(SHARED);

export type Tree = Record<string, string | Uint8Array>;

const scratchFolders: string[] = [];

/** A new folder called `name`, holding these files. */
export function folder(tree: Tree = {}, name = "study") {
  const scratch = mkdtempSync(join(tmpdir(), "directedness-test-"));
  scratchFolders.push(scratch);
  const root = join(scratch, name);
  mkdirSync(root);
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** A path at which nothing exists yet. */
export const freshPath = (name = "out") => join(folder(), name);

export function removeScratch() {
  for (const path of scratchFolders.splice(0)) rmSync(path, { recursive: true, force: true });
}

export const read = (...path: string[]) => readFileSync(join(...path), "utf8");

export function readTree(root: string) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(root, path), read(path)]));
}

export const under = (prefix: string, tree: Tree): Tree =>
  Object.fromEntries(Object.entries(tree).map(([path, text]) => [`${prefix}/${path}`, text]));

export const without = (tree: Tree, path: string): Tree =>
  Object.fromEntries(Object.entries(tree).filter(([key]) => key !== path));
