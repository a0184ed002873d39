// The gain in words, where an agent has one score and no tasks.
import { count } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import { capital, pStatement, scoreText } from "../../report/number-text.js";
import { drawnDifference, obstacleOf, type Brief } from "../shared/findings.view.js";
import { noiseText } from "../shared/evaluation-noise.view.js";
import { betterBy } from "../shared/improvement.view.js";
import type { GainEstimate } from "./gain-result.js";
import { agentText, expectedGain, gainText, IN_SCORE } from "./gain-text.view.js";

export const ONE_SCORE_METHODS =
  "The best agent was chosen for its score, so noise inflates its lead over the seed. With one " +
  "score an agent, the noise is given, or comes from repeats. The interval and the verdict allow " +
  "for the luckiest of all the attempts, with heavy-tailed noise that is independent between " +
  "evaluations. They are about scoring again in the same way, and can't see overfitting to the " +
  "benchmark. This method is the tool's own.";

const LIMIT_OF_SCOPE =
  "This is about scoring again on the same benchmark. It can't show whether the loop overfitted " +
  "that benchmark, or whether the gain carries over to other problems.";

/** With one score an agent, held-out scores may be of other problems, or of the loop's own benchmark again. */
const UNUSED = "evaluations that played no part in choosing it";

/** The sentences between the verdict and the cost. */
export function oneScoreFindings(gain: GainEstimate): (string | undefined)[] {
  const { seed, best, seedScore, bestScore, observed, oneScore, basis, verdict } = gain;
  const { metric, noise } = oneScore!;
  const scoring = metric === undefined ? "" : ` in ${metric}`;
  const print = scoresApart(seedScore, bestScore);
  if (best === seed)
    return [`The seed, ${seed}, is the run's best, with ${print(seedScore)}${scoring}.`];
  const logged =
    `The best, ${best}, scores ${print(bestScore)}${scoring} against the seed's ` +
    `${print(seedScore)}: a gain of ${IN_SCORE.change(observed)} as logged.`;
  if (oneScore!.sameCode) return [logged, SAME_CODE];
  if (basis === "held-out") return [logged, heldOutText(gain)];
  const hasEstimate = noise && gain.estimate !== undefined;
  return [
    logged,
    hasEstimate ? `${noiseText(noise)} ${expectedText(gain)}` : noiseLimitText(gain),
    heldOutText(gain),
    verdict.answer === "yes" || !noise ? LIMIT_OF_SCOPE : undefined,
  ];
}

const SAME_CODE = "It has the seed's own code, so any lead is noise.";

/** Prints two scores with the digits that their difference has. */
function scoresApart(a: number, b: number): (score: number) => string {
  const decimals = /\.(\d+)$/.exec(scoreText(Math.abs(a - b)))?.[1]!.length ?? 0;
  return (score) => {
    const text = scoreText(score);
    const isCoarser = !text.includes("e") && (text.split(".")[1]?.length ?? 0) < decimals;
    return isCoarser ? score.toFixed(decimals) : text;
  };
}

function attemptsText({ oneScore }: GainEstimate): string {
  const attempts = count(oneScore!.attempts, "attempt");
  return oneScore!.attemptsAssumed ? `an assumed ${attempts}` : attempts;
}

function expectedText(gain: GainEstimate): string {
  const { estimate, interval, oneScore } = gain;
  if (oneScore!.noise!.sd === 0) return "So the logged gain is exact.";
  const figures = gainText(estimate!, interval, IN_SCORE);
  const errsLow = oneScore!.errsLow
    ? " The log lacks the scores of some attempts, so the estimate takes them all for close rivals, and errs low."
    : "";
  return `If both were scored again, expect ${figures}, which allows for the luckiest of ${attemptsText(gain)}.${errsLow}`;
}

function noiseLimitText(gain: GainEstimate): string | undefined {
  const { noiseLimit } = gain.oneScore!;
  if (noiseLimit === undefined) return undefined;
  return `Over ${attemptsText(gain)}, the lead stands if the SD of one evaluation is under ${scoreText(noiseLimit)}.`;
}

