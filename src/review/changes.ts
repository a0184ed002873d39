// The differences between two versions of a plan, in plain words.
import { describeValue } from "../model/text.js";
import { hashOf } from "./canonical.js";
import { type CanonicalPlan } from "../model/provenance.js";

export interface Change {
  /** Stable across releases, such as `side`, `seed`, `left-out` or `data`. Later releases may add kinds. */
  kind: string;
  what: string;
  before?: string;
  after?: string;
}

/** By a plan's key: the kind of change, and what to call it. */
const KEYS = new Map<string, [kind: string, name: string]>([
  ["alternative", ["side", "side"]],
  ["where", ["exclusion", "filter"]],
  ["nonViable", ["exclusion", "rule for non-viable children"]],
  ["errors", ["exclusion", "rule for errored tasks"]],
  ["pool", ["exclusion", "pool"]],
  ["split", ["split", "split"]],
  ["heldOut", ["split", "list of held-out splits"]],
  ["seed", ["seed", "seed"]],
  ["families", ["family", "list of families"]],
  ["alpha", ["level", "level of the tests"]],
  ["by", ["groups", "grouping"]],
  ["pairedBy", ["hypothesis", "pairing"]],
  ["clusterBy", ["hypothesis", "clustering"]],
  ["passAt", ["input", "pass threshold"]],
  ["repeats", ["input", "rule for repeats"]],
]);

const LISTS = { hypotheses: "hypothesis", analyses: "analysis", inputs: "input" };
const same = (a: unknown, b: unknown): boolean => hashOf([a]) === hashOf([b]);

export function partsOf(plan: CanonicalPlan, list: keyof typeof LISTS): Map<string, CanonicalPlan> {
  const parts = Array.isArray(plan[list]) ? (plan[list] as CanonicalPlan[]) : [];
  return new Map(
    parts.map((part, index) => [String((part?.id as string | undefined) ?? index + 1), part]),
  );
}

export function planChanges(before: CanonicalPlan, after: CanonicalPlan): Change[] {
  const settings = (plan: CanonicalPlan): CanonicalPlan =>
    Object.fromEntries(Object.entries(plan).filter(([key]) => !Object.hasOwn(LISTS, key)));
  const changes = keyChanges(settings(before), settings(after), "the plan", "setting");
  for (const [list, noun] of Object.entries(LISTS) as [keyof typeof LISTS, string][]) {
    const old = partsOf(before, list);
    const current = partsOf(after, list);
    for (const [id, part] of old) {
      if (current.has(id))
        changes.push(...keyChanges(part, current.get(id)!, `${noun} ${id}`, noun));
      else
        changes.push({
          kind: "left-out",
          what: `The ${noun} ${id} was left out.`,
          before: describeValue(part),
        });
    }
    for (const [id, part] of current)
      if (!old.has(id))
        changes.push({
          kind: "added",
          what: `The ${noun} ${id} was added.`,
          after: describeValue(part),
        });
    const was = [...old.keys()].filter((id) => current.has(id));
    const is = [...current.keys()].filter((id) => old.has(id));
    if (!same(was, is))
      changes.push({
        kind: "order",
        what: `The order of the ${list} changed.`,
        before: was.join(", "),
        after: is.join(", "),
      });
  }
  return changes;
}

function keyChanges(
  before: CanonicalPlan,
  after: CanonicalPlan,
  owner: string,
  usualKind: string,
): Change[] {
  const keys = [...new Set([...Object.keys(before ?? {}), ...Object.keys(after ?? {})])];
  return keys.flatMap((key) => {
    if (same(before?.[key], after?.[key])) return [];
    const [kind, name] = KEYS.get(key) ?? [usualKind, key];
    return {
      kind,
      what: `The ${name} of ${owner} changed.`,
      before: describeValue(before?.[key]),
      after: describeValue(after?.[key]),
    };
  });
}
