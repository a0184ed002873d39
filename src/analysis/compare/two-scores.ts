// Two agents that have one score each and no tasks. Only the noise of an evaluation can judge a lead.
import { splitsOf } from "../../engine/splits.js";
import { oneScoreScale, wholeEvaluationId } from "../../model/one-score.js";
import { InputError } from "../../model/problems.js";
import { digitsToTellApart, sameScore } from "../../model/scores.js";
import { quote } from "../../model/text.js";
import { mean } from "../../stats/libraries.js";
import { luckiestLeadTail } from "../../stats/luckiest-lead.js";
import { isSignificant } from "../../stats/power.js";
import { tInterval, twoSidedP, welch, type TEstimate } from "../../stats/t-test.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import { howChosen } from "./agent-history.js";
import type { ScoreComparison, ScoredAgent } from "./comparison-result.js";
import type { AgentSide } from "./pick-agent.js";
import type { ComparisonSettings } from "./request.js";
import { scaleOf } from "./score-scale.js";
import { meritsIn, noiseIn, scoredAgentsIn } from "./whole-scores.js";

/** One side's evaluations on the split that is compared, signed so that higher is better. */
interface Evaluated {
  side: AgentSide;
  merits: number[];
}

/** The error of the difference, and where it comes from. */
interface Spread extends Omit<TEstimate, "estimate"> {
  test: NonNullable<ScoreComparison["test"]>;
}

/** With this many degrees of freedom, Student's t is the normal distribution. */
const KNOWN_SD = 1e6;

const SCORE_AGAIN =
  "For the best against the seed, see the gain that analyze gives. To settle it, evaluate both " +
  "agents a few more times, and put those scores in the run's folder as held-out.csv, with the " +
  "columns agent, repeat and score.";

const HELD_OUT_NOISE_UNKNOWN: Obstacle = {
  because: "The held-out scores have too few repeats to show how much of a lead is noise.",
  remedy:
    "Evaluate both agents a few more times on the held-out data, and number those scores in a " +
    "column repeat. Or give the SD of one such evaluation with --noise.",
};

const PICKING_COULD_EXPLAIN: Obstacle = {
  because:
    "These two are among many agents that were scored, and choosing by such scores could explain " +
    "the difference.",
  remedy: SCORE_AGAIN,
};

const FRESH_NOISE =
  "The verdict is about this evaluation, and takes its noise to be fresh each time, and alike for all agents.";

export function compareScores(
  a: AgentSide,
  b: AgentSide,
  settings: ComparisonSettings,
): ScoreComparison {
  const { direction, margin } = scaleOf([a.run.whole, b.run.whole], settings);
  const heldOut = heldOutEvaluation(a, b);
  const first = evaluated(a, heldOut);
  const second = evaluated(b, heldOut);
  const before = mean(first.merits);
  const after = mean(second.merits);
  const difference = sameScore(before, after) ? 0 : after - before;
  const found = spreadOf(first, second, heldOut);
  const spread = "because" in found ? undefined : found;
  const estimate = spread?.standardError ? { ...spread, estimate: difference } : undefined;

  const wasChosen =
    heldOut === undefined &&
    [a, b].some(({ run, agent, asBest }) => howChosen(run.loop, agent, asBest) !== undefined);
  const pairs = settings.planned && !wasChosen ? 1 : possiblePairs(a, b, heldOut);
  const pPicked =
    estimate && (pairs > 1 ? pairs * heavyTailedP(estimate, first, second) : twoSidedP(estimate));
  const standards = { alpha: settings.alpha, margin, pairs, pPicked, wasChosen };
  const verdict = "because" in found ? cantTell(found) : verdictOn(difference, estimate, standards);
  const isTest = verdict.answer !== "cant-tell";
  const scales = [a, b].map(({ run }) => oneScoreScale(run.whole.run));
  const digits = Math.max(digitsToTellApart([before, after]), ...scales.map((each) => each.digits));
  return {
    unit: "evaluation",
    verdict,
    interpretation: isTest ? "test" : "descriptive",
    a: describeSide(first, direction),
    b: describeSide(second, direction),
    on: heldOut === undefined ? "all" : "held-out",
    oneScore: { metric: scales[0]!.metric, digits },
    lowerIsBetter: direction === -1,
    difference,
    interval: estimate && tInterval(estimate),
    p: estimate && twoSidedP(estimate),
    roughInterval:
      estimate && wasChosen
        ? "It is for the logged scores, which include the luck of selection."
        : undefined,
    test: spread?.test,
    margin,
    simulated: [a, b].some(({ run }) => run.whole.run.simulated),
    cautions: isTest && estimate ? [FRESH_NOISE] : [],
  };
}

