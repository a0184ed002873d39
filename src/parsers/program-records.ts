// What the readers of evolved programs share: checking a record, and choosing its score.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type * as z from "zod";
import type { JsonObject } from "../io/json.js";
import { InputError } from "../model/problems.js";
import { distinct } from "../model/collections.js";
import { listOf, quote } from "../model/text.js";

/** The metric by which both OpenEvolve and ShinkaEvolve choose. Higher is better. */
export const COMBINED_SCORE = "combined_score";

const HASH_LENGTH = 16;
const MOST_METRICS_LISTED = 20;

export function hashOfCode(code: string | null | undefined): string | undefined {
  return code ? bytesToHex(sha256(utf8ToBytes(code))).slice(0, HASH_LENGTH) : undefined;
}

/** The refusal names the field, and never its value, which may be code. */
export function checkedRecord<Record>(
  schema: z.ZodType<Record>,
  record: unknown,
  place: string,
): Record {
  const { data, error } = schema.safeParse(record);
  if (!error) return data;
  const field = error.issues[0]!.path.join(".");
  throw new InputError(
    place,
    field ? `its ${field} is missing, or is of the wrong kind.` : "it is not one JSON object.",
    "Restore it. If the system wrote it so, this version of it wasn't tried: write its scores as tables.",
  );
}

/** Only the finite numbers among some metrics, since the rest may be large and may hold text. */
export function numbersAmong(metrics: JsonObject): Map<string, number> {
  const entries = Object.entries(metrics);
  return new Map(entries.filter((entry): entry is [string, number] => Number.isFinite(entry[1])));
}

/** The metric that `--metric` names, or else the combined score. */
export function chooseScore(
  programs: readonly ReadonlyMap<string, number>[],
  named: readonly string[],
  place: string,
): string {
  const wanted = named.length > 0 ? named : [COMBINED_SCORE];
  return chooseMetric(wanted, programs, { place, flag: "--metric" });
}

/** The first of the wanted metrics that some program has. `flag` is the option that names another. */
export function chooseMetric(
  wanted: readonly string[],
  programs: readonly ReadonlyMap<string, number>[],
  { place, flag }: { place: string; flag: string },
): string {
  const known = distinct(programs.flatMap((metrics) => [...metrics.keys()]));
  // If every evaluation failed, there is nothing to choose among.
  const metric = programs.length === 0 ? wanted[0] : wanted.find((name) => known.includes(name));
  if (metric !== undefined) return metric;
  throw new InputError(
    place,
    `no program has a number for ${wanted.map(quote).join(" or ")}.`,
    known.length > 0
      ? `Name one of its metrics with ${flag}: ${listOf(known, MOST_METRICS_LISTED)}.`
      : `It has no metric that ${flag} could name. Have the evaluator return one.`,
  );
}
