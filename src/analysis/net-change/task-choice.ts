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
  const before = brood.grader.verdictsOf(parent);
  const after = brood.grader.verdictsOf(child);
  const isSkipped = (task: number): boolean =>
    after[task] === NOT_EVALUATED && before[task] !== NOT_EVALUATED;
  if (!among.some(isSkipped)) return { lean: 0, variance: 0 };

  const values = valuesOf(brood, parent, unit);
  const all = among.filter((task) => before[task] !== NOT_EVALUATED);
  const shared = all.filter((task) => !isSkipped(task));
  const meanOn = (tasks: number[]): number => sumBy(tasks, (task) => values[task]!) / tasks.length;
  const mean = meanOn(all);
  const isConstant = all.every((task) => values[task] === values[all[0]!]);
  if (shared.length === 0 || isConstant) return { lean: 0, variance: 0 };
  const sd = Math.sqrt(sumBy(all, (task) => (values[task]! - mean) ** 2) / (all.length - 1));
  return { lean: (meanOn(shared) - mean) / sd, variance: 1 / shared.length - 1 / all.length };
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
