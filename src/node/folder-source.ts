import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isLitter, unreadable, type Listing, type Source } from "../io/source.js";

const CHUNK = 1 << 16;

/** Lists folders only when asked, since real logs hold far more files than any parser needs. */
export function openFolder(root: string): Source {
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
    close() {},
  };
}

function list(folder: string): Listing {
  const listing: Listing = { files: [], folders: [] };
  const linked: string[] = [];
  try {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (isLitter(entry.name)) continue;
      const target = entry.isSymbolicLink()
        ? statSync(join(folder, entry.name), { throwIfNoEntry: false })
        : entry;
      // A dangling link is listed, so that reading it fails by name.
      if (!target || target.isFile()) listing.files.push(entry.name);
      else if (target.isDirectory()) (target === entry ? listing.folders : linked).push(entry.name);
    }
  } catch (error) {
    throw unreadable(folder, error);
  }
  // Links come last, so that a run is named after its own folder and not after `latest`.
  return { files: listing.files.sort(), folders: [...listing.folders.sort(), ...linked.sort()] };
}

export function chunksOf(file: string): Iterable<Uint8Array> & { size: () => number } {
  return { [Symbol.iterator]: () => readChunks(file), size: () => statSync(file).size };
}

/** Synchronous, because a run is hundreds of small files and each trip to the pool costs more. */
function* readChunks(file: string): Generator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    for (let left = fstatSync(descriptor).size; left > 0;) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK));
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
