import { inflateSync } from "node:zlib";

/** Far more than any figure takes, so that a file made to swell can't fill the memory. */
const MOST_INFLATED_BYTES = 2 ** 28;

/** What zlib gives when it is asked for `info`, which Node's types leave out. */
interface Inflated {
  buffer: Buffer;
  engine: { bytesWritten: number };
}

/** Undefined unless the bytes are one zlib stream, with nothing after it. */
export function inflateWhole(bytes: Buffer): Buffer | undefined {
  try {
    const options = { info: true, maxOutputLength: MOST_INFLATED_BYTES };
    const { buffer, engine } = inflateSync(bytes, options) as unknown as Inflated;
    return engine.bytesWritten === bytes.length ? buffer : undefined;
  } catch {
    return undefined;
  }
}
