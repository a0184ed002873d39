import { createHash } from "node:crypto";
import type { Source } from "./source.js";

/** The SHA-256 of each file that was read, by its label. */
export type Hashes = Map<string, string>;

/** The same source, which also hashes whatever is read from it. */
export function hashed(source: Source, hashes: Hashes | undefined): Source {
  if (!hashes) return source;
  return {
    ...source,
    read: (paths, visit) =>
      source.read(paths, async (path, bytes) => {
        const hash = createHash("sha256");
        const chunks = (async function* () {
          for await (const chunk of bytes) {
            hash.update(chunk);
            yield chunk;
          }
        })();
        // Without a `return`, a reader that stops early leaves the rest to be hashed.
        await visit(path, {
          [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }),
          size: bytes.size,
        });
        while (!(await chunks.next()).done);
        hashes.set(source.label(path), hash.digest("hex"));
      }),
  };
}
