// The gain of a run with one score an agent: the lead to expect if the seed and the best were scored again.
import { scoredTasks, type SeedAndBest } from "../../engine/seed-and-best.js";
import { inSplit } from "../../engine/splits.js";
import { reaches, sameScore } from "../../model/scores.js";
import { mean } from "../../stats/libraries.js";
import type { Random } from "../../stats/random.js";
import type { ScoredSubject } from "../compare/aligned-scores.js";
import { listsNoLoser, mayOmitLosers } from "../net-change/missing-losers.js";
import {
  countedMerits,
  noiseOn,
  programOf,
  programsOn,
  type EvaluationNoise,
} from "../shared/evaluation-noise.js";
import type { Obstacle } from "../shared/verdict.js";
import { familyOf, type Member } from "./family.js";
import type { HeldOutGain, OneScoreFacts } from "./gain-result.js";
import type { HeldOutFinding } from "./held-out-gain.js";
import { hiddenSelectionIn } from "./model-limits.js";
import { fitToNoise, type Fit } from "./model.js";
import { contendersOf, type Modelling } from "./modelled-gain.js";
import { discountedLead, noiseLimitOf, testLead, upperBoundOf, type Lead } from "./noisy-lead.js";

/** A log of winners is taken to hide this many attempts behind each, and this many at least. */
const ASSUMED_ATTEMPTS_EACH = 100;
const LEAST_ASSUMED_ATTEMPTS = 1000;

const NO_NOISE: EvaluationNoise = { sd: 0, from: "given" };

const BEST_UNSCORED: Obstacle = {
  because: "The best has no score that the loop went by.",
  remedy: "To settle it, score the seed and the best in the same way.",
};

const SCORED_TASKS_SHOWN: Obstacle = {
  because: "The editor saw the tasks that this score is a mean of, so the gain may be memorised.",
  remedy:
    "To settle it, score the seed and the best on tasks that the loop never used, and log the " +
    "two means as held-out scores. They need --noise, or repeats.",
};

export const ATTEMPTS_UNKNOWN: Obstacle = {
  because:
    "The log seems to hold only the winners, and the lead is small enough to be the luckiest of many attempts.",
  remedy:
    "To settle it, log every attempt, with its score. If the log holds them all, give --all-children " +
    "(allChildren on a plan's input).",
};

export const HELD_OUT_DISAGREES: Obstacle = {
  because:
    "The lead in the loop's own score is beyond its noise, but the held-out score doesn't bear it out.",
  remedy:
    "To settle it, evaluate the seed and the best on the held-out split a few more times, and log " +
    "those scores as repeats.",
};

export function modelOneScore(
  scored: ScoredSubject,
  { seed, best }: SeedAndBest,
  alpha: number,
  random: Random,
): Modelling {
  const { grader, scorebook } = scored;
  const task = scoredTasks(scorebook, seed).find((each) => hasScore(scored, best, each))!;
  const family = familyOf(grader.run, scorebook, seed, [task]);
  const bestIndex = family.findIndex(({ id }) => id === best);
  const attempts = attemptsIn(scored, family);
  const lead = leadOf(scored, { seed, best }, task, attempts.attempts);
  const { noise, obstacle } = noiseOn(scored, task);
  const isRefuted = !noise && grader.rules.noise !== undefined;
  const sameCode = best !== seed && programOf(scored, seed) === programOf(scored, best);
  const mayBeMemorised = grader.run.scoredTasksShown && best !== seed && !sameCode;
  const oneScore: OneScoreFacts = {
    metric: grader.run.metric,
    noise,
    ...attempts,
    sameCode: sameCode || undefined,
    noiseLimit:
      lead.size > 0 && !isRefuted && !mayBeMemorised ? noiseLimitOf(lead, alpha) : undefined,
  };
  const agents = contendersOf(grader.run, family);
  // The same code has no gain, whatever the noise is.
  const known = sameCode || best === seed ? NO_NOISE : noise;
  if (!known || bestIndex < 0 || mayBeMemorised) {
    const why = mayBeMemorised ? SCORED_TASKS_SHOWN : (obstacle ?? BEST_UNSCORED);
    const absent = { estimate: why.because };
    return { gain: { interpretation: "descriptive", agents, oneScore, absent }, obstacle: why };
  }

  const { interval, p } = testLead(lead, known);
  const hasPosterior = known.sd > 0 && !hiddenSelectionIn(scored, [task]);
  const evaluations = family.map(({ id }) => countedMerits(scored, id, task).length);
  const fit = hasPosterior
    ? fitToNoise(family, task, { sd: known.sd, evaluations }, bestIndex, random)
    : undefined;
  const unbounded = fit?.beliefs[bestIndex]!.estimate ?? discountedLead(lead, known);
  const estimate = Math.min(interval[1], Math.max(interval[0], unbounded));
  return {
    gain: {
      estimate,
      interval,
      p,
      interpretation: "test",
      agents: contendersOf(grader.run, family, fit).map((contender) => {
        if (contender.agent === best) return { ...contender, estimate };
        return noise?.sd === 0 ? { ...contender, estimate: contender.observed } : contender;
      }),
      oneScore: { ...oneScore, errsLow: (known.sd > 0 && !fit) || undefined },
    },
    pOnAllTasks: p,
    chances: noise?.sd === 0 ? certainChances(family, task, bestIndex) : chancesUnder(fit, family),
  };
}

