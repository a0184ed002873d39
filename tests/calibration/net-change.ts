// Does an average edit help? The truth is the mean effect that the edits were given.
import { BIASES } from "../../src/analysis/net-change/biases.js";
import { evidenceOf } from "../../src/analysis/net-change/change-estimate.js";
import { computeNetChange } from "../../src/analysis/net-change/compute.js";
import type { Answer } from "../../src/analysis/shared/verdict.js";
import { Dataset } from "../../src/engine/dataset.js";
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { bootstrapMean } from "../../src/stats/bootstrap.js";
import { randomStream } from "../../src/stats/random.js";
import { claims, concludes, covers, naive, rejects, type Scenario } from "./judge.js";
import {
  chooseAsDgm,
  chooseAsGepa,
  chooseBest,
  normal,
  PLAIN_LOOP,
  simulateLoops,
  simulateProbe,
  type Loop,
} from "./net-change-studies.js";
import { sum, times } from "./simulation.js";

const VERDICT = "Verdict on net change";
const INTERVAL = "Interval of net change";
const ANY_RUN = "Any run's verdict on net change";

interface Setting extends Partial<Loop> {
  /** What an effect of 1 comes to in the unit of the result. */
  scale?: number;
  margins?: { margin?: number; scoreMargin?: number };
  /** A method that the tool avoids, to show beside its own. */
  beside?: "bootstrap" | "ignoring bias";
  /** The user says that the log holds every child. */
  allChildren?: boolean;
  simulate?: typeof simulateLoops;
  leastPower?: number;
  quickStudies?: number;
}

/** Only net change is computed, since the summaries and grids of full results cost more than it does. */
function analyze(runs: FullRun[], { lowerIsBetter, allChildren, margins }: Setting) {
  const input = { lowerIsBetter, allChildren };
  const log = new WarningLog();
  const data = new Dataset({ runs: runs.map((run) => ({ run, input })) }, {}, log);
  const context = { options: data.options, log, progress() {}, place: "calibration" };
  return computeNetChange({ id: "net", kind: "net-change", ...margins }, data, context);
}

function trueAnswers(truth: number, { margins }: Setting): Answer[] {
  const margin = margins?.margin ?? margins?.scoreMargin ?? -Infinity;
  const answers: Answer[] = truth < margin - 1e-9 ? ["ruled-out"] : [];
  if (truth !== 0) answers.push(truth > 0 ? "yes" : "harm");
  return answers;
}

/** The interval that the tool stands by. It says so where a strong bias leaves one end in doubt. */
function standingInterval(result): [number | null, number | null] | undefined {
  if (result.interpretation !== "test") return undefined;
  const { test, biases } = evidenceOf(result);
  const doubts = biases.filter((bias) => !BIASES[bias].mild).map((bias) => BIASES[bias].direction);
  if (!test.interval) return undefined;
  const [low, high] = test.interval;
  return [doubts.includes("up") ? null : low, doubts.includes("down") ? null : high];
}

function scenario(name: string, setting: Setting): Scenario {
  const loop = { ...PLAIN_LOOP, ...setting };
  const truth = loop.effect * (setting.scale ?? 100);
  const answers = trueAnswers(truth, setting);
  const { simulate = simulateLoops } = setting;
  async function study(seed: number) {
    const random = randomStream(seed, `calibration.net-change.${name}`);
    const { pooled, runs, changes } = analyze(simulate(loop, random), setting);
    const judgements = [
      concludes(VERDICT, pooled.verdict, answers),
      covers(INTERVAL, standingInterval(pooled), truth),
    ];
    if (runs.length > 1) {
      const anyClaim = runs.some(({ result }) => concludes("", result.verdict, answers).wrong);
      judgements.push(claims(ANY_RUN, anyClaim, false));
    }
    if (setting.beside === "bootstrap") {
      const points = changes.map((change) => change.points);
      const { interval } = bootstrapMean(points, "percentile", 499, random);
      judgements.push(naive(covers("Percentile bootstrap of net change", interval, truth)));
    } else if (setting.beside === "ignoring bias") {
      judgements.push(
        naive(rejects("Net change's p, whatever the bias", (pooled.scores ?? pooled).p)),
      );
    }
    return judgements;
  }
  const { quickStudies, leastPower } = setting;
  const least = leastPower === undefined ? undefined : { [VERDICT]: leastPower };
  return { section: "Net change", name, study, quickStudies, leastPower: least };
}

const BEST: Setting = { choose: chooseBest, parentRule: "best" };

const firstTasks = (count: number) => times(count, (task) => task);
const passesOf = (scores: number[], tasks: number) => sum(scores.slice(0, tasks));

/** A child is scored on 50 tasks, and on all 100 if it passes half of those. */
const DGM: Setting = {
  children: 40,
  tasks: 100,
  choose: chooseAsDgm,
  parentRule: "score_child_prop",
  evaluatedOn: (scores) => firstTasks(passesOf(scores, 50) < 25 ? 50 : 100),
};

/** A child that passes fewer than 4 of the first 10 tasks is scored on no more. */
const CUT_SHORT: Setting = {
  evaluatedOn: (scores) => firstTasks(passesOf(scores, 10) < 4 ? 10 : scores.length),
};

const GEPA: Setting = { children: 50, tasks: 24, choose: chooseAsGepa, parentRule: "pareto" };

