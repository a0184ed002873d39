// Small questions and steps on the disk, which only node/ may reach.
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export { existsSync as pathExists };

/** A log's path may end in `#model`, which is no part of its file's name. */
export function withoutModel(path: string): string {
  return existsSync(path) ? path : path.replace(/#[^#]*$/, "");
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
}

export function copyInto(folder: string, files: readonly string[]): void {
  for (const file of files) copyFileSync(file, join(folder, basename(file)));
}

export function writeTexts(folder: string, texts: ReadonlyMap<string, string>): void {
  for (const [name, text] of texts) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}
