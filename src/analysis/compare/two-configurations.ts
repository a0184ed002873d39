// Two configurations of a loop, at equal budget. The run is the unit.
import { hasOneScore, oneScoreScale, type OneScoreScale } from "../../model/one-score.js";
import { compareNaturally, listOf } from "../../model/text.js";
import { banerjeeInterval, banerjeeP } from "../../stats/crossed-difference.js";
import { mean } from "../../stats/libraries.js";
import { tInterval, twoSidedP } from "../../stats/t-test.js";
import { tooFewForInterval } from "../shared/skew-allowance.js";
import { cantTell, type Answer, type Obstacle } from "../shared/verdict.js";
import type { ScoredSubject, SplitRun } from "./aligned-scores.js";
import { checkClaim } from "./claim-check.js";
import type { Budget, Configuration, RunComparison } from "./comparison-result.js";
import { budgetOf, cutRun, type CutRun } from "./equal-budget.js";
import { luckOf } from "./luck-allowance.js";
import { despiteMissing, filled, hasGaps, LEAVES_OUT_MISSING } from "./missing-scores.js";
import type { ComparisonSettings } from "./request.js";
import { measureRuns, type Measured, type MeasuredRun } from "./run-measure.js";
import { partnersOf } from "./run-pairs.js";
import { testRuns, upperBoundOf } from "./run-test.js";
import { SCORE_HELD_OUT, verdictOnRuns } from "./run-verdict.js";
import { scaleOf, scalesObstacle } from "./score-scale.js";
import { numberedTasksCaution } from "./task-identity.js";

export interface RunSide {
  input: string;
  runs: SplitRun[];
  /** Each run's name within its input. */
  names: string[];
}

/** A side's runs, cut and measured. */
interface Arm {
  side: RunSide;
  cut: CutRun[];
  measured: MeasuredRun[];
  /** For each run, its merit on each common task. Absent if the runs' tasks differ. */
  values?: number[][];
  luck: number;
}

const DIFFERENT_TASKS: Obstacle = {
  because: "The runs' seeds and best agents were not all scored on the same tasks.",
  remedy: `Compare only runs of one benchmark. ${SCORE_HELD_OUT}`,
};

const SCORED_LATER: Obstacle = {
  because:
    "These loops score agents again as they go, so a run that is cut still knows what came later.",
  remedy: "Give every run the same budget.",
};

const HISTORY_LOST: Obstacle = {
  because: "Some logs lack attempts, so the runs can't be cut to one budget.",
  remedy: "Compare runs whose logs hold every attempt.",
};

const DIFFERENT_STARTS: Obstacle = {
  because:
    "The held-out scores of the best agents don't bear out what their gains show, so the result " +
    "may come from where the runs started.",
  remedy: "Start both configurations from the same agent, or add runs if they did.",
};

const INCLUDES_LUCK = "It is for the logged scores, which include the luck of selection.";

/** `flaw` is what the reading of the inputs showed to stand in the way of any verdict. */
export function compareConfigurations(
  givenA: RunSide,
  givenB: RunSide,
  settings: ComparisonSettings,
  flaw?: Obstacle,
): RunComparison {
  const { sideA, sideB, paired } = inOrder(givenA, givenB, settings);
  const runs = [...sideA.runs, ...sideB.runs];
  const subjects = runs.map(({ whole }) => whole);
  const { direction, fullMarks, margin } = scaleOf(subjects, settings);
  const budget = budgetOf(runs, settings);
  const cut = runs.map((run) => cutRun(run, budget));
  const measured = measureRuns(cut);
  const a = armOf(sideA, 0, cut, measured);
  const b = armOf(sideB, sideA.runs.length, cut, measured);

  const test = a.values && b.values && testRuns(a.values, b.values, paired);
  const { measure, common } = measured;
  const fewest = Math.min(a.cut.length, b.cut.length);
  const oneScore = runs.every(({ whole }) => hasOneScore(whole.run));
  const luck = { a: a.luck, b: b.luck };
  const standards = { alpha: settings.alpha, margin, luck, oneScore, runs: fewest };
  const answerOn = (first: number[][], second: number[][]): Answer =>
    verdictOnRuns(testRuns(first, second, paired), standards).answer;
  const obstacle = obstacleOf(a, b) ?? lossObstacle(cut) ?? flaw;
  let verdict = obstacle ? cantTell(obstacle) : verdictOnRuns(test, standards);

  const scores = measured.runs.flatMap(({ best, seed }) => (seed ? [best, seed] : [best]));
  const leavesOut = !settings.ignoreMissing && scores.some(hasGaps);
  if (leavesOut) {
    verdict = despiteMissing(verdict, scores, direction, (fills) =>
      answerOn(
        a.measured.map((run) => filledValues(run, fills.a, fills.b)),
        b.measured.map((run) => filledValues(run, fills.b, fills.a)),
      ),
    );
  }
  if (measure === "held-out-gain") {
    const bestsOf = (arm: Arm): number[][] =>
      arm.measured.map(({ best }) => common!.map((task) => best.merits[task]!));
    verdict = checkClaim(verdict, DIFFERENT_STARTS, () => answerOn(bestsOf(a), bestsOf(b)));
  }

  const isLogged = measure === "best-score";
  // A gain is signed already, and a score is given as its user would state it.
  const sign = measure === "held-out-gain" ? 1 : direction;
  return {
    unit: "run",
    verdict,
    interpretation: verdict.answer === "cant-tell" ? "descriptive" : "test",
    a: describeArm(a, sign, isLogged),
    b: describeArm(b, sign, isLogged),
    budget,
    measure,
    tasks: oneScore ? undefined : common?.length,
    oneScore: oneScore ? sharedScale(subjects) : undefined,
    difference: a.values && b.values && mean(b.values.flat()) - mean(a.values.flat()),
    interval: test && banerjeeInterval(test.overRuns.estimate, test.parts),
    p: test && banerjeeP(test.overRuns.estimate, test.parts),
    upperBound: test && upperBoundOf(test),
    test: paired ? "paired-t" : "welch",
    tTest: test && { interval: tInterval(test.overRuns), p: twoSidedP(test.overRuns) },
    roughInterval: test && whyRough(isLogged, leavesOut, fewest),
    fullMarks,
    margin,
    simulated: subjects.some(({ run }) => run.simulated),
    cautions: cautionsOf(cut, measured, budget),
  };
}

