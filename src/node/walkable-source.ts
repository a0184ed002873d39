// Opens an input on the disk, so that the parsers can search its folders and archives for runs.
import { existsSync, realpathSync } from "node:fs";
import { hashed, type Hashes } from "../io/hashed-source.js";
import type { Source } from "../io/source.js";
import type { OpenedInput, WalkableSource } from "../parsers/walk.js";
import { openInput } from "./open-source.js";

export interface OpenOptions {
  /** Whether a reader is likely to ask for a path, so that a tar can keep it at hand. */
  wants: (path: string) => boolean;
  /** Filled with the hash of each file read. */
  hashes?: Hashes;
}

/** Opens a folder, an archive or a file, and closes it when `use` is done. */
export async function withInput<Result>(
  path: string,
  options: OpenOptions,
  use: (input: OpenedInput) => Promise<Result>,
): Promise<Result> {
  const input = await openWalkable(path, options);
  try {
    return await use(input);
  } finally {
    input.source.close();
  }
}

async function openWalkable(path: string, options: OpenOptions): Promise<OpenedInput> {
  const opened = await openInput(path, options.wants);
  const source = hashed(opened.source, options.hashes);
  const walkable = source.onDisk ? walkableFolder(source, options) : walkableArchive(source);
  return { path, source: walkable, file: opened.file };
}

function walkableFolder(source: Source, options: OpenOptions): WalkableSource {
  return {
    ...source,
    identify: (folder) => realpathSync(source.label(folder)),
    isBrokenLink: (path) => !existsSync(source.label(path)),
    async openArchive(path) {
      const archive = await openWalkable(source.label(path), options);
      return archive.source;
    },
  };
}

/** An archive's symbolic links are never followed. */
function walkableArchive(source: Source): WalkableSource {
  return { ...source, identify: (folder) => folder, isBrokenLink: () => false };
}
