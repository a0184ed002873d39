// Finds the values in which stored results differ from those of a rerun.
import type { Results } from "../analysis/results.js";
import { isObject } from "../io/json.js";
import { count, describeValue } from "../model/text.js";
import { isSignificant } from "../stats/power.js";
import { sameValue } from "./canonical.js";
import { mayHaveOmitted } from "./later-keys.js";
import { monteCarloSlack } from "./monte-carlo-slack.js";
import { namesOf, type Step } from "./result-paths.js";
import { siteOf } from "./result-site.js";

/** The p-values that decide whether a result is significant. */
export const SIGNIFICANCE_KEYS = ["p", "pAdjusted", "anytimeP"];

const LONGEST_SHOWN = 200;

/** Machines may differ in a function's last digits. */
const RELATIVE_TOLERANCE = 1e-9;
const ABSOLUTE_TOLERANCE = 1e-14;

export interface Difference {
  /** The way to the value in the rerun. */
  steps: readonly Step[];
  /** As a claims file would write it. */
  path: string;
  stored: unknown;
  before: string;
  after: string;
}

/** The ways in which a rerun may rightly differ from stored results. */
interface Allowances {
  storedNames: Map<string, string>;
  /** Another resampler draws other values. */
  sameDraws: boolean;
  /** A later release may have added keys. */
  sameRelease: boolean;
  rerun: Results;
}

/**
 * The stored name of each run that the same data now gives another name. A run that its files
 * don't name is called after their folder, which a reviewer's copy need not keep.
 */
export function renamedRuns(stored: Results, rerun: Results): Map<string, string> {
  const storedNames = stored.runs.map(({ run }) => run);
  const names = rerun.runs.map(({ run }) => run);
  const renamed = new Map<string, string>();
  const sameData = sameValue(stored.provenance?.inputs, rerun.provenance?.inputs);
  if (!sameData || storedNames.length !== names.length) return renamed;
  for (const [index, name] of names.entries()) {
    const storedName = storedNames[index]!;
    if (!storedNames.includes(name) && !names.includes(storedName)) renamed.set(name, storedName);
  }
  return renamed;
}

/** Over the analyses and hypotheses that both hold. Across resampler versions, resampled values may move. */
export function differencesBetween(stored: Results, rerun: Results): Difference[] {
  const allowances = {
    storedNames: renamedRuns(stored, rerun),
    sameDraws: stored.tool.resampler === rerun.tool.resampler,
    sameRelease: stored.tool.version === rerun.tool.version,
    rerun,
  };
  const sharedIds = idsOf(stored).filter((id) => idsOf(rerun).includes(id));
  const storedParts = comparableParts(stored, sharedIds, allowances);
  const rerunParts = comparableParts(rerun, sharedIds, allowances);
  return [...differencesOf(storedParts, rerunParts, [], allowances)];
}

export function idsOf({ hypotheses = [], analyses }: Results): string[] {
  return [...new Set([...hypotheses, ...analyses].map(({ id }) => id))];
}

function comparableParts(
  results: Results,
  ids: readonly string[],
  { sameRelease, sameDraws }: Allowances,
): object {
  // Only codes are compared, since messages name files by paths that depend on where the command ran.
  const warningCodes = [...new Set(results.warnings.map(({ code }) => code))].sort();
  return {
    hypotheses: results.hypotheses?.filter(({ id }) => ids.includes(id)),
    pooled: results.pooled,
    runs: results.runs,
    cells: results.cells,
    analyses: results.analyses.filter(({ id }) => ids.includes(id)),
    title: results.title,
    description: results.description,
    heldOut: results.heldOut,
    options: results.options,
    where: results.where,
    design: results.design,
    grids: results.grids,
    "list of warnings": sameRelease && sameDraws ? warningCodes : undefined,
  };
}

function* differencesOf(
  stored: unknown,
  found: unknown,
  steps: readonly Step[],
  allowances: Allowances,
): Generator<Difference> {
  if (agree(stored, found, steps, allowances)) return;
  if (Array.isArray(stored) && Array.isArray(found) && stored.length === found.length) {
    for (const [index, item] of found.entries()) {
      const step = { owner: found, key: String(index) };
      yield* differencesOf(stored[index], item, [...steps, step], allowances);
    }
  } else if (isObject(stored) && isObject(found)) {
    for (const key of new Set([...Object.keys(found), ...Object.keys(stored)])) {
      yield* differencesOf(stored[key], found[key], [...steps, { owner: found, key }], allowances);
    }
  } else {
    yield { steps, path: pathOf(steps), stored, before: briefly(stored), after: briefly(found) };
  }
}

/** Whether two values agree as wholes. Lists and objects that don't may still agree part by part. */
function agree(
  stored: unknown,
  found: unknown,
  steps: readonly Step[],
  allowances: Allowances,
): boolean {
  const { storedNames, sameDraws, sameRelease, rerun } = allowances;
  if (stored === found) return true;
  if (stored === undefined && !sameRelease && mayHaveOmitted(siteOf(steps, rerun))) return true;
  if (
    typeof stored === "string" &&
    typeof found === "string" &&
    storedNames.get(found) === stored
  ) {
    return true;
  }
  if (typeof stored === "number" && typeof found === "number") {
    const { alpha } = rerun.options;
    const isP = SIGNIFICANCE_KEYS.includes(steps.at(-1)?.key ?? "");
    const crossesLevel = isP && isSignificant(stored, alpha) !== isSignificant(found, alpha);
    const slack = sameDraws || crossesLevel ? 0 : monteCarloSlack(steps, rerun);
    const tolerance = RELATIVE_TOLERANCE * Math.abs(found) + ABSOLUTE_TOLERANCE + slack;
    if (Math.abs(stored - found) <= tolerance) return true;
  }
  const last = steps.at(-1);
  switch (last?.key) {
    // Results repeat these two as the plan spelt them.
    case "where":
      return sameValue({ where: stored }, { where: found });
    case "family":
      return sameValue([stored].flat().sort(), [found].flat().sort());
    default:
      return false;
  }
}

/** A path as a claims file would write it, such as `runs[swe_dgm].directedness.p`. */
export function pathOf(steps: readonly Step[]): string {
  const parts = steps.map(({ owner, key }) =>
    Array.isArray(owner) ? `[${namesOf(owner[Number(key)]).join(", ") || key}]` : `.${key}`,
  );
  return parts.join("").slice(1);
}

function briefly(value: unknown): string {
  if (Array.isArray(value) && value.some(isObject)) return count(value.length, "item");
  return describeValue(value).slice(0, LONGEST_SHOWN);
}
