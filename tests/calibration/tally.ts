import { ALPHA, type Judgement, type Scenario } from "./judge.js";

/** One method's judgements over a scenario's studies. */
export interface Tally extends Pick<Judgement, "method" | "kind" | "naive"> {
  studies: number;
  answered: number;
  wrong: number;
  /** Studies that had something true to find, whether or not they got an answer, and those that found it. */
  findable: number;
  found: number;
  /** The sum of an estimate's errors, and of their squares. */
  errors: number;
  squaredErrors: number;
}

const ALLOWED_ERROR_RATE = { test: ALPHA, interval: 0.07, estimate: 0 };
/** In points. */
const ALLOWED_BIAS = 3;

/** A rate fails if it is beyond the allowed one with 99.5% confidence. */
const STANDARD_ERRORS = 2.58;

function emptyTally({ method, kind, naive }: Judgement): Tally {
  const counts = { studies: 0, answered: 0, wrong: 0, findable: 0, found: 0 };
  return { method, kind, naive, ...counts, errors: 0, squaredErrors: 0 };
}

/** Each method's tally over the studies of seeds 1 to `studies`. */
export async function tallyScenario({ study }: Scenario, studies: number): Promise<Tally[]> {
  const tallies = new Map<string, Tally>();
  for (let seed = 1; seed <= studies; seed++) {
    for (const judgement of await study(seed)) {
      const { method, kind, answered, wrong, found, error = 0 } = judgement;
      const key = `${method} ${kind}`;
      const tally = tallies.get(key) ?? emptyTally(judgement);
      tallies.set(key, tally);
      tally.studies++;
      tally.answered += Number(answered);
      tally.wrong += Number(wrong);
      tally.findable += Number(found !== undefined);
      tally.found += Number(found === true);
      tally.errors += error;
      tally.squaredErrors += error ** 2;
    }
  }
  return [...tallies.values()];
}

function monteCarloMargin(trials: number, rate: number): number {
  return STANDARD_ERRORS * Math.sqrt(trials * rate * (1 - rate));
}

/** Whether a method errs too often among the studies that it answers. */
export function errsTooOften({ kind, answered, wrong }: Tally, allowedMisses?: number): boolean {
  const allowed = (kind === "interval" ? allowedMisses : undefined) ?? ALLOWED_ERROR_RATE[kind];
  return wrong > answered * allowed + monteCarloMargin(answered, allowed);
}

export function findsTooSeldom({ method, findable, found }: Tally, scenario: Scenario): boolean {
  const least = scenario.leastPower?.[method] ?? 0;
  return found < findable * least - monteCarloMargin(findable, least);
}

function isBiased({ answered, errors, squaredErrors }: Tally): boolean {
  if (answered === 0) return false;
  const bias = errors / answered;
  const variance = Math.max(0, squaredErrors / answered - bias ** 2);
  return Math.abs(bias) > ALLOWED_BIAS + STANDARD_ERRORS * Math.sqrt(variance / answered);
}

export function fails(tally: Tally, scenario: Scenario): boolean {
  if (tally.naive) return false;
  return (
    errsTooOften(tally, scenario.allowedMisses) ||
    isBiased(tally) ||
    findsTooSeldom(tally, scenario)
  );
}
