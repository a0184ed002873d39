// What stands in for Python's values in a pickle. Nothing that a pickle names is looked up.
import { asWritten } from "./float32.js";
import type { JsonObject } from "./json.js";

const NUMPY_SCALAR = /^numpy\._?core\.multiarray\.scalar$/;
const NUMPY_DTYPE = "numpy.dtype";

/** A record has no prototype, so that `__proto__` is a key like any other. */
export function record(): JsonObject {
  return Object.create(null) as JsonObject;
}

/** One pickle's classes, functions and calls. Each is an empty record, but for a numpy number. */
export class ForeignValues {
  /** The records that stand for numpy's names, with the arguments of those that are calls. */
  private readonly numpyRecords = new Map<unknown, { name: string; args?: unknown }>();

  /** Stands in for a class or a function, given as its module and its name. */
  named(path: unknown[]): JsonObject {
    const name = path.map(keyOf).join(".");
    const standIn = record();
    if (name === NUMPY_DTYPE || NUMPY_SCALAR.test(name)) this.numpyRecords.set(standIn, { name });
    return standIn;
  }

  /** A call is never made. It gives an empty record, or the number that a numpy scalar holds. */
  resultOf([callee, args]: unknown[]): unknown {
    const name = this.numpyRecords.get(callee)?.name ?? "";
    if (NUMPY_SCALAR.test(name) && Array.isArray(args)) {
      return this.numpyScalar(args[0], args[1]) ?? record();
    }
    const result = record();
    if (name === NUMPY_DTYPE) this.numpyRecords.set(result, { name, args });
    return result;
  }

  private numpyScalar(dtype: unknown, bytes: unknown): number | undefined {
    const args = this.numpyRecords.get(dtype)?.args;
    const code: unknown = Array.isArray(args) && args[0];
    if (typeof code !== "string" || !Object.hasOwn(SCALAR_READERS, code)) return undefined;
    if (!Buffer.isBuffer(bytes) || bytes.length !== Number(code[1])) return undefined;
    const { state } = dtype as JsonObject;
    const bigEndian = Array.isArray(state) && state[1] === ">";
    return SCALAR_READERS[code]!(bigEndian ? Buffer.from(bytes).reverse() : bytes);
  }
}

/** The keys are numpy's codes: a letter for the kind of number, then its size in bytes. */
const SCALAR_READERS: Record<string, (bytes: Buffer) => number> = {
  f8: (bytes) => bytes.readDoubleLE(),
  f4: (bytes) => asWritten(bytes.readFloatLE()),
  i8: (bytes) => Number(bytes.readBigInt64LE()),
  i4: (bytes) => bytes.readInt32LE(),
  i2: (bytes) => bytes.readInt16LE(),
  i1: (bytes) => bytes.readInt8(),
  u8: (bytes) => Number(bytes.readBigUInt64LE()),
  u4: (bytes) => bytes.readUInt32LE(),
  u2: (bytes) => bytes.readUInt16LE(),
  u1: (bytes) => bytes.readUInt8(),
  b1: (bytes) => bytes.readUInt8(),
};

/** Stands for every key of a dict that `keyOf` can't put into words. */
export const UNREADABLE_KEY = "?";

const LONGEST_KEY = 1000;
const LONGEST_TUPLE = 8;

/** A key or an id as text: a string, a number, or a short tuple of those. */
export function keyOf(value: unknown): string | undefined {
  if (isPlainKey(value)) return String(value);
  const isTuple = Array.isArray(value) && value.length <= LONGEST_TUPLE && value.every(isPlainKey);
  return isTuple ? `(${value.join(", ")})` : undefined;
}

function isPlainKey(value: unknown): value is string | number {
  return typeof value === "number" || (typeof value === "string" && value.length <= LONGEST_KEY);
}
