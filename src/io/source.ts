import { checkLimit, type Limit } from "../model/limits.js";

/** A file's content. `size` tells its length without reading it. */
export type Bytes = (AsyncIterable<Uint8Array> | Iterable<Uint8Array>) & { size?: () => number };
export type Visit = (path: string, bytes: Bytes) => Promise<void>;

/** The names directly inside a folder, in a fixed order. */
export interface Listing {
  files: string[];
  folders: string[];
}

/** A folder or an archive, read in place. Paths use `/`, and the root is "". */
export interface Source {
  /** What to call a run that lies at the root. */
  readonly name: string;
  /** Whether `label` gives a path that can be opened by itself. */
  readonly onDisk: boolean;
  /** How to name a path to the user. */
  label(path: string): string;
  list(folder: string): Listing;
  /** Visits these files in any order. Ask for many at once: a tar is unpacked anew each time. */
  read(paths: readonly string[], visit: Visit): Promise<void>;
  /** Opens a zip among its files without holding it in memory. Only a folder can. */
  readonly openZip?: (path: string) => Promise<Source>;
  close(): void;
}

/** Asking for a file's length costs a call, so it is asked only once this much has been read. */
const SMALL_FILE = 1 << 20;

/** The same bytes, for a reader that keeps them all. A file past the limit is refused early. */
export async function* withinLimit(
  bytes: Bytes,
  label: string,
  limit: Limit = "wholeFile",
): AsyncGenerator<Uint8Array> {
  let sizeRead = 0;
  let statedSize: number | undefined;
  for await (const chunk of bytes) {
    sizeRead += chunk.length;
    if (sizeRead >= SMALL_FILE) {
      statedSize ??= bytes.size?.() ?? 0;
      checkLimit(limit, Math.max(sizeRead, statedSize), label);
    }
    yield chunk;
  }
}

/** Bytes whose iterator has no `return`, so that a reader that stops early leaves them open. */
export function unclosable(chunks: AsyncIterator<Uint8Array>, size: Bytes["size"]): Bytes {
  return { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }), size };
}

export async function skipRest(chunks: AsyncIterator<Uint8Array>): Promise<void> {
  let next = await chunks.next();
  while (!next.done) next = await chunks.next();
}

export function join(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("/");
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The folder that holds a path. */
export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** A run is named after its folder. */
export function folderName(source: Source, folder: string): string {
  return baseName(folder) || source.name;
}

/** What operating systems and editors leave beside the real files. */
export function isLitter(name: string): boolean {
  return name.startsWith("._") || name.startsWith("~$") || name === "__MACOSX";
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
