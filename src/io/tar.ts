import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract, type Header } from "tar-stream";
import { ArchiveIndex, damaged, partsOf } from "./archive.js";
import type { Bytes, Source } from "./source.js";

const LARGEST_KEPT = 4 << 20;
const TOTAL_KEPT = 128 << 20;

/**
 * A tar has no index, so it is unpacked once to list it. Small files that a parser is likely to
 * ask for are kept on the way; anything else costs another pass, but never memory.
 */
export async function openTar(
  file: string,
  gzipped: boolean,
  likelyWanted: (path: string) => boolean,
): Promise<Source> {
  const index = new ArchiveIndex(file);
  const kept = new Map<string, Uint8Array[]>();
  const hardLinks = new Map<string, string>();
  let room = TOTAL_KEPT;

  for await (const { header, bytes } of entriesOf(file, gzipped)) {
    if (!["file", "contiguous-file", "link", "directory"].includes(header.type)) continue;
    const path = index.add(header.name, header.type === "directory", header.size);
    if (path === undefined || header.type === "directory") continue;
    if (header.type === "link") hardLinks.set(path, partsOf(header.linkname).join("/"));
    else if (header.size <= Math.min(room, LARGEST_KEPT) && likelyWanted(path)) {
      room -= header.size;
      const chunks: Uint8Array[] = [];
      // Copied, since a slice would hold on to the whole buffer that it was unpacked into.
      for await (const chunk of bytes) chunks.push(Uint8Array.from(chunk));
      kept.set(path, chunks);
    }
  }

  return index.asSource({
    async read(paths, visit) {
      const stored = (path: string): string => hardLinks.get(path) ?? path;
      const pending = new Set(paths);
      for (const path of paths) {
        const chunks = kept.get(stored(path));
        if (chunks && pending.delete(path)) await visit(path, chunks);
      }
      // An entry streams once a pass, so several links to one file take several passes.
      while (pending.size > 0) {
        const wanted = new Map([...pending].map((path) => [stored(path), path]));
        for await (const { header, bytes } of entriesOf(file, gzipped)) {
          const name = partsOf(header.name).join("/");
          const path = wanted.get(name);
          if (path === undefined) continue;
          wanted.delete(name);
          pending.delete(path);
          await visit(path, bytes);
          if (wanted.size === 0) break;
        }
        if (wanted.size > 0) throw damaged(file, `${[...wanted.keys()][0]} is not in it`);
      }
    },
    close() {},
  });
}

async function* entriesOf(
  file: string,
  gzipped: boolean,
): AsyncGenerator<{ header: Header; bytes: Bytes }> {
  const tar = extract();
  const input = createReadStream(file);
  const sink = tar as unknown as NodeJS.WritableStream;
  // A failure at any stage destroys `tar`, and so surfaces in the loops below.
  pipeline(gzipped ? [input, createGunzip({ chunkSize: 1 << 16 }), sink] : [input, sink], () => {});
  try {
    for await (const entry of tar) {
      const chunks = (entry as AsyncIterable<Uint8Array>)[Symbol.asyncIterator]();
      const next = (): Promise<IteratorResult<Uint8Array>> =>
        chunks.next().catch((error: unknown) => Promise.reject(damaged(file, error)));
      // Without a `return`, a reader that stops early can't destroy the rest of the archive.
      yield {
        header: entry.header,
        bytes: { [Symbol.asyncIterator]: () => ({ next }), size: () => entry.header.size },
      };
      while (!(await chunks.next()).done);
    }
  } catch (error) {
    throw damaged(file, error);
  } finally {
    input.destroy();
  }
}
