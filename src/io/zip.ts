import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { checkLimit, type Limit } from "../model/limits.js";
import { ArchiveIndex, damaged } from "./archive.js";
import { join, type Bytes, type Source } from "./source.js";

const ZSTD = 93;

/** From `bytes`, if given, and otherwise from the disk. `limit` is on all entries together. */
export async function openZip(file: string, bytes?: Buffer, limit?: Limit): Promise<Source> {
  const index = new ArchiveIndex(file, limit);
  const entries = new Map<string, Entry>();
  let zip: ZipFile | undefined;
  try {
    zip = await (bytes
      ? yauzl.fromBufferPromise(bytes)
      : yauzl.openPromise(file, { autoClose: false }));
    for await (const entry of zip.eachEntry()) {
      const path = index.add(entry.fileName, entry.fileName.endsWith("/"), entry.uncompressedSize);
      if (path !== undefined) entries.set(path, entry);
    }
  } catch (error) {
    zip?.close();
    throw damaged(file, error);
  }

  const opened = zip;
  return index.asSource({
    async read(paths, visit) {
      for (const path of paths) {
        const entry = entries.get(path)!;
        await visit(
          path,
          Object.assign(checkedBytes(opened, entry, join(file, path)), {
            size: () => entry.uncompressedSize,
          }),
        );
      }
    },
    close: () => opened.close(),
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
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new (await import("fzstd")).Decompress((chunk) => {
    if ((size += chunk.length) > entry.uncompressedSize) throw new Error("more bytes than stated");
    chunks.push(chunk);
  });
  stream.push(packed, true);
  return chunks;
}
