import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  statSync,
  type Stats,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { isLitter, type Listing, type Source } from "../io/source.js";
import { unreadable } from "./bad-paths.js";

const CHUNK_SIZE = 1 << 16;

/** Lists folders only when asked, since real logs hold far more files than any parser needs. */
export function openFolder(root: string): Source {
  // Joining tidies the root and ends it with a separator. Doing so once spares a call for each file.
  const prefix = join(root, "_").slice(0, -1);
  const label = (path: string): string => (path === "" ? root : prefix + path);
  return {
    name: basename(resolve(root)),
    onDisk: true,
    label,
    list: (folder) => list(label(folder)),
    async read(paths, visit) {
      for (const path of paths) await visit(path, chunksOf(label(path)));
    },
    async openZip(path) {
      const { openZipFile } = await import("./zip-file.js");
      return openZipFile(label(path));
    },
    close() {},
  };
}

function list(folder: string): Listing {
  const files: string[] = [];
  const folders: string[] = [];
  const linkedFolders: string[] = [];
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (isLitter(entry.name)) continue;
      const isLink = entry.isSymbolicLink();
      const target = isLink ? targetOf(join(folder, entry.name)) : entry;
      // A dangling link is listed, so that reading it fails by name.
      if (!target || target.isFile()) files.push(entry.name);
      else if (target.isDirectory() && isLink) linkedFolders.push(entry.name);
      else if (target.isDirectory()) folders.push(entry.name);
    }
  } catch (error) {
    throw unreadable(folder, error);
  }
  // Links come last, so that a run is named after its own folder and not after `latest`.
  return { files: files.sort(), folders: [...folders.sort(), ...linkedFolders.sort()] };
}

/** Undefined for a link that dangles, goes in a circle or leads where the user may not look. */
function targetOf(link: string): Stats | undefined {
  return existsSync(link) ? statSync(link) : undefined;
}

export function chunksOf(file: string): Iterable<Uint8Array> & { size: () => number } {
  return { [Symbol.iterator]: () => readChunks(file), size: () => sizeOf(file) };
}

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Reads synchronously: a run is hundreds of small files, and a trip to the thread pool costs more. */
function* readChunks(file: string): Generator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    let left = fstatSync(descriptor).size;
    while (left > 0) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_SIZE));
      const length = readSync(descriptor, chunk);
      if (length === 0) break;
      left -= length;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
