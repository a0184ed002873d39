// The gain in one line, and what to do about it.
import type { CoreResults } from "../../engine/core-results.js";
import { PLAIN_WORDS, wordsOf, type SystemWords } from "../../model/system-words.js";
import { count, listOf } from "../../model/text.js";
import type { NextStep } from "../../report/document.js";
import { capital } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Finding, Opening, RunColumn } from "../../report/view.js";
import type { Interval } from "../../stats/conventions.js";
import {
  answerOf,
  drawnDifference,
  findingOver,
  obstacleOf,
  remedySteps,
  renamed,
  resultsIn,
  verdictColumn,
  type Brief,
} from "../shared/findings.view.js";
import { headlined, type Part } from "../shared/headlined.js";
import { betterBy, rowWithSignNote } from "../shared/improvement.view.js";
import type { GainEntry } from "./compute.js";
import { rivalOf } from "./gain-answer.view.js";
import { NOTHING_WORKED, type Gain, type GainEstimate } from "./gain-result.js";
import { agentText, expectedGain, gainText, unitOf } from "./gain-text.view.js";
import { SCORE_FRESH } from "./model-limits.js";
import {
  assumesAttempts,
  oneScoreBrief,
  oneScoreDoubt,
  oneScoreStep,
} from "./one-score-gain.view.js";

export const GAIN_QUESTION = "Is the best better than the seed?";

export function gainOpening(entry: GainEntry, results: CoreResults): Opening {
  const shown = renamed(headlined(entry, results), namerOf(results));
  const rescoring = rescoreStep(shown.parts, results);
  // Held-out scores answer every doubt about the model, so they need no other remedy beside them.
  const toRemedy = resultsIn(shown).filter(
    ({ basis, verdict, oneScore }) =>
      oneScore || !(rescoring && (basis === "model" || verdict?.remedy === SCORE_FRESH)),
  );
  const steps = [
    rescoring,
    shown.by === "all" ? choiceStep(entry.pooled, results) : harmStep(shown.parts),
  ];
  steps.push(nothingWorkedStep(entry, results));
  const finding = findingOver(GAIN_QUESTION, shown, briefOf, (gain) =>
    whyNot(gain, wordsOf(results.runs)),
  );
  const row = withAssumption(finding, shown.parts);
  const isSigned = resultsIn(shown).some(({ passFail }) => passFail);
  return {
    findings: [isSigned ? rowWithSignNote(row, results) : row],
    next: [...steps.filter((step) => step !== undefined), ...remedySteps("the gain", toRemedy)],
    byRun: [...verdictColumn("Gain", entry, shown), expectedColumn(entry)],
  };
}

function withAssumption(row: Finding, parts: readonly Part<Gain>[]): Finding {
  const assumed = parts.flatMap(({ label, result }) => {
    if (result.reason !== undefined || !assumesAttempts(result)) return [];
    const attempts = count(result.oneScore!.attempts, "attempt");
    return parts.length > 1 ? `${attempts} in ${label}` : attempts;
  });
  if (assumed.length === 0) return row;
  const assumption = `This assumes ${listOf(assumed)}, as the losers may not have been logged.`;
  return { ...row, sentence: `${row.sentence} ${assumption}` };
}

function whyNot(gain: Gain, words: SystemWords): string {
  if (gain.reason === NOTHING_WORKED && words.working !== PLAIN_WORDS.working) {
    return `No ${words.child[0]} was ${words.working}, not even the seed.`;
  }
  return gain.reason === undefined && gain.oneScore ? oneScoreDoubt(gain) : obstacleOf(gain);
}

function briefOf(gain: GainEstimate): Brief {
  const brief = briefOfBest(gain);
  const rival = rivalOf(gain);
  if (!rival) return brief;
  return { ...brief, sentence: `${brief.sentence} Another agent, ${rival.agent}, scored better.` };
}

function briefOfBest(gain: GainEstimate): Brief {
  const expected = expectedGain(gain);
  if (!expected) return { sentence: "The seed is still the run's best." };
  if (gain.oneScore) return oneScoreBrief(gain);
  const print = (value: number, ends?: Interval): string =>
    gain.passFail ? gainText(value, ends, unitOf(gain)) : betterBy(value, ends);
  const label = print(expected.estimate, expected.interval);
  const logged = `${capital(print(gain.observed))} as logged`;
  const upper = gain.shown ? ", or less if it memorised the tasks that the editor saw" : "";
  return {
    sentence: gain.heldOut
      ? `${logged}; ${label} on ${count(gain.heldOut.tasks, "held-out task")}.`
      : `${logged}; expect ${gain.passFail ? "" : "it to do "}${label} on fresh tasks${upper}.`,
    interval: drawnDifference(expected.estimate, expected.interval, label),
  };
}

