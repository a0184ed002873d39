// Each attempt's change in the rate of each failure mode.
import type { Grader } from "../../engine/grader.js";
import { distinct } from "../../model/collections.js";
import { modesIn, type Mode } from "../../model/failure-modes.js";
import type { Agent, FullRun, Outcomes } from "../../model/run.js";
import { totalsOf, type Archive } from "../shared/archive-scores.js";

export interface ModeAttempt {
  /** The same for siblings, and for no attempts of different runs. */
  parent: Agent;
  goal?: string;
  working: boolean;
  /** Whether the parent was eligible for each mode's goal. It lacks a mode that is unknown for the parent. */
  eligible: Map<Mode, boolean>;
  /** A working child's rate minus its parent's, in points. It lacks a mode that is unknown for either. */
  changes: Map<Mode, number>;
}

/** An agent's rate of each mode that is known for it, and whether that makes it eligible for the goal. */
type ModeRates = Map<Mode, { rate: number; eligible: boolean }>;

/** The modes that any outcome has, or that were looked for. */
export function modesOf({ run }: Grader): string[] {
  const agents = [...run.agents.values()];
  const labels = new Set(agents.flatMap(({ outcomes }) => [...new Set(outcomes.mode)]));
  const inOutcomes = [...labels].flatMap((label) => modesIn(run.labels[label]));
  return distinct([...inOutcomes, ...scannedModesOf(run)]);
}

function scannedModesOf({ agents }: FullRun): string[] {
  return distinct([...agents.values()].flatMap((agent) => agent.scanned ?? []));
}

export function modeAttemptsOf(
  { grader, attempts, working }: Archive,
  modes: readonly Mode[],
): ModeAttempt[] {
  const ratesOf = modeRatesIn(grader, modes);
  return attempts.map((attempt) => {
    const childRates = working.has(attempt) ? ratesOf(attempt.child!) : undefined;
    const eligible = new Map<Mode, boolean>();
    const changes = new Map<Mode, number>();
    for (const [mode, before] of ratesOf(attempt.parent)) {
      eligible.set(mode, before.eligible);
      const after = childRates?.get(mode);
      if (after) changes.set(mode, 100 * (after.rate - before.rate));
    }
    const parent = grader.run.agents.get(attempt.parent)!;
    return { parent, goal: attempt.goal, working: working.has(attempt), eligible, changes };
  });
}

/** Gives the rates of any agent of a run, and works each agent's out once. */
function modeRatesIn(grader: Grader, modes: readonly Mode[]): (agent: string) => ModeRates {
  const inRun = modesOf(grader);
  const fromTranscripts = scannedModesOf(grader.run);
  const ratesByAgent = new Map<string, ModeRates>();
  return (agent) => {
    if (!ratesByAgent.has(agent)) {
      // A mode that comes from transcripts is known only for an agent whose transcripts were searched.
      const { scanned = [] } = grader.run.agents.get(agent)!;
      const knownModes = modes.filter(({ mode }) =>
        fromTranscripts.includes(mode) ? scanned.includes(mode) : inRun.includes(mode),
      );
      ratesByAgent.set(agent, measureRates(grader, agent, knownModes));
    }
    return ratesByAgent.get(agent)!;
  };
}

function measureRates(grader: Grader, agent: string, modes: readonly Mode[]): ModeRates {
  const { outcomes } = grader.run.agents.get(agent)!;
  const { submitted, scored } = totalsOf(grader, agent);
  const rates: ModeRates = new Map();
  if (scored === 0) return rates;
  for (const mode of modes) {
    const affected = evaluationsWith(mode.mode, outcomes, grader);
    const eligible = affected > 0 && affected / scored >= (mode.eligibleAt ?? 0);
    rates.set(mode, { rate: affected / submitted, eligible });
  }
  return rates;
}

function evaluationsWith(mode: string, outcomes: Outcomes, grader: Grader): number {
  const hasMode = (label: number, row: number): boolean =>
    label > 0 &&
    grader.isFullEvaluation(outcomes, row) &&
    modesIn(grader.run.labels[label]).includes(mode);
  return outcomes.mode?.filter(hasMode).length ?? 0;
}
