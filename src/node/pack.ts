// Packs a folder so that the same files give the same bytes, whatever their dates and owners.
import { createReadStream, createWriteStream, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { pack, type Pack } from "tar-stream";
import { ZipFile } from "yazl";
import { compareText } from "../model/text.js";

/** Each file under a folder, and each empty folder with a closing slash, in a fixed order. */
export function leavesOf(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      if (!entry.isDirectory()) return entry.name;
      const inner = leavesOf(join(folder, entry.name));
      return (inner.length > 0 ? inner : [""]).map((path) => `${entry.name}/${path}`);
    });
}

/** The archive's name decides its kind. */
export function packArchive(folder: string, archive: string): Promise<void> {
  return /\.(tar|gz|tgz)$/i.test(archive) ? packTar(folder, archive) : packZip(folder, archive);
}

export function packZip(folder: string, archive: string, comment = ""): Promise<void> {
  const zip = new ZipFile();
  zip.on("error", (error: Error) => zip.outputStream.destroy(error));
  // A zip's dates are in local time, so this one is written alike in every time zone.
  const dating = { mtime: new Date(1980, 0, 2, 12), forceDosTimestamp: true };
  for (const name of leavesOf(folder)) {
    if (name.endsWith("/")) zip.addEmptyDirectory(name, { ...dating, mode: 0o40755 });
    else zip.addFile(join(folder, name), name, { ...dating, mode: 0o100644 });
  }
  zip.end({ comment });
  return pipeline(zip.outputStream, createWriteStream(archive));
}

async function packTar(folder: string, archive: string): Promise<void> {
  const tar = pack();
  const file = createWriteStream(archive);
  const writing = /\.tar$/i.test(archive) ? pipeline(tar, file) : pipeline(tar, createGzip(), file);
  await Promise.all([writing, fillTar(tar, folder)]);
}

async function fillTar(tar: Pack, folder: string): Promise<void> {
  const mtime = new Date(0);
  for (const name of leavesOf(folder)) {
    const path = join(folder, name);
    if (name.endsWith("/")) tar.entry({ name, mtime, type: "directory" });
    else
      await pipeline(createReadStream(path), tar.entry({ name, mtime, size: statSync(path).size }));
  }
  tar.finalize();
}
