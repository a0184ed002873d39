import { count, listOf } from "../../model/text.js";
import { pValue } from "../../report/number-text.js";
import { unanswered, unansweredView, type Presenter, type View } from "../../report/view.js";
import { haveOneScore } from "../shared/no-targets.view.js";
import type { Sensitivity, SensitivityEntry } from "./compute.js";
import { sensitivityTables } from "./sensitivity-tables.view.js";
import { curvePanel } from "./specification-curve.view.js";
import {
  changesPool,
  estimatesOf,
  POOL_CAVEAT,
  scaleOf,
  specificationName,
  type Estimates,
  type Scale,
} from "./specifications.view.js";

const VIABILITY_CAVEAT =
  "Keeping only viable children, those that work, is no test if their working depends on the target's outcome.";

const NO_TASKS =
  "It varies the test of directedness, which needs tasks, and here an agent has one score. To see " +
  "how the gain depends on the noise, run analyze with several values of --noise.";

export const sensitivityPresenter: Presenter<SensitivityEntry> = {
  title: "Sensitivity",
  question: "Does the result survive other choices of analysis?",
  view: (entry, results) =>
    haveOneScore(results) ? unansweredView(NO_TASKS) : sensitivityView(entry),
};

export function sensitivityView({ result }: SensitivityEntry): View {
  if (result.reason !== undefined) return unansweredView(result.reason);
  const estimates = estimatesOf(result.specifications);
  return {
    answer: sensitivityAnswer(result, estimates),
    headlines: 2,
    tables: sensitivityTables(result),
    panels: [curvePanel(result, estimates)],
  };
}

function sensitivityAnswer(result: Sensitivity, estimates: Estimates): string {
  const { specifications, interpretation, because } = result;
  const asGiven = specifications[0]!;
  if (estimates.length === 0) return unanswered(asGiven.pooled.reason!);

  const sentences = [rangesSentence(estimates, scaleOf(specifications))];
  const unestimated = specifications.length - estimates.length;
  if (unestimated > 0) {
    sentences.push(`${unestimated} more ${unestimated === 1 ? "gives" : "give"} no result.`);
  }
  if (interpretation === "descriptive") {
    sentences.push(`None is a test. ${because ?? "Targets were not drawn at random."}`);
  } else {
    sentences.push(agreementText(estimates));
  }
  if (estimates.length > 1) {
    sentences.push(
      "The specifications share their data, so they are not independent confirmations.",
    );
  }
  return sentences.join(" ");
}

function rangesSentence(estimates: Estimates, { measure, unit, print }: Scale): string {
  const excesses = estimates.map(({ estimate }) => estimate);
  const pValues = estimates.map(({ p }) => p);
  return (
    `Over ${count(estimates.length, "specification")}, the targets' ${measure} minus the other ` +
    `failures' ${rangeText(excesses, print)} ${unit}, and p ${rangeText(pValues, pValue)}.`
  );
}

function rangeText(values: readonly number[], print: (value: number) => string): string {
  const low = print(Math.min(...values));
  const high = print(Math.max(...values));
  return low === high ? `is ${low}` : `ranges from ${low} to ${high}`;
}

/** Whether the other specifications agree with the analysis as given on significance. */
function agreementText(estimates: Estimates): string {
  const asGiven = estimates.find(({ departures }) => departures.length === 0);
  if (!asGiven) return "The analysis as given has no result to compare with.";
  const { significant } = asGiven;
  const lead = `The analysis as given is ${significant ? "significant" : "not significant"}`;
  if (estimates.length === 1) return `${lead}, and there is no other to compare it with.`;
  const dissenters = estimates.filter((other) => other.significant !== significant);
  if (dissenters.length === 0) return `${lead}, and every other agrees.`;

  const names = dissenters.map((specification) => `[${specificationName(specification)}]`);
  const verb = dissenters.length === 1 ? "disagrees" : "disagree";
  const sentence = `${lead}, and ${dissenters.length} of the others ${verb} (${listOf(names, 3)}).`;
  const departures = dissenters.flatMap((specification) => specification.departures);
  const sentences = [sentence];
  if (departures.some(changesPool)) sentences.push(POOL_CAVEAT);
  if (departures.some(({ choice }) => choice === "children")) sentences.push(VIABILITY_CAVEAT);
  return sentences.join(" ");
}
