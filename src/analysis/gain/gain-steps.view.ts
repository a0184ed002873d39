import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { improvementText } from "../../report/paper/method-wording.js";
import { holmStep, marginStep } from "../shared/method-steps.view.js";
import type { GainEntry } from "./compute.js";

export function gainSteps(entry: GainEntry, results: CoreResults): MethodSteps {
  const gains = entry.runs.map(({ result }) => result);
  const tests = new Set(gains.map(({ heldOut }) => heldOut?.test));
  const isModelled = gains.some(({ estimate, oneScore }) => estimate !== undefined && !oneScore);
  const noises = gains.flatMap(({ oneScore }) => oneScore?.noise ?? []);
  if (gains.every(({ observed }) => observed === undefined)) {
    return ["The gain of the best agent could not be estimated from these data"];
  }
  return [
    `The gain is ${improvementText("the best agent's score", "the seed's score", results)}, in each run`,
    isModelled && {
      text: "Since the best was chosen for its score, we give the posterior mean and interval of its gain under a model of the whole lineage, with heavy-tailed effects of edits and partly inherited luck, fitted by Gibbs sampling",
      draws: "simulation",
    },
    noises.some(({ from }) => from === "given") &&
      "The standard deviation of one evaluation was taken as given",
    noises.some(({ from }) => from === "repeats") &&
      "The variance of one evaluation was pooled over the programs that were scored more than once",
    noises.some(({ sd }) => sd > 0) &&
      "With one score an agent, the interval and the test hold for all attempts at once, for independent noise that follows Student's t on 5 degrees of freedom, and they concern scoring again on the same benchmark",
    gains.some(({ oneScore, agents }) => oneScore && agents[0]!.chance !== undefined) && {
      text: "The estimate is a posterior mean under a model of the whole lineage, with heavy-tailed effects of edits, fitted by Gibbs sampling",
      draws: "simulation",
    },
    gains.some(({ oneScore }) => oneScore?.errsLow) &&
      "Where the log lacks some attempts' scores, the estimate is the lead less the median luck of the luckiest attempt",
    gains.some(({ heldOut }) => heldOut?.noise) &&
      "Where both have one held-out score, their difference was set against the noise on that split",
    tests.has("mcnemar") && {
      text: "Where both were scored on held-out tasks, their passes there were compared by McNemar's exact test",
      cites: ["mcnemar1947"],
    },
    tests.has("paired-t") &&
      "Where both have graded scores on held-out tasks, those were compared by the paired t-test",
    gains.some(({ basis }) => basis === "held-out") &&
      "The verdict then rests on the held-out comparison",
    gains.some(({ heldOut }) => heldOut) && marginStep(entry),
    holmStep(gains, "the runs"),
  ];
}
