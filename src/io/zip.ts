import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { checkLimit, type Limit } from "../model/limits.js";
import { ArchiveIndex, damaged } from "./archive.js";
import { join, type Bytes, type Source } from "./source.js";
import { readBytes } from "./whole-file.js";

/** The zip format's number for Zstandard, which yauzl doesn't unpack. */
const ZSTD = 93;

/** Opens a zip that is one of a source's files: in place if the source can, or else in memory. */
export async function openZipIn(source: Source, path: string): Promise<Source> {
  if (source.openZip) return source.openZip(path);
  return openZip(source.label(path), await readBytes(source, path));
}

/** Opens a zip that is in memory. `limit` is on all entries together. */
export function openZip(label: string, bytes: Buffer, limit?: Limit): Promise<Source> {
  return zipSource(label, () => yauzl.fromBufferPromise(bytes), limit);
}

/** Lists the zip that `open` gives, and reads its entries when they are asked for. */
export async function zipSource(
  label: string,
  open: () => Promise<ZipFile>,
  limit?: Limit,
): Promise<Source> {
  const index = new ArchiveIndex(label, limit);
  const entries = new Map<string, Entry>();
  let zip: ZipFile | undefined;
  try {
    zip = await open();
    for await (const entry of zip.eachEntry()) {
      const path = index.add(entry.fileName, entry.fileName.endsWith("/"), entry.uncompressedSize);
      if (path !== undefined) entries.set(path, entry);
    }
  } catch (error) {
    zip?.close();
    throw damaged(label, error);
  }

  return index.asSource({
    async read(paths, visit) {
      for (const path of paths) {
        const entry = entries.get(path)!;
        const chunks = checkedBytes(zip, entry, join(label, path));
        await visit(path, Object.assign(chunks, { size: () => entry.uncompressedSize }));
      }
    },
    close: () => zip.close(),
  });
}

/** yauzl doesn't verify checksums, and a flipped digit in a stored file would read as data. */
async function* checkedBytes(
  zip: ZipFile,
  entry: Entry,
  label: string,
): AsyncGenerator<Uint8Array> {
  try {
    let checksum = 0;
    for await (const chunk of await unpack(zip, entry, label)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("wrong checksum");
  } catch (error) {
    throw damaged(label, error);
  }
}

async function unpack(zip: ZipFile, entry: Entry, label: string): Promise<Bytes> {
  if (entry.compressionMethod !== ZSTD) return zip.openReadStreamPromise(entry);
  checkLimit("wholeFile", Math.max(entry.uncompressedSize, entry.compressedSize), label);
  const packed = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
  const { Decompress } = await import("fzstd");
  const chunks: Uint8Array[] = [];
  let size = 0;
  const decompressor = new Decompress((chunk) => {
    size += chunk.length;
    if (size > entry.uncompressedSize) throw new Error("more bytes than stated");
    chunks.push(chunk);
  });
  decompressor.push(packed, true);
  return chunks;
}
