import { buffer } from "node:stream/consumers";
import { readText } from "../io/decode.js";
import { withinLimit } from "../io/source.js";
import type { Limit } from "../model/limits.js";
import { chunksOf } from "./folder-source.js";

/** Reads a plan, a lock, claims or results. These are no data, so their encoding gets no warning. */
export function readTextFile(file: string, limit?: Limit): Promise<string> {
  return readText(chunksOf(file), file, () => {}, limit);
}

export function readWholeFile(file: string): Promise<Buffer> {
  return buffer(withinLimit(chunksOf(file), file));
}
