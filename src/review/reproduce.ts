// Compares stored results with those of a rerun.
import type { Results } from "../analysis/results.js";
import { isObject } from "../io/json.js";
import { count, describeValue } from "../model/text.js";
import { sameValue } from "./canonical.js";
import type { Change } from "./changes.js";
import { faultAt } from "./corrections.js";
import { FIRST_RELEASE, isFromFirstRelease } from "./first-release.js";
import { monteCarloSlack } from "./monte-carlo-slack.js";
import { namesOf, type Step } from "./result-paths.js";
import { siteOf } from "./result-site.js";

const MOST_LISTED = 12;
const LONGEST_SHOWN = 200;

/** Machines may differ in a function's last digits. */
const RELATIVE_TOLERANCE = 1e-9;
const ABSOLUTE_TOLERANCE = 1e-14;

/** A stored value that its release got wrong, and that this one gives otherwise. */
export interface Correction {
  /** As a claims file would write it. */
  path: string;
  /** The release that was wrong. */
  release: string;
  reason: string;
  before: string;
  after: string;
}

export interface Reproduction {
  discrepancies: Change[];
  corrections: Correction[];
}

interface Difference {
  steps: readonly Step[];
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

/** Where stored results differ from a rerun's. Across resampler versions, resampled values may move. */
export function reproductionOf(stored: Results, rerun: Results): Reproduction {
  const allowances = {
    storedNames: renamedRuns(stored, rerun),
    sameDraws: stored.tool.resampler === rerun.tool.resampler,
    sameRelease: stored.tool.version === rerun.tool.version,
    rerun,
  };
  const sharedIds = idsOf(stored).filter((id) => idsOf(rerun).includes(id));
  const storedParts = comparableParts(stored, sharedIds, allowances);
  const rerunParts = comparableParts(rerun, sharedIds, allowances);

  const corrections: Correction[] = [];
  const unexplained: Change[] = [];
  for (const { steps, before, after } of differencesOf(storedParts, rerunParts, [], allowances)) {
    const path = pathOf(steps);
    const fault = isFromFirstRelease(stored) && faultAt(siteOf(steps, rerun), FIRST_RELEASE);
    if (fault) {
      corrections.push({ path, release: fault.release, reason: fault.reason, before, after });
    } else {
      const what = `The stored ${path} doesn't reproduce.`;
      unexplained.push({ kind: "result", what, before, after });
    }
  }
  return { discrepancies: [...idChanges(stored, rerun), ...firstFew(unexplained)], corrections };
}

function idChanges(stored: Results, rerun: Results): Change[] {
  const storedIds = idsOf(stored);
  const rerunIds = idsOf(rerun);
  const changes: Change[] = [];
  for (const id of rerunIds.filter((id) => !storedIds.includes(id))) {
    const what = `The stored results leave out ${id}, which the plan asks for.`;
    changes.push({ kind: "left-out", what });
  }
  for (const id of storedIds.filter((id) => !rerunIds.includes(id))) {
    const what = `The stored results hold ${id}, which the plan doesn't ask for.`;
    changes.push({ kind: "added", what });
  }
  return changes;
}

function firstFew(changes: Change[]): Change[] {
  if (changes.length <= MOST_LISTED) return changes;
  const unlisted = count(changes.length - MOST_LISTED, "more stored value");
  const rest = { kind: "result", what: `${unlisted} can't be reproduced.` };
  return [...changes.slice(0, MOST_LISTED), rest];
}

function idsOf({ hypotheses = [], analyses }: Results): string[] {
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
    yield { steps, before: briefly(stored), after: briefly(found) };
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
  if (stored === found || (stored === undefined && !sameRelease)) return true;
  if (
    typeof stored === "string" &&
    typeof found === "string" &&
    storedNames.get(found) === stored
  ) {
    return true;
  }
  if (typeof stored === "number" && typeof found === "number") {
    const slack = sameDraws ? 0 : monteCarloSlack(steps, rerun);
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
    // A resampled p may fall on either side of the level, and is itself compared.
    case "significant":
      return !sameDraws && isObject(last.owner) && last.owner.enumerated === false;
    default:
      return false;
  }
}

/** A path as a claims file would write it, such as `runs[swe_dgm].directedness.p`. */
function pathOf(steps: readonly Step[]): string {
  const parts = steps.map(({ owner, key }) =>
    Array.isArray(owner) ? `[${namesOf(owner[Number(key)]).join(", ") || key}]` : `.${key}`,
  );
  return parts.join("").slice(1);
}

function briefly(value: unknown): string {
  if (Array.isArray(value) && value.some(isObject)) return count(value.length, "item");
  return describeValue(value).slice(0, LONGEST_SHOWN);
}
