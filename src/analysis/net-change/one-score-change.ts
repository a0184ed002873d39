// The test of the mean change where an agent has one score, and no tasks to show its luck.
import type { Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { compareText } from "../../model/text.js";
import { mean } from "../../stats/libraries.js";
import { lineageMean, type ScoredAgent, type Step } from "../../stats/lineage-mean.js";
import { luckiestLead } from "../../stats/luckiest-lead.js";
import {
  countedMerits,
  MEASURE_NOISE,
  noiseOn,
  type EvaluationNoise,
} from "../shared/evaluation-noise.js";
import {
  FEW_CHILDREN,
  FEWEST_CHILDREN,
  NO_CHANGE,
  SAME_CHANGE,
  studentTest,
  type ChangeTest,
} from "./change-test.js";
import type { Change, RunDesign } from "./child-changes.js";
import type { Compared } from "./fair-comparison.js";
import { tasksIn } from "./task-changes.js";

/** The interval has room for the spread of a parent's luck, so its allowance need not be a far quantile. */
const PARENT_LUCK_TAIL = 0.1;

export interface OneScoreTest extends ChangeTest {
  /** Of several runs, the largest. Absent unless every run's is known. */
  noise?: EvaluationNoise;
  /** How far the parents' luck may have lowered the mean. The upper limits, and the p of a loss, allow for it. */
  parentLuck?: number;
}

interface OneScoreChange {
  test: OneScoreTest;
  whyNot: string | false;
  /** Whether the interval and p hold although parents were chosen for their scores. */
  allowsForParents: boolean;
}

/** The noise on a split. It is undefined where it isn't known, or where splits are mixed. */
function noiseIn(
  scored: { grader: Grader; scorebook: Scorebook },
  split: string | undefined,
): EvaluationNoise | undefined {
  const [task, other] = tasksIn(scored.grader, split);
  return task === undefined || other !== undefined ? undefined : noiseOn(scored, task).noise;
}

export function oneScoreChange(changes: readonly Change[], compared: Compared): OneScoreChange {
  const { designs, split, heldOut, standards } = compared;
  const noises = designs.map((design) => noiseIn(design, split));
  const noise = noises.every((each) => each !== undefined) ? noisiest(noises) : undefined;
  const untested = (whyNot: string, test: ChangeTest = {}): OneScoreChange => ({
    test: { ...test, noise },
    whyNot,
    allowsForParents: noise?.sd === 0,
  });
  if (changes.length < FEWEST_CHILDREN) return untested(FEW_CHILDREN);
  const steps = stepsOf(changes, compared);
  const average = lineageMean(steps, noise);
  if (!noise?.sd && steps.every(({ change }) => change === steps[0]!.change)) {
    return average.mean === 0 ? untested(NO_CHANGE, { p: 1 }) : untested(SAME_CHANGE);
  }

  const student = { ...average, standardError: Math.sqrt(average.variance) };
  const plain = { ...studentTest(student), noise };
  const lucks = designs.map((design, index) => (heldOut ? 0 : parentLuckIn(design, noises[index])));
  const parentLuck = Math.max(...lucks);
  if (parentLuck === 0 || parentLuck === Infinity) {
    return { test: plain, whyNot: false, allowsForParents: parentLuck === 0 };
  }
  const raised = studentTest({ ...student, mean: average.mean + parentLuck });
  const lossP = average.mean + parentLuck < 0 ? raised.p! : 1;
  const p = average.mean < 0 ? lossP : plain.p!;
  // "No evidence" would hide a loss that the parents' luck may or may not explain.
  const hidesLoss = plain.p! <= standards.alpha && p > standards.alpha;
  if (hidesLoss) return { test: plain, whyNot: false, allowsForParents: false };
  const interval: ChangeTest["interval"] = [plain.interval![0], raised.interval![1]];
  const test = { interval, p, upperBound: raised.upperBound, noise, parentLuck };
  return { test, whyNot: false, allowsForParents: true };
}

/** What would make the noise known, in the words that the gain has for it. */
export function noiseRemedy(designs: readonly RunDesign[], split: string | undefined): string {
  const obstacles = designs.flatMap((design) =>
    tasksIn(design.grader, split).flatMap((task) => noiseOn(design, task).obstacle ?? []),
  );
  return obstacles[0]?.remedy ?? MEASURE_NOISE;
}

function noisiest(noises: readonly EvaluationNoise[]): EvaluationNoise {
  return noises.reduce((most, noise) => (noise.sd > most.sd ? noise : most));
}

/** No parent is luckier than the luckiest of all the attempts. Infinite where the noise is unknown. */
function parentLuckIn(
  { parentChoice, grader }: RunDesign,
  noise: EvaluationNoise | undefined,
): number {
  if (parentChoice === "blind" || parentChoice === "unknown" || noise?.sd === 0) return 0;
  if (!noise) return Infinity;
  const { revisions, lostAttempts = 0 } = grader.run;
  const rivals = 1 + revisions.length + lostAttempts;
  const contest = { rivals, rivalScores: 1, controlScores: Infinity, df: noise.df };
  return noise.sd * luckiestLead(PARENT_LUCK_TAIL, contest);
}

function stepsOf(changes: readonly Change[], { designs, split }: Compared): Step[] {
  const namers = new Map(designs.map((design) => [design.grader.run.name, namer(design, split)]));
  // Sums round the same way whatever order the inputs came in.
  return changes
    .toSorted((a, b) => compareText(a.run, b.run))
    .map(({ run, parent, child, scores }) => {
      const agentOf = namers.get(run)!;
      return { parent: agentOf(parent), child: agentOf(child), change: scores!.mean };
    });
}

/** Runs often start from copies of one evaluation of their seed, so a seed is named by its score. */
function namer(design: RunDesign, split: string | undefined): (agent: string) => ScoredAgent {
  const { name, revisions } = design.grader.run;
  const children = new Set(revisions.map(({ child }) => child));
  const tasks = tasksIn(design.grader, split);
  return (agent) => {
    const merits = tasks.flatMap((task) => countedMerits(design, agent, task));
    const key = children.has(agent) ? [name, agent] : [agent, mean(merits)];
    return { name: JSON.stringify(key), scores: merits.length };
  };
}
