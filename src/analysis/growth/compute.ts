import type { OrReason } from "../../engine/absence.js";
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import type { Revision } from "../../model/run.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { scoreOf, type Archive } from "../shared/archive-scores.js";
import { eachArchive } from "../shared/each-archive.js";
import { scoreChangesOf, type Noise, type ScoreChanges } from "../shared/score-noise.js";
import { firstAgentsOf, standingsOf, type Standing } from "../shared/standings.js";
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
  score?: number;
  viable: boolean;
  /** Whether it passes any of its targets. Absent if it had none, or none was evaluated. */
  repaired?: boolean;
}

/** How one run's archive grew. */
export interface Growth {
  /** A working child is viable, and was evaluated on at least this many tasks. */
  workingTasks: number;
  /** Absent without a working child. */
  scoreChanges?: ScoreChanges;
  /** The earlier and the later half of the attempts. An odd one goes to the later. */
  viability: Viability[];
  standings: Standing[];
  lineage: LineageNode[];
}

export interface GrowthEntry extends Requested {
  kind: "growth";
  runs: { run: string; result: OrReason<Growth, never> }[];
}

export function computeGrowth(
  request: GrowthRequest,
  data: Dataset,
  { place }: Context,
): GrowthEntry {
  const { id, kind, where } = request;
  return { id, kind, where, runs: eachArchive(request, data, place, growthOf) };
}

function growthOf(archive: Archive, borrowedNoise: Noise | undefined): Growth {
  const changes = scoreChangesOf(archive);
  return {
    workingTasks: archive.workingTasks,
    scoreChanges: changes && { ...changes, noise: borrowedNoise ?? changes.noise },
    viability: halvesOf(archive.attempts).map(viabilityOf),
    standings: standingsOf(archive),
    lineage: lineageOf(archive),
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
  const nodes: LineageNode[] = firstAgentsOf(archive).map((id) => ({
    id,
    attempts: 0,
    score: scoreOf(grader, id),
    viable: true,
  }));
  for (const [index, { child, parent, otherParent, viable, targets }] of attempts.entries()) {
    if (child === undefined || !(viable || parents.has(child))) continue;
    nodes.push({
      id: child,
      parent,
      otherParent,
      attempts: index + 1,
      score: scoreOf(grader, child),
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
