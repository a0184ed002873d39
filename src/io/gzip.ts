import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../model/problems.js";
import { reasonOf, type Bytes, type Source } from "./source.js";

/** The same source, whose files are unpacked as they are read. */
export function gunzipped(source: Source): Source {
  return {
    ...source,
    read: (paths, visit) =>
      source.read(paths, (path, bytes) => visit(path, gunzip(bytes, source.label(path)))),
  };
}

async function* gunzip(bytes: Bytes, label: string): AsyncGenerator<Uint8Array> {
  try {
    // A failure at either stage destroys the last, and so surfaces here.
    yield* pipeline(Readable.from(bytes), createGunzip({ chunkSize: 1 << 16 }), () => {});
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      label,
      `it is cut off or is not gzipped (${reasonOf(error)}).`,
      "Restore it, or take .gz off its name if it is plain text.",
    );
  }
}
