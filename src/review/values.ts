// Naming the values in results, and saying how far resampling lets each move.
import { isObject, type JsonObject } from "../io/json.js";

const NAMING_KEYS = [
  "id",
  "run",
  "mode",
  "cause",
  "split",
  "method",
  "system",
  "order",
  "group",
  "scoring",
  "child",
  "source",
];

/** What picks an item out of its list: its id, its run, its group's levels and so on. */
export function namesOf(item: unknown): string[] {
  if (!isObject(item)) return [];
  return NAMING_KEYS.flatMap((key) =>
    isObject(item[key]) ? Object.values(item[key]) : [item[key]],
  ).filter((name) => typeof name === "string");
}

/** One step on the way to a value: the object or list, and the key taken from it. */
export type Step = [owner: JsonObject | unknown[], key: string];

/** Two independent estimates differ by more than this many of one's standard errors once in 15,000 times. */
const ERRORS = 4 * Math.SQRT2;
const RESAMPLED_RANGES = ["interval", "otherInterval", "differenceInterval", "nullBand", "band"];
/** Their intervals come from formulas. */
const EXACT_KINDS = ["neutralized", "loops", "growth", "sensitivity"];

/** How far another seed, or another resampler, could move a value. It is 0 for what isn't resampled. */
export function monteCarloSlack(steps: readonly Step[], resamples: number): number {
  const [owner, key] = steps.at(-1)!;
  const [outer, outerKey = ""] = steps.at(-2) ?? [];
  if (Array.isArray(owner)) {
    const exact = steps.some(
      ([own, name]) =>
        (isObject(own) && EXACT_KINDS.includes(own.kind as string)) || name === "target",
    );
    if (exact || !RESAMPLED_RANGES.includes(outerKey)) return 0;
    const width = Math.abs(Number(owner[1]) - Number(owner[0]));
    // A resampled percentile of counts also moves in whole steps.
    return outerKey === "band"
      ? simulationSlack(outer as JsonObject)
      : width * (4 / Math.sqrt(resamples) + 0.05);
  }
  if (key === "median") return simulationSlack(owner);
  if (typeof owner.monteCarloError !== "number" || owner.enumerated === true) return 0;
  const error = Math.max(owner.monteCarloError, 1 / resamples);
  if (key === "pAdjusted") return ERRORS * error * (owner.family as unknown[]).length;
  return ["p", "atMost", "monteCarloError"].includes(key) ? ERRORS * error : 0;
}

function simulationSlack({ band }: JsonObject): number {
  return Array.isArray(band) ? 0.1 * (Number(band[1]) - Number(band[0])) + 0.02 : 0;
}