function expectedColumn({ runs }: GainEntry): RunColumn {
  const cells = runs.map(({ result }) => {
    if (result.reason !== undefined || result.verdict.answer === "cant-tell") return undefined;
    const expected = expectedGain(result);
    return expected && gainText(expected.estimate, undefined, unitOf(result));
  });
  return { header: "Expected gain", cells };
}

function heldOutOption({ provenance }: CoreResults): string {
  return provenance ? "as heldOutScores in the plan" : "with --held-out";
}

/** A model's verdict is worth checking on fresh tasks, unless the log has a cheaper remedy. */
function rescoreStep(parts: readonly Part<Gain>[], results: CoreResults): NextStep | undefined {
  const modelled = parts.filter(
    ({ result: { basis, best, seed, verdict, oneScore } }) =>
      !oneScore &&
      basis === "model" &&
      best !== seed &&
      (verdict.remedy ?? SCORE_FRESH) === SCORE_FRESH,
  );
  if (modelled.length === 0) return undefined;
  const how = `on tasks that the loop never used, and give those scores ${heldOutOption(results)}.`;
  if (parts.length > 1)
    return { text: `To check the gains, score each run's seed and best ${how}` };
  const { rescore, seed, best, verdict } = modelled[0]!.result;
  const names = (rescore ?? [seed!, best!]).map((agent) => agentText(agent, seed!));
  const agents = new Intl.ListFormat("en-GB").format(names);
  const aim = verdict!.answer === "yes" ? "confirm" : "settle";
  return { text: `To ${aim} the gain, score ${agents} ${how}` };
}

function nothingWorkedStep({ runs }: GainEntry, results: CoreResults): NextStep | undefined {
  const failed = runs.filter(({ result }) => result.reason === NOTHING_WORKED);
  if (failed.length === 0) return undefined;
  const names = failed.map(({ run }) => run).map(namerOf(results));
  const where = runs.length > 1 ? ` in ${listOf(names)}` : "";
  return {
    text: `Read the evaluator's errors for the seed${where}. Mend the seed or the evaluator until the seed works, and run the loop again.`,
  };
}

function harmStep(parts: readonly Part<Gain>[]): NextStep | undefined {
  const harmed = parts.filter(({ result }) => answerOf(result) === "harm");
  if (harmed.length === 0) return undefined;
  const runs = listOf(harmed.map(({ label }) => label!));
  return { text: `Keep the seed in ${runs}: there the best is worse than it.` };
}

/** What to use, where nothing is left to measure. */
function choiceStep(gain: Gain, results: CoreResults): NextStep | undefined {
  if (gain.reason !== undefined) return undefined;
  const { seed, best, basis, verdict } = gain;
  const rival = rivalOf(gain);
  if (rival && !gain.oneScore) return compareStep(rival.agent, rival.hasHeldOut);
  if (best === seed && rival) return undefined;
  if (best === seed) return { text: `Keep the seed, ${seed}: the run found nothing better.` };
  if (gain.oneScore) return oneScoreStep(gain, heldOutOption(results));
  if (basis !== "held-out") return undefined;
  switch (verdict.answer) {
    case "yes":
      return { text: `Use ${best}: it beat the seed on tasks that the loop never used.` };
    case "harm":
      return { text: `Keep the seed, ${seed}: it beat ${best} on tasks that the loop never used.` };
    case "no-evidence":
      return {
        text: `To find a smaller gain, score ${agentText(seed, seed)} and ${best} on more held-out tasks.`,
      };
    default:
      return undefined;
  }
}

/** `compare` takes no --held-out, but reads such scores from the run's tables. */
function compareStep(agent: string, hasHeldOut: boolean): NextStep {
  const command = `directedness compare 'RUN#seed' 'RUN#${agent}'`;
  const run = hasHeldOut
    ? 'the folder that "directedness export" writes of the run and its held-out scores'
    : "the run's path";
  return {
    text: `To test ${agent} against the seed, run "${command}" with the same options for reading scores. RUN is ${run}.`,
  };
}