function heldOutText({ heldOut }: GainEstimate): string | undefined {
  if (!heldOut) return undefined;
  const { split, before, after, difference, interval, noise, p } = heldOut;
  const print = scoresApart(before, after);
  const figures =
    `In ${UNUSED} (the split "${split}"), it scores ${print(after)} against ${print(before)}: ` +
    `a gain of ${gainText(difference, noise?.sd ? interval : undefined, IN_SCORE)}`;
  if (!noise) return `${figures}. That split's own noise is unknown, so this is not tested.`;
  return (
    `${figures}${noise.sd > 0 ? `, ${pStatement(p!)}` : ""}. That is the answer. ${noiseText(noise)} ` +
    "It is about scoring again in that way, and doesn't allow for which problems were used. If they " +
    "were the loop's own, it can't show whether the loop overfitted them."
  );
}

export function oneScoreBrief(gain: GainEstimate): Brief {
  const { estimate, interval } = expectedGain(gain)!;
  const logged = loggedBrief(gain);
  if (gain.oneScore!.sameCode) return { sentence: `${logged}. ${SAME_CODE}${heldOutBrief(gain)}` };
  const isExact = interval![0] === interval![1];
  const label = betterBy(estimate, isExact ? undefined : interval);
  const drawn = drawnDifference(estimate, interval, label);
  if (gain.basis === "held-out") {
    const sentence = `${capital(label)} in ${UNUSED}; ${betterBy(gain.observed)} as logged.`;
    return { sentence, interval: drawn };
  }
  const sentence = isExact
    ? `${logged}, which is exact on this benchmark, as scores don't vary.`
    : `${logged}; expect it to do ${label} if scored again on this benchmark.`;
  return { sentence: sentence + heldOutBrief(gain), interval: drawn };
}

function loggedBrief({ observed }: GainEstimate): string {
  return `${capital(betterBy(observed))} as logged`;
}

/** Held-out scores are the fairest that the log has, even where they can't be tested. */
function heldOutBrief({ heldOut }: GainEstimate): string {
  if (!heldOut) return "";
  const { before, after, difference } = heldOut;
  const print = scoresApart(before, after);
  const scores = `the best scores ${print(after)} and the seed ${print(before)}`;
  return ` It does ${betterBy(difference)} in ${UNUSED}: ${scores}.`;
}

/** Without a verdict, the row still gives the logged gain, and the noise that it could bear. */
export function oneScoreDoubt(gain: GainEstimate): string {
  const { noise, noiseLimit } = gain.oneScore!;
  const logged = loggedBrief(gain);
  const doubt =
    noise || noiseLimit === undefined
      ? obstacleOf(gain)
      : `It stands if one evaluation's SD is under ${scoreText(noiseLimit)}, which the log doesn't show.`;
  return `${logged}. ${doubt}${heldOutBrief(gain)}`;
}

/** Whether what the row says depends on a number of attempts that the log doesn't give. */
export function assumesAttempts({ oneScore, basis, best, seed }: GainEstimate): boolean {
  if (!oneScore?.attemptsAssumed || oneScore.sameCode) return false;
  const hasLuck = oneScore.noise ? oneScore.noise.sd > 0 : oneScore.noiseLimit !== undefined;
  return hasLuck && basis === "model" && best !== seed;
}

/** A Can't tell has a remedy of its own. `option` says how held-out scores are given. */
export function oneScoreStep(gain: GainEstimate, option: string): NextStep | undefined {
  const { seed, best, verdict, oneScore } = gain;
  if (verdict.answer === "cant-tell") return undefined;
  const isHeldOut = gain.basis === "held-out";
  const both = `${agentText(seed, seed)} and ${best}`;
  const elsewhere = "on data or problems that the loop never used";
  if (verdict.answer === "yes") {
    return {
      text: isHeldOut
        ? `Use ${best}: it beat the seed in ${UNUSED}. ` +
          `If those were on the loop's own benchmark, first rule out overfitting: score both ${elsewhere}.`
        : `To rule out overfitting, score ${both} ${elsewhere}.`,
    };
  }
  const keep = `Keep ${agentText(seed, seed)}: ${best} is`;
  if (verdict.answer === "ruled-out") return { text: `${keep} not better by the margin.` };
  const { noise } = isHeldOut ? gain.heldOut! : oneScore!;
  if (verdict.answer === "harm" || oneScore!.sameCode || noise?.sd === 0) {
    return { text: `${keep} no better.` };
  }
  const table = `${option}, in a table with the columns agent, repeat and score.`;
  return {
    text: isHeldOut
      ? `${keep} not shown to be better. To halve the interval, evaluate both four times as often, and give all their held-out scores ${table}`
      : `To settle the gain, evaluate ${both} about ten more times each, and give only those new scores ${table}`,
  };
}
