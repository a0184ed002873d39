// What a verdict on directedness may rest on, where the editor was shown minibatches.
import { isEligible, type ClassifiedRun } from "../../engine/attempts.js";
import type { Scope } from "../../engine/scope.js";
import { sumBy } from "../../model/collections.js";
import {
  showsRepeatable,
  tableByMinibatches,
  type RevisionCounts,
  type ScreeningFacts,
} from "../../model/counts.js";
import type { Obstacle } from "../shared/verdict.js";
import { compareByMinibatches, type MinibatchComparison } from "./by-minibatches.js";
import { doubtsOf, UNLIKE_RUNS } from "./screening-doubts.js";

/** Whether the test is exact, for runs whose targets are the failures in a minibatch. */
export interface Screening {
  exact: boolean;
  /** Why it is not. */
  doubts: string[];
  /** Absent for counts that don't hold them. */
  facts?: ScreeningFacts;
  /** True where every child was evaluated in full. There is then no screen to allow for. */
  allEvaluated?: boolean;
  /** Where noise is the only doubt. The verdict comes from this. */
  byMinibatches?: MinibatchComparison;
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
  { options }: Scope,
): ScreenedReading | undefined {
  // A run without an eligible revision adds nothing to the test, and so casts no doubt on it.
  const contributing = runs.filter((run) => run.attempts.some(isEligible));
  const judged = contributing.filter(isJudgedByMinibatches);
  if (judged.length === 0) return undefined;
  const doubts = doubtsOf(judged.map((run) => run.screening));
  if (judged.length < contributing.length) doubts.push(UNLIKE_RUNS);
  const screening: Screening = {
    exact: doubts.length === 0,
    doubts: doubts.map(({ clause }) => clause),
    facts: poolFacts(runs.filter(isJudgedByMinibatches).map((run) => run.screening)),
  };
  if (judged.every((run) => run.draw !== "screened")) screening.allEvaluated = true;
  if (screening.exact) return { screening };

  const grave = doubts.find((doubt) => !doubt.onlyNoise);
  if (grave) return { screening, obstacle: grave.obstacle };
  const byMinibatches = compareByMinibatches(judged.flatMap(tablesFreeOfLuck), options.alpha);
  if (!byMinibatches) return { screening, obstacle: doubts[0]!.obstacle };
  return { screening: { ...screening, byMinibatches }, verdictP: byMinibatches.p };
}

/** A run that the filter leaves out has no draw. */
function isJudgedByMinibatches({ draw, screening }: ClassifiedRun): boolean {
  return draw === "screened" || (draw !== undefined && screening !== undefined);
}

/** Where scores are repeatable, the full evaluation holds no luck, and its tables serve as they are. */
function tablesFreeOfLuck({ attempts, screening }: ClassifiedRun): RevisionCounts[] {
  const tables = attempts.filter(isEligible).map(({ counts }) => counts);
  if (showsRepeatable(screening!)) return tables;
  return tables.flatMap((table) => tableByMinibatches(table) ?? []);
}

function poolFacts(
  factsByRun: readonly (ScreeningFacts | undefined)[],
): ScreeningFacts | undefined {
  if (!factsByRun.every((facts) => facts !== undefined)) return undefined;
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
