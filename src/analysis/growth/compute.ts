import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import type { OrReason } from "../../engine/quantity.js";
import { eachArchive } from "../shared/each-archive.js";
import type { GrowthRequest } from "./request.js";
import type { Revision } from "../../model/run.js";
import { clopperPearson } from "../../stats/clopper-pearson.js";
import type { Interval } from "../../stats/conventions.js";
import { NOT_EVALUATED, PASSED, type Grader } from "../../engine/grader.js";
import { scoreChangesOf, type Noise, type ScoreChanges } from "../shared/score-noise.js";
import { scoreOf, type Archive } from "../shared/archive-scores.js";

export interface Viability {
  attempts: number;
  viable: number;
  rate: number;
  /** Clopper–Pearson. */
  interval: Interval;
}

/** The first agents and the working children, once a step has ended. Scores are fractions. */
export interface Standing {
  /** Attempts made so far. */
  attempts: number;
  best: number;
  mean: number;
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

export function growthOf(archive: Archive, noise?: Noise): Growth {
  const { attempts, workingTasks } = archive;
  const own = scoreChangesOf(archive);
  const middle = Math.floor(attempts.length / 2);
  return {
    workingTasks,
    scoreChanges: own && { ...own, noise: noise ?? own.noise },
    viability:
      middle === 0 ? [] : [attempts.slice(0, middle), attempts.slice(middle)].map(viabilityOf),
    standings: standingsOf(archive),
    lineage: lineageOf(archive),
  };
}

function viabilityOf(attempts: Revision[]): Viability {
  const viable = attempts.filter((attempt) => attempt.viable).length;
  return {
    attempts: attempts.length,
    viable,
    rate: viable / attempts.length,
    interval: clopperPearson(viable, attempts.length),
  };
}

/** The parents that no attempt made. */
function firstAgents({ attempts }: Archive): string[] {
  const made = new Set(attempts.map(({ child }) => child));
  return [...new Set(attempts.map(({ parent }) => parent))].filter((id) => !made.has(id));
}

/** One for the start, and one for each step. Attempts without a step are a step each. */
export function standingsOf(archive: Archive): Standing[] {
  const { grader, attempts, working } = archive;
  const standings: Standing[] = [];
  let best = 0;
  let total = 0;
  let agents = 0;
  const admit = (id: string): void => {
    const score = scoreOf(grader, id);
    if (score !== undefined)
      [best, total, agents] = [Math.max(best, score), total + score, agents + 1];
  };
  const note = (made: number): unknown =>
    agents > 0 && standings.push({ attempts: made, best, mean: total / agents });
  firstAgents(archive).forEach(admit);
  note(0);
  for (const [index, attempt] of attempts.entries()) {
    if (working.has(attempt)) admit(attempt.child!);
    if (attempt.step === undefined || attempts[index + 1]?.step !== attempt.step) note(index + 1);
  }
  return standings;
}

function lineageOf(archive: Archive): LineageNode[] {
  const { grader, attempts } = archive;
  const parents = new Set(attempts.map(({ parent }) => parent));
  return [
    ...firstAgents(archive).map((id) => ({
      id,
      attempts: 0,
      score: scoreOf(grader, id),
      viable: true,
    })),
    ...attempts.flatMap((attempt, index) => {
      const { child: id, parent, otherParent, viable } = attempt;
      if (id === undefined || !(viable || parents.has(id))) return [];
      return {
        id,
        parent,
        otherParent,
        attempts: index + 1,
        score: scoreOf(grader, id),
        viable,
        repaired: repairedTarget(grader, attempt),
      };
    }),
  ];
}

/** A screened child's targets were scored in its minibatch. */
function repairedTarget(grader: Grader, { child, targets }: Revision): boolean | undefined {
  const { outcomes } = grader.run.agents.get(child!)!;
  const verdicts = targets.map((task) => {
    const row =
      outcomes.screening?.findIndex(
        (label, i) => grader.run.labels[label] === child && outcomes.task[i] === task,
      ) ?? -1;
    return row < 0 ? grader.verdictsOf(child!)[task] : grader.verdictAt(outcomes, row);
  });
  return verdicts.some((verdict) => verdict !== NOT_EVALUATED)
    ? verdicts.includes(PASSED)
    : undefined;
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