/** Seconds taken: about 4,000, skewed, and fewer are better. */
const SECONDS: Setting = {
  scale: 5000,
  lowerIsBetter: true,
  scoreOf: (chance, random) => 6000 - 5000 * chance + 400 * Math.exp(0.7 * normal(random)),
};

/** Most tasks always pass or always fail, but for a rare fluke. */
const rareFlukes: Loop["chanceOf"] = (random) => (random.uniform() < 0.8 ? 0.98 : 0.02);

export const NET_CHANGE: Scenario[] = [
  scenario("No effect; one noisy parent", { beside: "bootstrap", quickStudies: 250 }),
  scenario("No effect; one parent; rare flukes", { chanceOf: rareFlukes }),
  scenario("No effect; one parent; 5 tasks", { tasks: 5, chanceOf: () => 0.5 }),
  scenario("No effect; 3 children", { children: 3, effectSd: 0.05 }),
  scenario("No effect; 8 children", { children: 8, effectSd: 0.05 }),
  scenario("No effect; one child", { children: 1 }),
  scenario("No effect; five runs share a seed's evaluation", { runs: 5, children: 8 }),
  scenario("No effect; the best is always the parent", {
    ...BEST,
    beside: "ignoring bias",
    quickStudies: 250,
  }),
  scenario("No effect; the best is the parent, and the log doesn't say so", { choose: chooseBest }),
  scenario("No effect; the best is the parent; a held-out split", { ...BEST, heldOut: 50 }),
  scenario("No effect; DGM's rule and staged evaluation", { ...DGM, beside: "ignoring bias" }),
  scenario("No effect; one parent; a bad start ends the evaluation", CUT_SHORT),
  scenario("2 points gained; DGM's rule; a bad start ends the evaluation", {
    ...DGM,
    ...CUT_SHORT,
    tasks: 50,
    children: 30,
    effect: 0.02,
  }),
  scenario("No effect; GEPA's loop on the same tasks", { ...GEPA, screen: "same" }),
  scenario("No effect; GEPA's loop on separate tasks", {
    ...GEPA,
    screen: "separate",
    beside: "ignoring bias",
  }),
  scenario("No effect; GEPA's loop on separate tasks that are said to be the same", {
    ...GEPA,
    children: 100,
    screen: "separate",
    sharesIds: true,
    chanceOf: (random) => (random.uniform() < 0.4 ? 0.02 : 0.98),
  }),
  scenario("No effect; hill climbers score only their winners", {
    ...BEST,
    runs: 4,
    losers: "unscored",
    beside: "ignoring bias",
  }),
  scenario("No effect; hill climbers log only their winners", {
    ...BEST,
    runs: 4,
    losers: "unlisted",
    beside: "ignoring bias",
  }),
  scenario("No effect; the probe's log, with graded scores", {
    simulate: simulateProbe,
    children: 150,
    tasks: 20,
    scale: 1,
    scoreOf: (chance, random) => Math.min(1, chance + 0.6 * normal(random)),
    beside: "ignoring bias",
  }),
  scenario("No effect; children are scored on their parent's failures", {
    evaluatedOn: (_, parent) => [...parent.scores.keys()].filter((task) => !parent.scores[task]),
    beside: "ignoring bias",
  }),
  scenario("No effect; the target is evaluated first", {
    evaluatedOn: (scores, _, target) => (scores[target] ? [...scores.keys()] : [target]),
  }),
  scenario("No effect; seconds taken", { ...SECONDS, effectSd: 0.02 }),
  scenario("No effect; seconds taken; one child", { ...SECONDS, children: 1 }),
  scenario("20 points gained; one parent", { effect: 0.2, effectSd: 0.02, leastPower: 0.7 }),
  scenario("15 points lost; one parent", {
    effect: -0.15,
    tasks: 100,
    parentRule: "fixed",
    leastPower: 0.7,
  }),
  scenario("25 points gained; one child", {
    effect: 0.25,
    children: 1,
    tasks: 80,
    leastPower: 0.7,
  }),
  scenario("250 seconds saved", { ...SECONDS, effect: 0.05, effectSd: 0.02, leastPower: 0.7 }),
  scenario("15 points lost; the best is the parent; a held-out split", {
    ...BEST,
    effect: -0.15,
    children: 12,
    heldOut: 100,
    leastPower: 0.6,
  }),
  scenario("250 seconds saved; the best is the parent; the log is said to be whole", {
    allChildren: true,
    ...SECONDS,
    ...BEST,
    effect: 0.05,
    children: 12,
    leastPower: 0.7,
  }),
  scenario("2 points gained; DGM's rule and staged evaluation", { ...DGM, effect: 0.02 }),
  scenario("3 points gained; GEPA's loop on the same tasks", {
    ...GEPA,
    screen: "same",
    effect: 0.03,
  }),
  scenario("20 points lost; GEPA's loop on the same tasks", {
    ...GEPA,
    screen: "same",
    effect: -0.2,
    chanceOf: () => 0.75,
    leastPower: 0.3,
  }),
  scenario("5 points gained, and a margin of 5", { effect: 0.05, margins: { margin: 5 } }),
  scenario("5 points gained by one child, and a margin of 5", {
    effect: 0.05,
    children: 1,
    margins: { margin: 5 },
  }),
  scenario("No effect, and a margin of 15", {
    tasks: 100,
    margins: { margin: 15 },
    leastPower: 0.7,
  }),
];
