// Directedness in one line, and what to do about it.
import type { CoreResults } from "../../engine/core-results.js";
import { wordsOf } from "../../model/system-words.js";
import type { DrawnInterval, NextStep } from "../../report/document.js";
import { fixed, interval, pStatement, ratio, scoreChangeAmong } from "../../report/number-text.js";
import { namerOf } from "../../report/paper/table-labels.js";
import type { Opening } from "../../report/view.js";
import {
  answerOf,
  answerOnlyTogether,
  drawnDifference,
  findingOver,
  remedySteps,
  renamed,
  resultsIn,
  verdictColumn,
  type Brief,
} from "../shared/findings.view.js";
import { headlined, type Headlined } from "../shared/headlined.js";
import { improvedBy } from "../shared/improvement.view.js";
import { qualified } from "../shared/target-answer.view.js";
import type { MinibatchComparison } from "./by-minibatches.js";
import type { Directedness, DirectednessEntry, DirectednessResult } from "./compute.js";
import { probeStep } from "./probe.view.js";
import { PROBE_PAGE } from "./screening-doubts.js";

export const DIRECTEDNESS_QUESTION = "Was the failure shown repaired more?";

/** The effect that a new run is sized for, unless the user gave a margin. */
const USUAL_POINTS = 5;
/** The least share of attempts that `power` takes. */
const LEAST_ELIGIBLE_RATE = 0.01;

const CHECK_SENSITIVITY: NextStep = {
  text:
    "To see whether the yes on directedness survives other choices of analysis, run " +
    '"directedness sensitivity" on the same input, with the same options for reading it.',
};

export function directednessOpening(entry: DirectednessEntry, results: CoreResults): Opening {
  const shown = renamed(headlined(entry, results), namerOf(results));
  const finding = findingOver(DIRECTEDNESS_QUESTION, shown, briefOf);
  const probe = probeStep(entry, results);
  const others = resultsIn(shown).filter(
    ({ verdict }) => !(probe && verdict?.remedy?.includes(PROBE_PAGE)),
  );
  const next = [probe, ...remedySteps("directedness", others)];
  if (shown.by === "all") next.push(stepAfter(entry.pooled, results));
  if (shown.by === "group") next.push(groupsStep(shown, entry.pooled));
  return {
    findings: [qualified(finding, entry, results)],
    next: next.filter((step) => step !== undefined),
    byRun: verdictColumn("Directedness", entry, shown),
  };
}

function briefOf(result: DirectednessResult): Brief {
  const byMinibatches = result.screening?.byMinibatches;
  const { scores } = result;
  const caution = (scores ?? result).heterogeneity?.differ ? " The runs may differ." : "";
  if (scores && !byMinibatches) {
    const { targetChange, otherChange, difference, p } = scores;
    const changes = [targetChange, otherChange, ...(scores.interval ?? [])];
    const print = scoreChangeAmong(changes);
    const label = `${print(difference)} ${interval(scores.interval, print)}`;
    return {
      sentence:
        `Its score ${improvedBy(targetChange, changes)}, and the other failures' ` +
        `${improvedBy(otherChange, changes)} (${pStatement(p)}).${caution}`,
      interval: drawnDifference(difference, scores.interval, label),
    };
  }
  const comparison = byMinibatches ?? result;
  const { repaired, targets, expected, p } = comparison;
  return {
    sentence: `${repaired} of ${targets}, where chance gives ${fixed(expected, 1)} (${pStatement(p)}).${caution}`,
    interval: drawnOdds(comparison),
  };
}

/** The interval that goes with the exact test. An infinite estimate has no place on an axis. */
function drawnOdds(
  comparison: DirectednessResult | MinibatchComparison,
): DrawnInterval | undefined {
  const { conditionalOddsRatio: estimate, oddsRatioInterval: ends } = comparison;
  if (estimate === undefined || estimate === null) return undefined;
  const label = `${ratio(estimate)} times the odds ${interval(ends, ratio)}`;
  return { estimate, low: ends[0], high: ends[1], reference: 1, scale: "log", label };
}

function stepAfter(result: Directedness, results: CoreResults): NextStep | undefined {
  if (result.reason !== undefined || !result.verdict) return undefined;
  const answer = answerOf(result);
  if (answer === "no-evidence") return marginStep(result) ?? sizingStep(result, results);
  const isChecked = results.analyses.some(({ kind }) => kind === "sensitivity");
  // A plan has made its choices, and counts leave none to make.
  const hasChoices = !results.provenance && results.pooled.attempts !== undefined;
  return answer === "yes" && hasChoices && !isChecked ? CHECK_SENSITIVITY : undefined;
}

function groupsStep(shown: Headlined<Directedness>, pooled: Directedness): NextStep | undefined {
  if (answerOnlyTogether(shown, pooled) === "yes") {
    return {
      text:
        "Directedness shows only with the groups together. To confirm it, plan that test, without " +
        '"by", before collecting new data.',
    };
  }
  if (!resultsIn(shown).some((result) => answerOf(result) === "no-evidence")) return undefined;
  return {
    text:
      "An effect of showing the failure could have been missed in a group with no evidence. To " +
      'see how large each group would need to be, run "directedness power".',
  };
}

/** Where the data already excludes the usual effect, more of it is no advice. */
function marginStep(result: DirectednessResult): NextStep | undefined {
  const { upperBound, equivalence, scores, interpretation, heterogeneity } = result;
  if (equivalence || scores || heterogeneity?.differ || interpretation !== "test") return undefined;
  if (!upperBound || upperBound.points >= USUAL_POINTS) return undefined;
  return {
    text:
      `Showing the failure adds at most ${fixed(Math.max(0, upperBound.points), 1)} points to its repair rate, on average and at 95% confidence. ` +
      "To have a verdict rule out an effect, give the smallest that would matter as --margin (margin in a plan).",
  };
}

/**
 * The command holds the run's rates and no path, so that it works wherever the report is read. It
 * sizes the exact test with one fresh target a revision, and so is offered for that design alone.
 */
function sizingStep(result: DirectednessResult, results: CoreResults): NextStep | undefined {
  const { scores, screening, sharedDraws, targets, eligible, expected, equivalence } = result;
  if (scores ?? screening ?? sharedDraws ?? targets !== eligible) return undefined;
  const points = equivalence?.margin ?? USUAL_POINTS;
  const baseRate = fixed(expected / targets, 3);
  const { attempts } = results.pooled;
  const eligibleRate = eligible / (attempts ?? eligible);
  const hasRoom = Number(baseRate) > 0 && Number(baseRate) + points / 100 < 1;
  if (!hasRoom || eligibleRate < LEAST_ELIGIBLE_RATE) return undefined;
  const flags = [`--base-rate ${baseRate}`, `--points ${points}`];
  if (eligibleRate < 1) flags.push(`--eligible-rate ${fixed(eligibleRate, 2)}`);
  if (results.options.alpha !== 0.05) flags.push(`--alpha ${results.options.alpha}`);
  const unit = attempts === undefined ? "testable revisions" : wordsOf(results.runs).attempt[1];
  return {
    text:
      `An effect of showing the failure could have been missed. See about how many ${unit} ` +
      `a new study would need to find one of ${points} points:`,
    command: `directedness power ${flags.join(" ")}`,
  };
}
