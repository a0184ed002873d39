// The differences between two versions of a plan, in plain words.
import type { CanonicalPlan } from "../model/provenance.js";
import { isScoreMeasure } from "../model/score-measures.js";
import { describeValue } from "../model/text.js";
import { sameValue } from "./canonical.js";

export interface Change {
  /** Stable across releases, such as `side`, `seed`, `left-out` or `data`. Later releases may add kinds. */
  kind: string;
  what: string;
  before?: string;
  after?: string;
}

/** By a plan's key: the kind of change, and what to call the key. */
const KEYS = new Map<string, [kind: string, name: string]>([
  ["alternative", ["side", "side"]],
  ["where", ["exclusion", "filter"]],
  ["nonViable", ["exclusion", "rule for non-viable children"]],
  ["errors", ["exclusion", "rule for errored tasks"]],
  ["pool", ["exclusion", "pool"]],
  ["split", ["split", "split"]],
  ["heldOut", ["split", "list of held-out splits"]],
  ["heldOutScores", ["input", "source of held-out scores"]],
  ["heldOutBetter", ["input", "direction of the held-out metric"]],
  ["seed", ["seed", "seed"]],
  ["families", ["family", "list of families"]],
  ["alpha", ["level", "level of the tests"]],
  ["bootstrap", ["intervals", "method for intervals (bootstrap)"]],
  ["margin", ["margin", "margin in points"]],
  ["scoreMargin", ["margin", "margin for graded scores"]],
  ["by", ["groups", "grouping"]],
  ["pairedBy", ["hypothesis", "pairing"]],
  ["clusterBy", ["hypothesis", "clustering"]],
  ["passAt", ["input", "pass threshold"]],
  ["repeats", ["input", "rule for repeats"]],
  ["lowerIsBetter", ["input", "direction of the scores (lowerIsBetter)"]],
  ["higherIsBetter", ["input", "direction of the scores (higherIsBetter)"]],
  ["minimize", ["input", "list of scorings for which lower is better"]],
  ["noise", ["input", "noise of one evaluation"]],
  ["allChildren", ["input", "statement that the log holds every child"]],
]);

/** The lists of a plan that are compared part by part, each with the word for one part. */
const LISTS = { hypotheses: "hypothesis", analyses: "analysis", inputs: "input" };
type List = keyof typeof LISTS;

/** The parts of a list by their ids, or by their numbers where they have none. */
export function partsOf(plan: CanonicalPlan, list: List): Map<string, CanonicalPlan> {
  const parts = Array.isArray(plan[list]) ? (plan[list] as CanonicalPlan[]) : [];
  return new Map(
    parts.map((part, index) => [String((part?.id as string | undefined) ?? index + 1), part]),
  );
}

/** Such a hypothesis or analysis has its margin in the score's unit, and not in points. */
export function measuresScores(part: CanonicalPlan | null): boolean {
  return isScoreMeasure({ measure: String(part?.measure) });
}

export function planChanges(before: CanonicalPlan, after: CanonicalPlan): Change[] {
  const changes = keyChanges(settingsOf(before), settingsOf(after), "the plan", "setting");
  for (const list of Object.keys(LISTS) as List[]) {
    changes.push(...listChanges(list, partsOf(before, list), partsOf(after, list)));
  }
  return changes;
}

function settingsOf(plan: CanonicalPlan): CanonicalPlan {
  return Object.fromEntries(Object.entries(plan).filter(([key]) => !Object.hasOwn(LISTS, key)));
}

function listChanges(
  list: List,
  before: Map<string, CanonicalPlan>,
  after: Map<string, CanonicalPlan>,
): Change[] {
  const noun = LISTS[list];
  const changes: Change[] = [];
  for (const [id, part] of before) {
    if (after.has(id)) {
      changes.push(...keyChanges(part, after.get(id)!, `${noun} ${id}`, noun));
    } else {
      const what = `The ${noun} ${id} was left out.`;
      changes.push({ kind: "left-out", what, before: describeValue(part) });
    }
  }
  for (const [id, part] of after) {
    if (before.has(id)) continue;
    const what = `The ${noun} ${id} was added.`;
    changes.push({ kind: "added", what, after: describeValue(part) });
  }

  const orderBefore = [...before.keys()].filter((id) => after.has(id));
  const orderAfter = [...after.keys()].filter((id) => before.has(id));
  if (!sameValue(orderBefore, orderAfter)) {
    changes.push({
      kind: "order",
      what: `The order of the ${list} changed.`,
      before: orderBefore.join(", "),
      after: orderAfter.join(", "),
    });
  }
  return changes;
}

/** A lock that was edited may hold null in place of a part. */
function keyChanges(
  before: CanonicalPlan | null,
  after: CanonicalPlan | null,
  owner: string,
  usualKind: string,
): Change[] {
  const keys = [...new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})])];
  return keys.flatMap((key) => {
    if (sameValue(before?.[key], after?.[key])) return [];
    const [kind, usualName] = KEYS.get(key) ?? [usualKind, key];
    const isScoreMargin = key === "margin" && [before, after].some(measuresScores);
    const name = isScoreMargin ? "margin" : usualName;
    return {
      kind,
      what: `The ${name} of ${owner} changed.`,
      before: describeValue(before?.[key]),
      after: describeValue(after?.[key]),
    };
  });
}
