// The record, kept in each output folder, of what the tool wrote there.
import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isObject, parseJson } from "../io/json.js";
import { chunksOf } from "./folder-source.js";

export const MANIFEST = ".directedness.json";

/** Each file's path inside the folder, with the SHA-256 of what was written. */
export type Manifest = Map<string, string>;

/** The shape of every path that the tool writes. An edited manifest can't point anywhere else. */
export const OUR_PATH = /^([a-z]+\/)?[a-z0-9][a-z0-9.-]*$/;

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return new Map();
  const json = parseJson(readFileSync(file, "utf8"), file);
  if (!isObject(json) || !isObject(json.files)) return new Map();
  const files = Object.entries(json.files);
  return new Map(
    files.filter(([path]) => OUR_PATH.test(path)).map(([path, hash]) => [path, String(hash)]),
  );
}

export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify({ version: 1, files: Object.fromEntries(manifest) }, null, 2)}\n`;
}

/** A file's SHA-256, or undefined if it is absent. Anything but a plain file gets a hash that matches none. */
export function hashOfFile(file: string): string | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) return "not a file";
  const hash = createHash("sha256");
  for (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest("hex");
}
