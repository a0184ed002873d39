import type { ClassifiedRun } from "../../engine/attempts.js";
import { sumBy } from "../../model/collections.js";
import type { ScreeningFacts } from "../../model/counts.js";
import type { Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";

/** Whether the test that conditions on acceptance is exact for these runs. */
export interface Screening {
  exact: boolean;
  /** Why it is only approximate. */
  doubts: string[];
  /** Absent for counts that don't hold them. */
  facts?: ScreeningFacts;
}

/** Undefined where no run was screened. */
export function assessScreening(runs: readonly ClassifiedRun[], warn: Warn): Screening | undefined {
  const factsByRun = runs.filter((run) => run.draw === "screened").map((run) => run.screening);
  if (factsByRun.length === 0) return undefined;
  let facts: ScreeningFacts | undefined;
  let doubts = ["the counts don't say whether scores were repeatable"];
  if (factsByRun.every((runFacts) => runFacts !== undefined)) {
    facts = poolFacts(factsByRun);
    doubts = doubtsOf(facts, factsByRun);
  }
  if (doubts.length > 0) warnOfDoubts(doubts, facts, warn);
  return { exact: doubts.length === 0, doubts, facts };
}

function poolFacts(factsByRun: readonly ScreeningFacts[]): ScreeningFacts {
  const total = (key: Exclude<keyof ScreeningFacts, "sameTasks">): number =>
    sumBy(factsByRun, (facts) => facts[key]);
  return {
    sameTasks: factsByRun.every((facts) => facts.sameTasks),
    graded: total("graded"),
    rescored: total("rescored"),
    disagreed: total("disagreed"),
    rejectedBetter: total("rejectedBetter"),
    allTargets: total("allTargets"),
    allRepaired: total("allRepaired"),
  };
}

function doubtsOf(pooled: ScreeningFacts, factsByRun: readonly ScreeningFacts[]): string[] {
  const { sameTasks, graded, rescored, disagreed, rejectedBetter } = pooled;
  const doubts: string[] = [];
  if (!sameTasks) {
    doubts.push(
      "the tasks shown are not those evaluated, so it assumes that both sets are random samples " +
        "of one population",
    );
  }
  if (graded > 0) doubts.push("some scores are graded, not pass or fail");
  if (disagreed > 0) {
    doubts.push(
      `an agent's score changed on ${disagreed} of ${count(rescored, "task")} that it ran again`,
    );
  }
  if (factsByRun.some((facts) => facts.rescored === 0)) {
    doubts.push("no agent ran a task twice, so nothing shows that scores are repeatable");
  }
  if (rejectedBetter > 0) {
    doubts.push(
      `${count(rejectedBetter, "rejected proposal")} repaired more of the tasks shown than it broke`,
    );
  }
  return doubts;
}

function warnOfDoubts(
  doubts: readonly string[],
  facts: ScreeningFacts | undefined,
  warn: Warn,
): void {
  let message =
    `The test that allows for screening is only approximate here, because ${doubts.join("; ")}. ` +
    "A small p is only suggestive. Evaluating the rejected children in full would settle it.";
  if (facts?.sameTasks && facts.disagreed > 0) {
    message += " Under noise, --parent-scores minibatches rejects a blind editor less often.";
  }
  warn("screening-approximate", message);
}
