import type { CoreResults } from "../../engine/core-results.js";
import type { Exclusion } from "../../engine/eligibility.js";
import { wordsOf, type SystemWords } from "../../model/system-words.js";
import { count } from "../../model/text.js";
import { inWords, type MethodSteps } from "../../report/paper/method-step.js";
import { improvementText } from "../../report/paper/method-wording.js";
import { EXCLUSION_LABELS } from "../../report/sections/attempt-tables.js";
import { estimatesIn, holmStep, marginStep, selectionStep } from "../shared/method-steps.view.js";
import { allLackTargets } from "../shared/no-targets.view.js";
import type { DirectednessEntry } from "./compute.js";

export function directednessSteps(entry: DirectednessEntry, results: CoreResults): MethodSteps {
  if (allLackTargets(results)) return [];
  const { runs } = results;
  const estimates = estimatesIn(entry);
  if (estimates.length === 0) return ["Directedness could not be estimated from these data"];
  const words = wordsOf(runs);
  const [child, children] = words.child;
  const isScreened = estimates.some(({ screening }) => screening);
  return [
    {
      text: "Directedness asks whether the failure shown to the editor, its target, was repaired more often than the parent's other failures",
      cites: ["he2026"],
    },
    selectionStep(entry, results),
    `A revision was eligible if its ${child} was evaluated on its target and on at least one other failure that could have been drawn`,
    exclusionsOf(entry, words),
    estimates.some(({ screening }) => !screening) &&
      `The one-sided test is exact: it holds each ${child}'s repairs fixed, and takes its target to be a random draw from those failures`,
    isScreened &&
      `Where ${children} were screened, the null is conditioned on each ${child}'s having passed the screen`,
    runs.some(({ drawAssumed }) => drawAssumed) &&
      "Where a log does not state how targets were drawn, they were assumed to be drawn at random",
    estimates.some(({ sharedDraws }) => sharedDraws) &&
      "Children that shared one draw of a target counted as one unit",
    {
      text: "We give the Mantel–Haenszel odds ratio, with an exact conditional interval, and the Clopper–Pearson interval for the targets' rate of repair",
      cites: ["mantel1959", "clopper1934"],
    },
    estimates.some(({ scores }) => scores) && {
      text: `For graded scores, the verdict rests on the targets' change in score minus the other failures', tested by redrawing the targets; a change is ${improvementText(`the ${child}'s score`, "its parent's score", results)}`,
      draws: "randomization",
    },
    marginStep({ margin: estimates.find(({ equivalence }) => equivalence)?.equivalence?.margin }),
    holmStep(
      estimates,
      "the runs or groups that stand side by side; a pooled test is not adjusted",
    ),
    estimates.some(({ interpretation }) => interpretation === "descriptive") &&
      "Where the design does not support the test, its numbers are marked as descriptive",
  ];
}

function exclusionsOf(
  { pooled: { eligible, excluded } }: DirectednessEntry,
  words: SystemWords,
): string | false {
  const tally = Object.entries(excluded ?? {}) as [Exclusion, number][];
  const reasons = tally
    .filter(([, attempts]) => attempts > 0)
    .map(([reason, attempts]) => `${EXCLUSION_LABELS[reason]} (${attempts})`);
  const rest =
    reasons.length > 0
      ? `; the other ${words.attempt[1]} were left out for these reasons: ${inWords(reasons)}`
      : "";
  return eligible !== undefined && `That gave ${count(eligible, "revision")}${rest}`;
}
