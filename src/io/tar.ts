import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract, type Header } from "tar-stream";
import { ArchiveIndex, damaged, partsOf } from "./archive.js";
import { skipRest, unclosable, type Bytes, type Source, type Visit } from "./source.js";

const LARGEST_KEPT = 4 << 20;
const TOTAL_KEPT = 128 << 20;
const LISTED_TYPES = ["file", "contiguous-file", "link", "directory"];

export interface TarFile {
  label: string;
  gzipped: boolean;
  /** Reads the file from its start, once for each pass. */
  open(): Readable;
}

/** What the first pass over a tar learns. */
interface Survey {
  index: ArchiveIndex;
  /** The content of the files that were kept in memory, by path. */
  kept: Map<string, Uint8Array[]>;
  /** For each hard link, the path under which its content is stored. */
  hardLinks: Map<string, string>;
}

/**
 * A tar has no index, so it is unpacked once to list it. Small files that a parser is likely to
 * ask for are kept on the way; anything else costs another pass, but never memory.
 */
export async function openTar(
  file: TarFile,
  likelyWanted: (path: string) => boolean,
): Promise<Source> {
  const { index, kept, hardLinks } = await survey(file, likelyWanted);
  const storedPath = (path: string): string => hardLinks.get(path) ?? path;
  return index.asSource({
    async read(paths, visit) {
      const pending = new Set(paths);
      for (const path of paths) {
        const chunks = kept.get(storedPath(path));
        if (chunks && pending.delete(path)) await visit(path, chunks);
      }
      // An entry streams once a pass, so several links to one file take several passes.
      while (pending.size > 0) {
        const wanted = new Map([...pending].map((path) => [storedPath(path), path]));
        for (const path of wanted.values()) pending.delete(path);
        await visitInOnePass(file, wanted, visit);
      }
    },
    close() {},
  });
}

async function survey(file: TarFile, likelyWanted: (path: string) => boolean): Promise<Survey> {
  const index = new ArchiveIndex(file.label);
  const kept = new Map<string, Uint8Array[]>();
  const hardLinks = new Map<string, string>();
  let room = TOTAL_KEPT;
  for await (const { header, bytes } of entriesOf(file)) {
    if (!LISTED_TYPES.includes(header.type)) continue;
    const isFolder = header.type === "directory";
    const path = index.add(header.name, isFolder, header.size);
    if (path === undefined || isFolder) continue;
    if (header.type === "link") {
      hardLinks.set(path, partsOf(header.linkname).join("/"));
    } else if (header.size <= Math.min(room, LARGEST_KEPT) && likelyWanted(path)) {
      room -= header.size;
      kept.set(path, await copyOf(bytes));
    }
  }
  return { index, kept, hardLinks };
}

/** A chunk is a slice, which would hold on to the whole buffer that it was unpacked into. */
async function copyOf(bytes: Bytes): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bytes) chunks.push(Uint8Array.from(chunk));
  return chunks;
}

/** `wanted` maps the path under which a file is stored to the path that was asked for. */
async function visitInOnePass(
  file: TarFile,
  wanted: ReadonlyMap<string, string>,
  visit: Visit,
): Promise<void> {
  const unseen = new Map(wanted);
  for await (const { header, bytes } of entriesOf(file)) {
    const storedPath = partsOf(header.name).join("/");
    const path = unseen.get(storedPath);
    if (path === undefined) continue;
    unseen.delete(storedPath);
    await visit(path, bytes);
    if (unseen.size === 0) return;
  }
  throw damaged(file.label, `${[...unseen.keys()][0]} is not in it`);
}

async function* entriesOf(file: TarFile): AsyncGenerator<{ header: Header; bytes: Bytes }> {
  const tar = extract();
  const input = file.open();
  const sink = tar as unknown as NodeJS.WritableStream;
  const stages = file.gzipped ? [input, createGunzip({ chunkSize: 1 << 16 }), sink] : [input, sink];
  // A failure at any stage destroys `tar`, and so surfaces in the loop below.
  pipeline(stages, () => {});
  try {
    for await (const entry of tar) {
      const chunks = checkedChunks(entry as AsyncIterable<Uint8Array>, file.label);
      // A reader that stopped early would otherwise destroy the rest of the archive.
      yield { header: entry.header, bytes: unclosable(chunks, () => entry.header.size) };
      await skipRest(chunks);
    }
  } catch (error) {
    throw damaged(file.label, error);
  } finally {
    input.destroy();
  }
}

/** An entry's chunks, with any failure to unpack them blamed on the archive. */
function checkedChunks(entry: AsyncIterable<Uint8Array>, label: string): AsyncIterator<Uint8Array> {
  const chunks = entry[Symbol.asyncIterator]();
  return {
    next: () => chunks.next().catch((error: unknown) => Promise.reject(damaged(label, error))),
  };
}