function hasScore({ scorebook }: ScoredSubject, agent: string, task: number): boolean {
  return !Number.isNaN(scorebook.meritsOf(agent)[task]);
}

/** Every attempt had its chance of a lucky score, whether or not the log kept it. */
function attemptsIn(
  scored: ScoredSubject,
  family: readonly Member[],
): Pick<OneScoreFacts, "attempts" | "attemptsAssumed"> {
  const { run, rules } = scored.grader;
  const { revisions, lostAttempts = 0, attemptsUnknown } = run;
  const attempts = Math.max(1, family.length - 1, revisions.length + lostAttempts);
  const brood = { ...scored, births: [], repeatable: false };
  const seemsOfWinners =
    lostAttempts === 0 && (mayOmitLosers([brood], undefined) || listsNoLoser(brood));
  if (rules.allChildren || !(attemptsUnknown || seemsOfWinners)) return { attempts };
  const assumed = Math.max(LEAST_ASSUMED_ATTEMPTS, ASSUMED_ATTEMPTS_EACH * attempts);
  return { attempts: assumed, attemptsAssumed: true };
}

/** A program's score is the mean over all the agents that have its code. */
function leadOf(
  scored: ScoredSubject,
  { seed, best }: Pick<SeedAndBest, "seed" | "best">,
  task: number,
  rivals: number,
): Lead {
  const programs = programsOn(scored, task, countedMerits);
  const ofSeed = programs.get(programOf(scored, seed))!;
  const ofBest = programs.get(programOf(scored, best))!;
  const before = mean(ofSeed);
  const after = mean(ofBest);
  return {
    size: sameScore(before, after) ? 0 : after - before,
    rivals,
    rivalScores: ofBest.length,
    controlScores: ofSeed.length,
    // A rival with fewer scores may have been unluckier than the best's own error allows for.
    isHighest:
      ofBest.length === 1 && [...programs.values()].every((merits) => reaches(after, mean(merits))),
  };
}

function chancesUnder(fit: Fit | undefined, family: readonly Member[]): Modelling["chances"] {
  return fit && new Map(family.map(({ id }, index) => [id, fit.beliefs[index]!]));
}

function certainChances(
  family: readonly Member[],
  task: number,
  best: number,
): Modelling["chances"] {
  const meritOf = (index: number): number => family[index]!.merits[task]!;
  return new Map(
    family.map(({ id }, index) => [
      id,
      {
        chanceAsGood: Number(reaches(meritOf(index), meritOf(best))),
        chanceOfGain: Number(!reaches(meritOf(0), meritOf(index))),
      },
    ]),
  );
}

/** On the first of these splits that both were scored on. It has a test only where its own noise is known. */
export function heldOutLeadOf(
  whole: ScoredSubject,
  pair: SeedAndBest,
  splits: readonly string[],
): HeldOutFinding | undefined {
  const { run, direction } = whole.grader;
  for (const split of splits) {
    const task = [...run.tasks.keys()].find((each) => inSplit(run, each, split));
    if (task === undefined) continue;
    if (!hasScore(whole, pair.seed, task) || !hasScore(whole, pair.best, task)) continue;
    const lead = leadOf(whole, pair, task, 1);
    const { noise } = noiseOn(whole, task);
    const scoreOf = (agent: string): number =>
      direction * whole.scorebook.meritsOf(agent)[task]! + 0;
    const gain: HeldOutGain = {
      split,
      tasks: 1,
      unpaired: 0,
      before: scoreOf(pair.seed),
      after: scoreOf(pair.best),
      difference: lead.size,
      better: Number(lead.size > 0),
      worse: Number(lead.size < 0),
      test: "noise",
      noise,
      ...(noise && testLead(lead, noise)),
      upperBound: noise && upperBoundOf(lead, noise),
    };
    return { gain };
  }
  return undefined;
}
