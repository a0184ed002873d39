import type { CoreResults } from "../../engine/core-results.js";
import { wordsOf, workingChild } from "../../model/system-words.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { improvementText } from "../../report/paper/method-wording.js";
import { estimatesIn, holmStep, marginStep, selectionStep } from "../shared/method-steps.view.js";
import type { NetChangeEntry } from "./compute.js";

export function netChangeSteps(entry: NetChangeEntry, results: CoreResults): MethodSteps {
  const { options } = results;
  const estimates = estimatesIn(entry);
  if (estimates.length === 0) return ["Net change could not be estimated from these data"];
  const words = wordsOf(results.runs);
  const [child, children] = words.child;
  const change = improvementText(
    `each ${workingChild(words)[0]}'s score`,
    "its parent's score",
    results,
  );
  const withTasks = estimates.filter(({ oneScore }) => !oneScore);
  const lone = withTasks.filter(({ revisions }) => revisions === 1);
  return [
    `Net change is ${change}${withTasks.length > 0 ? ", on the tasks that both were evaluated on" : ""}, averaged over ${children}`,
    selectionStep(entry, results),
    withTasks.length < estimates.length &&
      `With one score an agent, its two-sided t-test adds the noise that ${children} of one parent share`,
    estimates.some(({ scores }) => scores?.parentLuck) &&
      "Its upper limit is raised by the luck that parents chosen for their scores may have had",
    withTasks.some(({ revisions }) => revisions > 1) && {
      text: `Its two-sided test uses a variance that is clustered both by ${child} and by task`,
      cites: ["cameron2011"],
    },
    lone.some(({ scores }) => !scores) && {
      text: `A single ${child}'s passes were compared with its parent's by McNemar's exact test`,
      cites: ["mcnemar1947"],
    },
    lone.some(({ scores }) => scores) &&
      `A single ${child}'s graded scores were compared with its parent's by the paired t-test`,
    options.bootstrap === "none"
      ? "The interval is that of the test"
      : { text: `The interval resamples ${children}, and decides no verdict`, draws: "bootstrap" },
    estimates.some(({ screened }) => screened) &&
      `The ${children} that were rejected without an evaluation are not included`,
    estimates.some(({ basis }) => basis) &&
      "Where selection biases that mean, the verdict rests on a comparison that is less affected by it",
    marginStep(entry),
    holmStep(estimates, "the runs or groups that stand side by side"),
  ];
}