/** The id of a held-out evaluation that both agents had. */
function heldOutEvaluation(a: AgentSide, b: AgentSide): string | undefined {
  return splitsOf(a.run.whole.run)
    .map(wholeEvaluationId)
    .find((id) =>
      [a, b].every(({ run, agent }) => run.heldOut.has(id) && meritsIn(run, agent, id).length > 0),
    );
}

function evaluated(side: AgentSide, heldOut: string | undefined): Evaluated {
  const { run, agent, input } = side;
  const merits = meritsIn(run, agent, heldOut);
  if (merits.length > 0) return { side, merits };
  throw new InputError(input, `the agent ${quote(agent)} has no score.`, "Name one that worked.");
}

/** A given noise goes first, then the two agents' own repeats, and then those of their runs. */
function spreadOf(a: Evaluated, b: Evaluated, heldOut: string | undefined): Spread | Obstacle {
  const isGiven = a.side.run.whole.rules.noise !== undefined;
  const ofRepeats = isGiven ? undefined : welch(b.merits, a.merits);
  if (ofRepeats) return { ...ofRepeats, test: "welch" };
  const { noise: first, obstacle: ofFirst } = noiseIn(a.side.run, heldOut);
  const { noise: second, obstacle: ofSecond } = noiseIn(b.side.run, heldOut);
  if (!first || !second) {
    return heldOut === undefined || isGiven ? (ofFirst ?? ofSecond)! : HELD_OUT_NOISE_UNKNOWN;
  }
  return {
    standardError: Math.sqrt(first.sd ** 2 / a.merits.length + second.sd ** 2 / b.merits.length),
    df: Math.min(first.df ?? KNOWN_SD, second.df ?? KNOWN_SD),
    test: isGiven ? "given-noise" : "pooled-noise",
  };
}

function possiblePairs(a: AgentSide, b: AgentSide, heldOut: string | undefined): number {
  const ofA = scoredAgentsIn(a.run, heldOut);
  const ofB = scoredAgentsIn(b.run, heldOut);
  return a.run.whole.run === b.run.whole.run ? (ofA * (ofA - 1)) / 2 : ofA * ofB;
}

/** A search finds a scorer's flukes, so this two-sided p takes the heavy tails that the gain does. */
function heavyTailedP(estimate: TEstimate, a: Evaluated, b: Evaluated): number {
  const sd = estimate.standardError / Math.sqrt(1 / a.merits.length + 1 / b.merits.length);
  const tail = luckiestLeadTail(Math.abs(estimate.estimate) / sd, {
    rivals: 1,
    rivalScores: b.merits.length,
    controlScores: a.merits.length,
    df: estimate.df < KNOWN_SD ? estimate.df : undefined,
  });
  return Math.max(2 * tail, twoSidedP(estimate));
}

interface Standards {
  alpha: number;
  margin?: number;
  pairs: number;
  /** The p, allowing for the pairs that could have been picked. */
  pPicked?: number;
  wasChosen: boolean;
}

/** Bonferroni's bound holds however the pair was picked. Without an estimate, scores never vary. */
function verdictOn(
  difference: number,
  estimate: TEstimate | undefined,
  { alpha, margin, pairs, pPicked, wasChosen }: Standards,
): Verdict {
  const claim: Verdict = { answer: difference > 0 ? "yes" : "harm" };
  if (!estimate && difference !== 0) return claim;
  if (!estimate) return { answer: margin === undefined ? "no-evidence" : "ruled-out" };
  const p = twoSidedP(estimate);
  if (isSignificant(pPicked!, alpha)) return claim;
  if (wasChosen || isSignificant(p, alpha)) return cantTell(PICKING_COULD_EXPLAIN);
  const isRuledOut = margin !== undefined && pairs === 1 && tInterval(estimate)[1] < margin;
  return { answer: isRuledOut ? "ruled-out" : "no-evidence" };
}

function describeSide({ side, merits }: Evaluated, direction: 1 | -1): ScoredAgent {
  // Adding 0 turns −0 into 0.
  const score = direction * mean(merits) + 0;
  return { input: side.input, agent: side.name, score, evaluations: merits.length };
}
