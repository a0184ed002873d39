// Whether the tasks that children were scored on were chosen by outcome.
import { NOT_EVALUATED, PASSED } from "../../engine/grader.js";
import { sumBy } from "../../model/collections.js";
import { mean as meanOf, sampleVariance } from "../../stats/libraries.js";
import type { Bias } from "./biases.js";
import { tasksIn, valuesOf, type Birth, type Brood, type Unit } from "./task-changes.js";

/** A child's mean change, and the number of tasks that it is over. */
interface ChildMean {
  tasks: number;
  mean: number;
}

/** The parent's mean on the child's tasks less its mean on all. */
interface Lean {
  /** In the parent's standard deviations, which are `sd`. */
  lean: number;
  sd: number;
  /** That of `lean`, if the child's tasks are a random sample. */
  variance: number;
}

/** How far, in the parent's standard deviations, a child's tasks may lean on average. */
const MOST_LEAN = 0.15;
const MOST_LEAN_ERRORS = 3;

/** Below this chance, it is no accident that children skipped only their parents' passes. */
const LEAST_CHANCE = 0.001;

/** The share of children scored on their targets alone that marks a loop which tries those first. */
const TARGET_FIRST_SHARE = 0.1;

/** A bias of this many standard errors takes a 95% interval's misses to about 7%. */
const MOST_BIAS = 0.4;

/** Whether children were scored on tasks that their parents did unusually badly or well on. */
export function leanOfTasks(
  brood: Brood,
  children: readonly ChildMean[],
  split: string | undefined,
  unit: Unit,
): Bias[] {
  const among = tasksIn(brood.grader, split);
  if (triesTargetsFirst(brood) || skipsOnlyPasses(brood, among)) return ["mostly-failures"];
  const leans = brood.births.map((birth) => leanOf(brood, birth, among, unit));
  const total = sumBy(leans, ({ lean }) => lean);
  const isBeyond = (variance: number): boolean =>
    Math.abs(total) > MOST_LEAN_ERRORS * Math.sqrt(variance);
  if (!isBeyond(sumBy(leans, ({ variance }) => variance))) return [];
  const found: Bias[] = [total < 0 ? "mostly-failures" : "mostly-passes"];
  if (Math.abs(total) > MOST_LEAN * leans.length) return found;
  // A small lean counts once the run is long enough. Were all scores luck, it would be the bias.
  const mostBias = Math.abs(sumBy(leans, ({ lean, sd }) => lean * sd)) / leans.length;
  return isMaterial(mostBias, children) && isBeyond(varianceByTask(brood, among)) ? found : [];
}

/** The tasks that the parent was scored on, and those of them that the child was not. */
function coverageOf(
  { grader }: Brood,
  { parent, child }: Birth,
  among: readonly number[],
): { scored: number[]; skipped: number[] } {
  const before = grader.verdictsOf(parent);
  const after = grader.verdictsOf(child);
  const scored = among.filter((task) => before[task] !== NOT_EVALUATED);
  return { scored, skipped: scored.filter((task) => after[task] === NOT_EVALUATED) };
}

/** The sign of a loop that doesn't score a child where its parent passed, as the probe doesn't. */
function skipsOnlyPasses(brood: Brood, among: readonly number[]): boolean {
  let chance = 1;
  for (const birth of brood.births) {
    const { scored, skipped } = coverageOf(brood, birth, among);
    if (skipped.length === scored.length) continue;
    const before = brood.grader.verdictsOf(birth.parent);
    const passed = (task: number): boolean => before[task] === PASSED;
    if (!skipped.every(passed)) return false;
    chance *= (scored.filter(passed).length / scored.length) ** skipped.length;
  }
  return chance < LEAST_CHANCE;
}

/**
 * The variance of the total lean if all parents score alike. Children that are scored on one fixed
 * subset share its lean, which is then no more certain for there being many of them.
 */
function varianceByTask(brood: Brood, among: readonly number[]): number {
  const weights = new Float64Array(brood.grader.run.tasks.length);
  for (const birth of brood.births) {
    const { scored, skipped } = coverageOf(brood, birth, among);
    const shared = scored.length - skipped.length;
    if (shared === 0) continue;
    for (const task of scored) weights[task]! += 1 / shared - 1 / scored.length;
    for (const task of skipped) weights[task]! -= 1 / shared;
  }
  return sumBy(weights, (weight) => weight ** 2);
}

function leanOf(
  brood: Brood,
  { parent, child }: Birth,
  among: readonly number[],
  unit: Unit,
): Lean {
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
  if (shared.size === 0 || all.squares === 0) return { lean: 0, sd: 0, variance: 0 };
  const mean = all.sum / all.size;
  const sd = Math.sqrt((all.squares - all.size * mean * mean) / (all.size - 1));
  return {
    lean: (shared.sum / shared.size - mean) / sd,
    sd,
    variance: 1 / shared.size - 1 / all.size,
  };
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
export function stoppedEarly(children: readonly ChildMean[]): boolean {
  if (children.length < 2 || children.every(({ tasks }) => tasks === children[0]!.tasks)) {
    return false;
  }
  const means = children.map(({ mean }) => mean);
  const tasks = sumBy(children, (child) => child.tasks);
  const gap = sumBy(children, (child) => child.tasks * child.mean) / tasks - meanOf(means);
  return isMaterial(gap, children);
}

/** Whether a bias of this size matters beside the standard error of the children's mean. */
function isMaterial(bias: number, children: readonly ChildMean[]): boolean {
  if (children.length < 2) return false;
  const means = children.map(({ mean }) => mean);
  const standardError = Math.sqrt(sampleVariance(means) / means.length);
  return standardError > 0 && bias > MOST_BIAS * standardError;
}
