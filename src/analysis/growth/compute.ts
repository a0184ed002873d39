import type { OrReason } from "../../engine/absence.js";
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import { hasOneScore, oneScoreScale, type OneScoreScale } from "../../model/one-score.js";
import type { Revision } from "../../model/run.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import type { Archive } from "../shared/archive-scores.js";
import { eachArchive, type BorrowedNoise } from "../shared/each-archive.js";
import {
  childChangesOf,
  type ChangeNoise,
  type ChildChanges,
  type NoiseOrigin,
} from "../shared/score-noise.js";
import { firstAgentsOf, standingsOf, type Standing } from "../shared/standings.js";
import { byPasses, byScores, needsScores } from "../shared/yardstick.js";
import type { GrowthRequest } from "./request.js";

export interface Viability {
  attempts: number;
  viable: number;
  rate: number;
  /** Clopper–Pearson. */
  interval: Interval;
}

export interface LineageNode {
  id: string;
  /** Absent for a first agent. */
  parent?: string;
  otherParent?: string;
  /** Attempts made so far, its own included. */
  attempts: number;
  /** The share of its submitted evaluations that passed. */
  score?: number;
  /** Its mean score, where the run has `scores`. */
  meanScore?: number;
  viable: boolean;
  /** Whether it passes any of its targets. Absent if it had none, or none was evaluated. */
  repaired?: boolean;
}

/** The SD of a score change from re-evaluation alone, in points. */
export interface Noise extends NoiseOrigin {
  points: number;
}

export interface ScoreChanges {
  /** Each working child minus its parent, over the tasks evaluated on both, in points. */
  changes: number[];
  meanPoints: number;
  /** Absent with one child. */
  sdPoints?: number;
  noise: Noise;
}

/** Growth in the score's own unit. Standings hold the scores as they were logged. */
export interface GrowthOfScores {
  /** The best is then the lowest, and a fall is a positive change. */
  lowerIsBetter: boolean;
  standings: Standing[];
  /** Absent without a working child. */
  scoreChanges?: Omit<ChildChanges, "noise"> & {
    /** Absent where an agent has one score, which can't bound it. */
    noise?: ChangeNoise;
  };
}

/** How one run's archive grew. Outside `scores`, a score is the share of evaluations that passed. */
export interface Growth {
  /** A working child is viable, and was evaluated on at least this many tasks. */
  workingTasks: number;
  /** Absent without a working child. */
  scoreChanges?: ScoreChanges;
  /** The earlier and the later half of the attempts. An odd one goes to the later. */
  viability: Viability[];
  standings: Standing[];
  lineage: LineageNode[];
  /** Present, and then the headline, where scores are graded or lower is better. */
  scores?: GrowthOfScores;
  /** Present where an agent has one score. Nothing is then said of passes. */
  oneScore?: OneScoreScale;
}

export type GrowthResult = OrReason<Growth, never>;

export interface GrowthUnderScoring {
  scoring?: string;
  runs: { run: string; result: GrowthResult }[];
}

/** `runs` are under the plan's first scoring. */
export interface GrowthEntry extends Requested, GrowthUnderScoring {
  kind: "growth";
  otherScorings?: GrowthUnderScoring[];
}

export function computeGrowth(
  request: GrowthRequest,
  data: Dataset,
  { place }: Context,
): GrowthEntry {
  const { id, kind, where } = request;
  const [first, ...others] = data.scoringsOf(request).map((scoring) => ({
    scoring,
    runs: eachArchive(request, data, place, growthOf, data.subjectsUnder(scoring)),
  }));
  return { id, kind, where, ...first!, otherScorings: others.length > 0 ? others : undefined };
}

function growthOf(archive: Archive, borrowed: BorrowedNoise | undefined): Growth {
  const { run } = archive.grader;
  const oneScore = hasOneScore(run) ? oneScoreScale(run) : undefined;
  const changes = oneScore ? undefined : childChangesOf(archive, byPasses(archive));
  return {
    oneScore,
    workingTasks: archive.workingTasks,
    scoreChanges: changes && inPoints(changes, borrowed?.passes),
    viability: halvesOf(archive.attempts).map(viabilityOf),
    standings: oneScore ? [] : standingsOf(archive, byPasses(archive)),
    lineage: lineageOf(archive),
    scores: needsScores(archive) ? growthOfScores(archive, borrowed?.scores) : undefined,
  };
}

function inPoints(passChanges: ChildChanges, borrowed: ChangeNoise | undefined): ScoreChanges {
  const { sd: points, ...origin } = borrowed ?? passChanges.noise;
  const { changes, mean, sd } = passChanges;
  return { changes, meanPoints: mean, sdPoints: sd, noise: { points, ...origin } };
}

function growthOfScores(archive: Archive, borrowed: ChangeNoise | undefined): GrowthOfScores {
  const yardstick = byScores(archive);
  const changes = childChangesOf(archive, yardstick);
  const noise = hasOneScore(archive.grader.run) ? undefined : (borrowed ?? changes?.noise);
  return {
    lowerIsBetter: yardstick.direction === -1,
    standings: standingsOf(archive, yardstick),
    scoreChanges: changes && { ...changes, noise },
  };
}

/** A single attempt has no halves. */
function halvesOf(attempts: readonly Revision[]): Revision[][] {
  const middle = Math.floor(attempts.length / 2);
  return middle === 0 ? [] : [attempts.slice(0, middle), attempts.slice(middle)];
}

function viabilityOf(attempts: readonly Revision[]): Viability {
  const viable = attempts.filter((attempt) => attempt.viable).length;
  return {
    attempts: attempts.length,
    viable,
    rate: viable / attempts.length,
    interval: clopperPearson(viable, attempts.length),
  };
}

/** The first agents, and then each child that is viable or became a parent. */
function lineageOf(archive: Archive): LineageNode[] {
  const { grader, attempts } = archive;
  const parents = new Set(attempts.map(({ parent }) => parent));
  const passes = hasOneScore(grader.run) ? undefined : byPasses(archive);
  const scores = needsScores(archive) ? byScores(archive) : undefined;
  const nodes: LineageNode[] = firstAgentsOf(archive).map((first) => ({
    ...first,
    score: passes?.scoreOf(first.id),
    meanScore: scores?.scoreOf(first.id),
    viable: true,
  }));
  for (const [index, { child, parent, otherParent, viable, targets }] of attempts.entries()) {
    if (child === undefined || !(viable || parents.has(child))) continue;
    nodes.push({
      id: child,
      parent,
      otherParent,
      attempts: index + 1,
      score: passes?.scoreOf(child),
      meanScore: scores?.scoreOf(child),
      viable,
      repaired: passesAnyTarget(grader, child, targets),
    });
  }
  return nodes;
}

function passesAnyTarget(
  grader: Grader,
  child: string,
  targets: readonly number[],
): boolean | undefined {
  const verdicts = targets.map((task) => verdictOnTarget(grader, child, task));
  if (verdicts.every((verdict) => verdict === NOT_EVALUATED)) return undefined;
  return verdicts.includes(PASSED);
}

/** A screened child's targets were scored in its minibatch, and any other's in its full evaluation. */
function verdictOnTarget(grader: Grader, child: string, task: number): number {
  const { agents, labels } = grader.run;
  const { outcomes } = agents.get(child)!;
  const isInMinibatch = (label: number, row: number): boolean =>
    labels[label] === child && outcomes.task[row] === task;
  const row = outcomes.screening?.findIndex(isInMinibatch) ?? -1;
  return row < 0 ? grader.verdictsOf(child)[task]! : grader.verdictAt(outcomes, row);
}
