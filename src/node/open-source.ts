import { createReadStream, statSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { ARCHIVE_NAME, archiveName, damaged } from "../io/archive.js";
import type { Source } from "../io/source.js";
import { GZIPPED_TABLE } from "../io/table/table-stem.js";
import { InputError } from "../model/problems.js";
import { unreadable } from "./bad-paths.js";
import { chunksOf, openFolder } from "./folder-source.js";

export interface Opened {
  source: Source;
  /** Set where the input is one plain file. The source is then the folder around it. */
  file?: string;
}

/** Opens a folder, an archive or a plain file, telling them apart by content. */
export async function openInput(
  path: string,
  likelyWanted: (path: string) => boolean,
): Promise<Opened> {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
  if (stats.isDirectory()) return { source: openFolder(path) };
  if (!stats.isFile()) {
    throw new InputError(path, "this is a pipe or a device.", "Save it to a file, and give that.");
  }

  const archive = await openArchive(path, likelyWanted);
  // The archive's readers know only `/` in paths, and Windows has another separator.
  if (archive) return { source: { ...archive, name: archiveName(basename(path)) } };
  if (ARCHIVE_NAME.test(path)) throw damaged(path, "it doesn't start like one");
  return { source: openFolder(dirname(path)), file: basename(path) };
}

/** Undefined for a gzipped table, and for a file without the signature of a zip, a gzip or a tar. */
async function openArchive(
  path: string,
  likelyWanted: (path: string) => boolean,
): Promise<Source | undefined> {
  const [firstChunk = new Uint8Array()] = chunksOf(path);
  const start = Buffer.from(firstChunk.subarray(0, 512)).toString("latin1");
  const gzipped = start.startsWith("\x1f\x8b");
  const zipped = start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06");
  // A workbook and an Inspect log are zips, but each is one document.
  if (zipped && !/\.(xlsx|eval)$/i.test(path)) {
    const { openZipFile } = await import("./zip-file.js");
    return openZipFile(path);
  }
  if (GZIPPED_TABLE.test(path)) return undefined;
  if (gzipped || start.startsWith("ustar", 257)) {
    const { openTar } = await import("../io/tar.js");
    return openTar({ label: path, gzipped, open: () => createReadStream(path) }, likelyWanted);
  }
  return undefined;
}
