import { createHash, type Hash } from "node:crypto";
import { skipRest, unclosable, type Bytes, type Source } from "./source.js";

/** The SHA-256 of each file that was read, by its label. */
export type Hashes = Map<string, string>;

/** The same source, which also hashes whatever is read from it. */
export function hashed(source: Source, hashes: Hashes | undefined): Source {
  if (!hashes) return source;
  const read: Source["read"] = (paths, visit) =>
    source.read(paths, async (path, bytes) => {
      const hash = createHash("sha256");
      const chunks = passThrough(bytes, hash);
      // The whole file is hashed, even if its reader stops early.
      await visit(path, unclosable(chunks, bytes.size));
      await skipRest(chunks);
      hashes.set(source.label(path), hash.digest("hex"));
    });

  const { openZip } = source;
  if (!openZip) return { ...source, read };
  return {
    ...source,
    read,
    async openZip(path) {
      // Only parts of a zip are read in place, so it is read through once for its hash.
      await read([path], async () => {});
      return openZip(path);
    },
  };
}

async function* passThrough(bytes: Bytes, hash: Hash): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    hash.update(chunk);
    yield chunk;
  }
}
