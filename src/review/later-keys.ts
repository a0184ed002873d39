// Tells the keys that release 0.1.0 wrote from those that were added since.
import type { Results } from "../analysis/results.js";
import { isObject } from "../io/json.js";
import { FIRST_RELEASE_KEYS } from "./first-release-keys.js";
import type { Step } from "./result-paths.js";
import { isAt, siteOf, type Site } from "./result-site.js";

const KEYS_BY_OWNER = new Map(
  Object.entries(FIRST_RELEASE_KEYS).map(([owner, keys]) => [owner, keys.trim().split(/\s+/)]),
);

/** An object that isn't listed has keys that the data names, such as a group's factors. */
function isLaterKey({ kind, path }: Site): boolean {
  if (path === "") return false;
  const keys = [kind, ...path.split(".")];
  return KEYS_BY_OWNER.get(keys.slice(0, -1).join("."))?.includes(keys.at(-1)!) === false;
}

/** Whether the first release may have left out a key that the rerun has here. */
export function mayHaveOmitted(site: Site): boolean {
  const { kind, path, owners } = site;
  // Reasons were added with the values that they explain.
  if (isLaterKey(site) || /(^|\.)absent(\.|$)/.test(path)) return true;
  // Paired children had no family, and a significant result had no limits.
  if (kind === "paired") return path === "pAdjusted";
  const isLimit = kind === "directedness" && isAt(site, ["upperBound", "detectable"]);
  return isLimit && owners.at(-1)!.significant === true;
}

/** The way to each key of these results that the first release never wrote. */
export function laterKeysIn(results: Results): Generator<Step[]> {
  return laterKeysUnder(results, [], results);
}

function* laterKeysUnder(value: unknown, steps: Step[], results: Results): Generator<Step[]> {
  if (!isObject(value) && !Array.isArray(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    const way = [...steps, { owner: value, key }];
    if (isObject(value) && inner !== undefined && isLaterKey(siteOf(way, results))) yield way;
    else yield* laterKeysUnder(inner, way, results);
  }
}
