// What stands in for Python's values in a pickle. Nothing that a pickle names is looked up.
import { asWritten } from "./float32.js";
import type { JsonObject } from "./json.js";

/** What a foreign record stands for: the name of a class or function, and a call's arguments. */
const origins = new WeakMap<object, { name: string; args?: unknown }>();
const originOf = (value: unknown): ReturnType<typeof origins.get> => origins.get(value as object);

/** Without a prototype, so that `__proto__` is a key like any other. */
export function record(): JsonObject {
  return Object.create(null) as JsonObject;
}

export function foreign(path: unknown[]): JsonObject {
  const named = record();
  origins.set(named, { name: path.map(keyOf).join(".") });
  return named;
}

/** A call is never made. It gives an empty record, or the number that a numpy scalar holds. */
export function resultOf([callee, args]: unknown[]): unknown {
  const name = originOf(callee)?.name ?? "";
  const isScalar = /^numpy\._?core\.multiarray\.scalar$/.test(name) && Array.isArray(args);
  const number = isScalar ? numpyScalar(args[0], args[1]) : undefined;
  if (number !== undefined) return number;
  const result = record();
  if (name === "numpy.dtype") origins.set(result, { name, args });
  return result;
}

const READERS: Record<string, (bytes: Buffer) => number> = {
  f8: (bytes) => bytes.readDoubleLE(),
  f4: (bytes) => asWritten(bytes.readFloatLE()),
  i8: (bytes) => Number(bytes.readBigInt64LE()),
  i4: (bytes) => bytes.readInt32LE(),
  b1: (bytes) => bytes.readUInt8(),
};

function numpyScalar(dtype: unknown, bytes: unknown): number | undefined {
  const args = originOf(dtype)?.args;
  const code: unknown = Array.isArray(args) && args[0];
  if (typeof code !== "string" || !Object.hasOwn(READERS, code)) return undefined;
  if (!Buffer.isBuffer(bytes) || bytes.length !== Number(code[1])) return undefined;
  const { state } = dtype as JsonObject;
  const bigEndian = Array.isArray(state) && state[1] === ">";
  return READERS[code]!(bigEndian ? Buffer.from(bytes).reverse() : bytes);
}

const LONGEST_KEY = 1000;

/** A key or an id as text: a string, a number, or a short tuple of those. */
export function keyOf(value: unknown): string | undefined {
  const isPlain = (item: unknown): item is string | number =>
    typeof item === "number" || (typeof item === "string" && item.length <= LONGEST_KEY);
  if (isPlain(value)) return String(value);
  const isTuple = Array.isArray(value) && value.length <= 8 && value.every(isPlain);
  return isTuple ? `(${value.join(", ")})` : undefined;
}