/** Runs go by name, but where they pair up, B's go in the order of their partners. */
function inOrder(
  a: RunSide,
  b: RunSide,
  { unpaired }: ComparisonSettings,
): { sideA: RunSide; sideB: RunSide; paired: boolean } {
  const sideA = reordered(a, byName(a));
  const partners = unpaired || a.runs.length < 2 ? undefined : partnersOf(sideA.names, b.names);
  return { sideA, sideB: reordered(b, partners ?? byName(b)), paired: partners !== undefined };
}

function byName({ names }: RunSide): number[] {
  return [...names.keys()].sort((first, second) => compareNaturally(names[first]!, names[second]!));
}

function reordered({ input, runs, names }: RunSide, order: readonly number[]): RunSide {
  return {
    input,
    runs: order.map((index) => runs[index]!),
    names: order.map((index) => names[index]!),
  };
}

function armOf(side: RunSide, start: number, allCut: CutRun[], all: Measured): Arm {
  const end = start + side.runs.length;
  const cut = allCut.slice(start, end);
  const measured = all.runs.slice(start, end);
  const { common, measure } = all;
  const valuesOf = ({ best, seed }: MeasuredRun): number[] =>
    common!.map((task) => best.merits[task]! - (seed?.merits[task] ?? 0));
  const luck = measure === "best-score" ? mean(cut.map((run) => luckOf(run) ?? Infinity)) : 0;
  return {
    side,
    cut,
    measured,
    values: common && measured.map(valuesOf),
    luck: Number.isFinite(luck) ? luck : Infinity,
  };
}

function filledValues({ best, seed }: MeasuredRun, bestFill: number, seedFill: number): number[] {
  const start = seed && filled(seed, seedFill);
  return Array.from(filled(best, bestFill), (merit, task) => merit - (start?.[task] ?? 0));
}

function obstacleOf(a: Arm, b: Arm): Obstacle | undefined {
  if (!a.values) return DIFFERENT_TASKS;
  const knowsLater = ({ whole: { run }, revisions }: CutRun): boolean =>
    run.reevaluated === true && revisions.length < run.revisions.length;
  if ([...a.cut, ...b.cut].some(knowsLater)) return SCORED_LATER;
  const bestsOfA = a.measured.map(({ best }) => best);
  const bestsOfB = b.measured.map(({ best }) => best);
  return scalesObstacle(bestsOfA, bestsOfB, a.cut[0]!.whole);
}

function lossObstacle(cut: readonly CutRun[]): Obstacle | undefined {
  const hasLost = cut.some(({ whole: { run } }) => run.lostAttempts || run.attemptsUnknown);
  return hasLost ? HISTORY_LOST : undefined;
}

function sharedScale(subjects: readonly ScoredSubject[]): OneScoreScale {
  const scales = subjects.map(({ run }) => oneScoreScale(run));
  return scales.reduce((finest, scale) => (scale.digits > finest.digits ? scale : finest));
}

function whyRough(isLogged: boolean, leavesOut: boolean, fewest: number): string | undefined {
  if (isLogged) return INCLUDES_LUCK;
  return leavesOut ? LEAVES_OUT_MISSING : tooFewForInterval(fewest, "runs a side");
}

function describeArm(
  { side, cut, values, luck }: Arm,
  sign: 1 | -1,
  isLogged: boolean,
): Configuration {
  // Adding 0 turns −0 into 0.
  const runValues = values?.map((merits) => sign * mean(merits) + 0);
  return {
    input: side.input,
    mean: runValues && mean(runValues),
    luck: isLogged && values && Number.isFinite(luck) ? luck : undefined,
    runs: cut.map(({ spent, revisions, seed, best }, index) => ({
      run: side.names[index]!,
      spent,
      attempts: revisions.length,
      seed,
      best,
      value: runValues?.[index],
    })),
  };
}

function cautionsOf(
  cut: readonly CutRun[],
  { lackingHeldOut }: Measured,
  budget: Budget,
): string[] {
  const cautions = [numberedTasksCaution(cut.map(({ whole }) => whole.run))];
  if (lackingHeldOut.length > 0) {
    const agents = lackingHeldOut.map(({ whole, best }) => `${best} of ${whole.run.name}`);
    cautions.push(
      "Held-out scores were not used, since the best within the budget lacks some in these runs: " +
        `${listOf(agents)}. Score those agents on all the held-out tasks.`,
    );
  }
  if (budget.setBy !== undefined && cut.some(({ spent }) => spent > 2 * budget.amount)) {
    cautions.push(
      `Some runs lose over half of their length to match ${budget.setBy}. The comparison says ` +
        "nothing of larger budgets.",
    );
  }
  return cautions.filter((caution) => caution !== undefined);
}
