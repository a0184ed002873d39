// Whether the tasks that children were scored on were chosen by outcome.
import { NOT_EVALUATED } from "../../engine/grader.js";
import { sumBy } from "../../model/collections.js";
import { mean as meanOf, sampleVariance } from "../../stats/libraries.js";
import type { Bias } from "./biases.js";
import { tasksIn, valuesOf, type Birth, type Brood, type Unit } from "./task-changes.js";

/** How far, in the parent's standard deviations, a child's tasks may lean on average. */
const MOST_LEAN = 0.15;
const MOST_LEAN_ERRORS = 3;

/** The share of children scored on their targets alone that marks a loop which tries those first. */
const TARGET_FIRST_SHARE = 0.1;

/** A bias of this many standard errors takes a 95% interval's misses to about 7%. */
const MOST_BIAS = 0.4;

/** Whether children were scored on tasks that their parents did unusually badly or well on. */
export function leanOfTasks(brood: Brood, split: string | undefined, unit: Unit): Bias[] {
  if (triesTargetsFirst(brood)) return ["mostly-failures"];
  const among = tasksIn(brood.grader, split);
  const leans = brood.births.map((birth) => leanOf(brood, birth, among, unit));
  const total = sumBy(leans, ({ lean }) => lean);
  const standardError = Math.sqrt(sumBy(leans, ({ variance }) => variance));
  const mostByChance = Math.max(MOST_LEAN * leans.length, MOST_LEAN_ERRORS * standardError);
  if (Math.abs(total) <= mostByChance) return [];
  return [total < 0 ? "mostly-failures" : "mostly-passes"];
}

/**
 * The parent's mean on the child's tasks less its mean on all, in its standard deviations, with the
 * variance that this has if the child's tasks are a random sample.
 */
function leanOf(
  brood: Brood,
  { parent, child }: Birth,
  among: readonly number[],
  unit: Unit,
): { lean: number; variance: number } {
  const before = valuesOf(brood, parent, unit);
  const after = brood.grader.verdictsOf(child);
  const all = { size: 0, sum: 0, squares: 0 };
  const shared = { size: 0, sum: 0 };
  // Measured from the first score, equal scores have no spread from rounding.
  let origin = NaN;
  for (const task of among) {
    if (Number.isNaN(before[task])) continue;
    if (all.size === 0) origin = before[task]!;
    const value = before[task]! - origin;
    all.size++;
    all.sum += value;
    all.squares += value * value;
    if (after[task] === NOT_EVALUATED) continue;
    shared.size++;
    shared.sum += value;
  }
  if (shared.size === 0 || all.squares === 0) return { lean: 0, variance: 0 };
  const mean = all.sum / all.size;
  const sd = Math.sqrt((all.squares - all.size * mean * mean) / (all.size - 1));
  return { lean: (shared.sum / shared.size - mean) / sd, variance: 1 / shared.size - 1 / all.size };
}

function triesTargetsFirst({ grader, births }: Brood): boolean {
  const goesBeyond = (agent: string, targets: readonly number[]): boolean =>
    grader
      .verdictsOf(agent)
      .some((verdict, task) => verdict !== NOT_EVALUATED && !targets.includes(task));
  const onTargetsAlone = births.filter(
    ({ parent, child, targets }) => !goesBeyond(child, targets) && goesBeyond(parent, targets),
  );
  return onTargetsAlone.length >= TARGET_FIRST_SHARE * births.length;
}

/**
 * Whether evaluation in stages cut short the children that began badly. Weighting each child by its
 * tasks undoes that (Wald's identity), so the bias is about the gap between the two means.
 */
export function stoppedEarly(children: readonly { tasks: number; mean: number }[]): boolean {
  if (children.length < 2 || children.every(({ tasks }) => tasks === children[0]!.tasks)) {
    return false;
  }
  const means = children.map(({ mean }) => mean);
  const tasks = sumBy(children, (child) => child.tasks);
  const gap = sumBy(children, (child) => child.tasks * child.mean) / tasks - meanOf(means);
  const standardError = Math.sqrt(sampleVariance(means) / means.length);
  return standardError > 0 && gap > MOST_BIAS * standardError;
}
