// Two agents that have one score each and no tasks. Only the noise of an evaluation can judge a lead.
import { splitsOf } from "../../engine/splits.js";
import { oneScoreScale, wholeEvaluationId } from "../../model/one-score.js";
import { InputError } from "../../model/problems.js";
import { digitsToTellApart, sameScore } from "../../model/scores.js";
import { quote } from "../../model/text.js";
import { mean } from "../../stats/libraries.js";
import { isSignificant } from "../../stats/power.js";
import { tInterval, twoSidedP, welch, type TEstimate } from "../../stats/t-test.js";
import { cantTell, type Obstacle, type Verdict } from "../shared/verdict.js";
import { howChosen } from "./agent-history.js";
import type { ScoreComparison, ScoredAgent } from "./comparison-result.js";
import type { ComparisonSettings } from "./request.js";
import { evaluationsOf, noiseOfRun } from "./run-noise.js";
import { scaleOf } from "./score-scale.js";
import type { AgentSide } from "./two-agents.js";

/** One side's evaluations on the split that is compared, signed so that higher is better. */
interface Evaluated {
  side: AgentSide;
  merits: number[];
}

/** The error of the difference, and where it comes from. */
interface Spread extends Omit<TEstimate, "estimate"> {
  test: NonNullable<ScoreComparison["test"]>;
}

const SCORE_AGAIN =
  "Evaluate both agents a few more times, and give those scores with the split test.";

const NOISE_UNKNOWN: Obstacle = {
  because: "One score an agent can't show how much of a difference is luck.",
  remedy: `Give the SD of one evaluation as --noise, or 0 if scores never vary. Or: ${SCORE_AGAIN}`,
};

const PICKING_COULD_EXPLAIN: Obstacle = {
  because:
    "These two are among many agents that were scored, and choosing by such scores could explain " +
    "the difference.",
  remedy: SCORE_AGAIN,
};

const NORMAL_NOISE =
  "The verdict is about this evaluation, and takes its noise to be normal, and fresh each time.";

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
  const spread = spreadOf(first, second);
  const estimate = spread?.standardError ? { ...spread, estimate: difference } : undefined;

  const wasChosen =
    heldOut === undefined &&
    [a, b].some(({ run, agent, asBest }) => howChosen(run.loop, agent, asBest) !== undefined);
  const pairs = settings.planned && !wasChosen ? 1 : possiblePairs(first, second, heldOut);
  const verdict = spread
    ? verdictOn(difference, estimate, { alpha: settings.alpha, margin, pairs, wasChosen })
    : cantTell(NOISE_UNKNOWN);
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
    cautions: isTest && estimate ? [NORMAL_NOISE] : [],
  };
}

/** The id of a held-out evaluation that both agents had. */
function heldOutEvaluation(a: AgentSide, b: AgentSide): string | undefined {
  return splitsOf(a.run.whole.run)
    .map(wholeEvaluationId)
    .find((id) =>
      [a, b].every(
        ({ run, agent }) => run.heldOut.has(id) && evaluationsOf(run.whole, agent, id).length > 0,
      ),
    );
}

function evaluated(side: AgentSide, heldOut: string | undefined): Evaluated {
  const { run, agent, input } = side;
  const merits = evaluationsOf(heldOut === undefined ? run.loop : run.whole, agent, heldOut);
  if (merits.length > 0) return { side, merits };
  throw new InputError(input, `the agent ${quote(agent)} has no score.`, "Name one that worked.");
}

/** A stated noise goes first, then the two agents' own repeats, and then those of their runs. */
function spreadOf(a: Evaluated, b: Evaluated): Spread | undefined {
  const [first, second] = [a, b].map(({ side }) => noiseOfRun(side.run.loop));
  const ofRepeats = first?.isStated ? undefined : welch(b.merits, a.merits);
  if (ofRepeats) return { ...ofRepeats, test: "welch" };
  if (!first || !second) return undefined;
  return {
    standardError: Math.sqrt(first.sd ** 2 / a.merits.length + second.sd ** 2 / b.merits.length),
    df: Math.min(first.df, second.df),
    test: first.isStated ? "stated-noise" : "pooled-noise",
  };
}

/** Infinite where a log doesn't say how many agents it lost. */
function possiblePairs(a: Evaluated, b: Evaluated, heldOut: string | undefined): number {
  const [ofA, ofB] = [a, b].map(({ side }) => {
    const { whole, loop } = side.run;
    const { agents, lostAttempts = 0, attemptsUnknown } = whole.run;
    const subject = heldOut === undefined ? loop : whole;
    const scored = [...agents.keys()].filter(
      (id) => evaluationsOf(subject, id, heldOut).length > 0,
    );
    if (heldOut !== undefined) return scored.length;
    return attemptsUnknown ? Infinity : scored.length + lostAttempts;
  });
  const isOnePool = a.side.run.whole.run === b.side.run.whole.run;
  return isOnePool ? (ofA! * (ofA! - 1)) / 2 : ofA! * ofB!;
}

interface Standards {
  alpha: number;
  margin?: number;
  pairs: number;
  wasChosen: boolean;
}

/** Bonferroni's bound holds however the pair was picked. Without an estimate, scores never vary. */
function verdictOn(
  difference: number,
  estimate: TEstimate | undefined,
  { alpha, margin, pairs, wasChosen }: Standards,
): Verdict {
  const claim: Verdict = { answer: difference > 0 ? "yes" : "harm" };
  if (!estimate && difference !== 0) return claim;
  if (!estimate) return { answer: margin === undefined ? "no-evidence" : "ruled-out" };
  const p = twoSidedP(estimate);
  if (pairs < Infinity && isSignificant(p, alpha / pairs)) return claim;
  if (wasChosen || isSignificant(p, alpha)) return cantTell(PICKING_COULD_EXPLAIN);
  const isRuledOut = margin !== undefined && pairs === 1 && tInterval(estimate)[1] < margin;
  return { answer: isRuledOut ? "ruled-out" : "no-evidence" };
}

function describeSide({ side, merits }: Evaluated, direction: 1 | -1): ScoredAgent {
  // Adding 0 turns −0 into 0.
  const score = direction * mean(merits) + 0;
  return { input: side.input, agent: side.name, score, evaluations: merits.length };
}
