import type { ClassifiedRun } from "../../engine/attempts.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import type { ScreeningFacts } from "../../model/counts.js";
import { count } from "../../model/text.js";
import type { Obstacle } from "../shared/verdict.js";

/** Whether the test that conditions on acceptance is exact for these runs. */
export interface Screening {
  exact: boolean;
  /** Why it is only approximate. */
  doubts: string[];
  /** Absent for counts that don't hold them. */
  facts?: ScreeningFacts;
}

/** Where the test is not exact, the verdict comes from `verdictP` or, without it, there is none. */
export interface ScreenedReading {
  screening: Screening;
  obstacle?: Obstacle;
  /** The p of the comparison by minibatches. */
  verdictP?: number;
}

/** Undefined where no run is judged by minibatches. */
export function assessScreening(
  runs: readonly ClassifiedRun[],
  _scope: Scope,
): ScreenedReading | undefined {
  const factsByRun = runs.filter((run) => run.draw === "screened").map((run) => run.screening);
  if (factsByRun.length === 0) return undefined;
  let facts: ScreeningFacts | undefined;
  let doubts = ["the counts don't say whether scores were repeatable"];
  if (factsByRun.every((runFacts) => runFacts !== undefined)) {
    facts = poolFacts(factsByRun);
    doubts = doubtsOf(facts, factsByRun);
  }
  const screening = { exact: doubts.length === 0, doubts, facts };
  if (screening.exact) return { screening };
  const because = `The test that allows for screening doesn't hold, because ${doubts.join("; ")}.`;
  return { screening, obstacle: { because, remedy: "Run the loop again with the probe." } };
}

/** Why screened runs have no eligible revision. Undefined where the screen is not the reason. */
export function whyNoneIsScreenedIn(runs: readonly ClassifiedRun[]): string | undefined {
  const screens = runs.flatMap((run) => run.screen ?? []);
  const proposals = sumBy(screens, (screen) => screen.proposals);
  if (proposals === 0 || screens.some((screen) => screen.evaluated > 0)) return undefined;
  return `All ${count(proposals, "proposal")} were rejected.`;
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
