// Simulated controlled studies: each unit has one child in every arm.
import { computeCells } from "../../src/analysis/cells/compute.js";
import { testHypotheses } from "../../src/analysis/hypotheses/compute.js";
import { computeLoops } from "../../src/analysis/loops/compute.js";
import { Dataset } from "../../src/engine/dataset.js";
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { RunBuilder } from "../../src/model/run-builder.js";
import type { Random } from "../../src/stats/random.js";
import { covers, type Judgement } from "./judge.js";
import { addTasks, RESAMPLES, RUN_HEADER, times } from "./simulation.js";

export interface ArmStudy {
  /** How many units each cluster has. */
  sizes: number[];
  arms: string[];
  tasks: number;
  parentScore: () => number;
  /** Draws an arm's state in one cluster, and returns what draws its children's scores there. */
  armIn: (arm: string) => () => number;
  /** Gives each cluster a target of its own, which is then the one task that its children are scored on. */
  targeted?: boolean;
}

/** Names without digits are the quickest to sort. */
const nameOf = (index: number) =>
  String.fromCharCode(97 + Math.floor(index / 26), 97 + (index % 26));

export function simulateArms({ sizes, arms, tasks, parentScore, armIn, targeted }: ArmStudy) {
  const builder = new RunBuilder();
  const allTasks = addTasks(builder, targeted ? sizes.length : tasks);
  function evaluate(agent: string, evaluated: number[], score: () => number): void {
    for (const task of evaluated) builder.agent(agent).outcomes.push({ task, score: score() });
  }

  evaluate("parent", allTasks, parentScore);
  for (const [cluster, size] of sizes.entries()) {
    const targets = targeted ? [allTasks[cluster]] : [];
    for (const arm of arms) {
      const score = armIn(arm);
      for (const unit of times(size, (index) => `${nameOf(cluster)}-${nameOf(index)}`)) {
        const child = unit + arm;
        const factors = new Map(Object.entries({ arm, unit, cluster: nameOf(cluster) }));
        evaluate(child, targeted ? targets : allTasks, score);
        builder.revisions.push({ parent: "parent", child, targets, viable: true, factors });
      }
    }
  }
  return builder.build({ ...RUN_HEADER, draw: "none" });
}

/** Runs single analyses. A whole plan would spend most of its time on describing the study. */
export function analysesOn(run: FullRun, settings: object) {
  const log = new WarningLog();
  const data = new Dataset(
    { runs: [{ run, input: {} }] },
    { resamples: RESAMPLES, ...settings },
    log,
  );
  const context = { place: "calibration", log };
  return {
    hypotheses: (hypotheses, families = []) => testHypotheses(hypotheses, families, data),
    cellMean: (request) => computeCells(request, data, context).groups[0].result.means[0],
    loops: (request) => computeLoops(request, data, context).groups[0].result,
  };
}

/** Ruling out a margin is judged apart, as a claim of its own. */
export function apartFromMargin(verdict) {
  return verdict?.answer === "ruled-out" ? { answer: "no-evidence" } : verdict;
}

export function passesWithChance(chance: number, random: Random): () => number {
  return () => Number(random.uniform() < chance);
}

/** An interval that the tool calls rough is no answer. */
export function coversUnlessRough(method: string, result, truth: number): Judgement {
  return covers(method, result.roughInterval ? undefined : result.interval, truth);
}
