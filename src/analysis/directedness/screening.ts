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

export function assessScreening(
  all: readonly (ScreeningFacts | undefined)[],
  warn: Warn,
): Screening {
  const facts = all.every((own) => own !== undefined) ? total(all) : undefined;
  const doubts = facts
    ? doubtsOf(facts, all as ScreeningFacts[])
    : ["the counts don't say whether scores were repeatable"];
  if (doubts.length > 0) {
    warn(
      "screening-approximate",
      `The test that allows for screening is only approximate here, because ${doubts.join("; ")}. ` +
        "A small p is only suggestive. Evaluating the rejected children in full would settle it." +
        (facts?.sameTasks && facts.disagreed > 0
          ? " Under noise, --parent-scores minibatches rejects a blind editor less often."
          : ""),
    );
  }
  return { exact: doubts.length === 0, doubts, facts };
}

function total(all: readonly ScreeningFacts[]): ScreeningFacts {
  const sum = (key: keyof ScreeningFacts): number => sumBy(all, (own) => Number(own[key]));
  return {
    sameTasks: all.every((own) => own.sameTasks),
    graded: sum("graded"),
    rescored: sum("rescored"),
    disagreed: sum("disagreed"),
    rejectedBetter: sum("rejectedBetter"),
    allTargets: sum("allTargets"),
    allRepaired: sum("allRepaired"),
  };
}

function doubtsOf(facts: ScreeningFacts, all: readonly ScreeningFacts[]): string[] {
  const { sameTasks, graded, rescored, disagreed, rejectedBetter } = facts;
  return [
    !sameTasks &&
      "the tasks shown are not those evaluated, so it assumes that both sets are random samples of one population",
    graded > 0 && "some scores are graded, not pass or fail",
    disagreed > 0 &&
      `an agent's score changed on ${disagreed} of ${count(rescored, "task")} that it ran again`,
    all.some((own) => own.rescored === 0) &&
      "no agent ran a task twice, so nothing shows that scores are repeatable",
    rejectedBetter > 0 &&
      `${count(rejectedBetter, "rejected proposal")} repaired more of the tasks shown than it broke`,
  ].filter((doubt) => doubt !== false);
}
