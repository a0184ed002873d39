import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import xor4096 from "seedrandom/lib/xor4096.js";

/** Raised whenever a change makes the same seed give other draws. */
export const RESAMPLER_VERSION = 1;

export interface Random {
  /** A uniform number in [0, 1). */
  uniform(): number;
  /** Fills `words` with uniform 32-bit integers, so that a resampling loop makes no calls. */
  fill(words: Uint32Array): Uint32Array;
}

/** Turns a word into a uniform number in [0, 1). */
export const PER_WORD = 2 ** -32;

/**
 * The random stream of one statistic. Each has its own, so adding an analysis changes no other
 * result. Hashing keeps neighbouring seeds unrelated.
 *
 * @example randomStream(1, "spread.p").uniform()
 */
export function randomStream(seed: number, name: string): Random {
  const { int32 } = xor4096(bytesToHex(sha256(utf8ToBytes(`${seed}:${name}`))));
  return { uniform: () => (int32() >>> 0) * PER_WORD, fill: (words) => fill(words, int32) };
}

function fill(words: Uint32Array, int32: () => number): Uint32Array {
  for (let i = 0; i < words.length; i++) words[i] = int32();
  return words;
}

/** An index drawn with probability proportional to its weight. */
export function drawWeighted(weights: readonly number[], random: Random): number {
  let remaining = random.uniform() * weights.reduce((total, weight) => total + weight, 0);
  const index = weights.findIndex((weight) => (remaining -= weight) < 0);
  return index < 0 ? weights.length - 1 : index;
}

/** A standard normal number, by Box and Muller's transform. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log1p(-random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}
