// What keeps the test of a run with minibatches from being exact, and what would settle the question.
import type { CheckedFacts } from "../../engine/same-tasks-check.js";
import { sumBy } from "../../model/collections.js";
import { rescoredNeeded, type ScreeningFacts } from "../../model/counts.js";
import { count } from "../../model/text.js";
import { TURN_CHECK_OFF, type Obstacle } from "../shared/verdict.js";

export interface Doubt {
  /** A clause, for a list of such. */
  clause: string;
  /** What it means for a verdict. */
  obstacle: Obstacle;
  /** Whether it concerns only noise, which the comparison by minibatches allows for. */
  onlyNoise: boolean;
}

/** Every piece of advice to use the probe names this page, and no other text does. */
export const PROBE_PAGE = "docs/probe.md";

const USE_THE_PROBE =
  "To settle it, run the loop with the probe, which also scores parent and child on a few " +
  `training tasks that the editor doesn't see (${PROBE_PAGE}).`;

/** The gravest first. A run whose counts lack the facts has `undefined`. */
export function doubtsOf(factsByRun: readonly (CheckedFacts | undefined)[]): Doubt[] {
  if (!factsByRun.every((facts) => facts !== undefined)) return [UNKNOWN_FACTS];
  const total = (key: "graded" | "rescored" | "disagreed" | "rejectedBetter"): number =>
    sumBy(factsByRun, (facts) => facts[key]);
  const doubts: Doubt[] = [];
  if (factsByRun.some((facts) => facts.contradicted)) doubts.push(SHOWN_TO_BE_SEPARATE);
  else if (factsByRun.some((facts) => !facts.sameTasks)) doubts.push(SEPARATE_SETS);
  if (total("graded") > 0) doubts.push(GRADED);
  if (total("rejectedBetter") > 0) doubts.push(otherRule(total("rejectedBetter")));
  if (total("disagreed") > 0) {
    doubts.push(noise(total("disagreed"), total("rescored")));
  } else {
    const unchecked = factsByRun.find((facts) => facts.rescored < rescoredNeeded(facts));
    if (unchecked) doubts.push(fewRescored(unchecked));
  }
  return doubts;
}

/** Where runs with minibatches are pooled with runs that have none. */
export const UNLIKE_RUNS: Doubt = {
  clause: "only some of the runs can be compared by their full evaluations",
  obstacle: {
    because: "Only some of the runs can be compared by their full evaluations.",
    remedy: "Read the verdict of each run, or pool only runs of one kind.",
  },
  onlyNoise: false,
};

const UNKNOWN_FACTS: Doubt = {
  clause: "the counts don't say whether scores were repeatable",
  obstacle: {
    because: "The counts don't say whether the tasks were the same and their scores repeatable.",
    remedy: "Analyse the logs, or the counts.csv of a report on them.",
  },
  onlyNoise: false,
};

const SEPARATE_SETS: Doubt = {
  clause: "the tasks shown are not those evaluated",
  obstacle: {
    because:
      "The tasks shown are not those evaluated. The two sets differ in the same way at every " +
      "revision, which can make a blind editor look directed.",
    remedy: `${USE_THE_PROBE} If the two sets are in fact one, give --same-tasks.`,
  },
  onlyNoise: false,
};

const SHOWN_TO_BE_SEPARATE: Doubt = {
  ...SEPARATE_SETS,
  obstacle: { because: SEPARATE_SETS.obstacle.because, remedy: USE_THE_PROBE },
};

const GRADED: Doubt = {
  clause: "some scores are graded, not pass or fail",
  obstacle: {
    because: "The scores are graded, and the tests for a loop with minibatches need pass or fail.",
    remedy: USE_THE_PROBE,
  },
  onlyNoise: false,
};

function otherRule(rejectedBetter: number): Doubt {
  const proposals = count(rejectedBetter, "rejected proposal");
  const pronoun = rejectedBetter === 1 ? "it" : "they";
  const clause = `${proposals} repaired more of the tasks shown than ${pronoun} broke`;
  const because = `${clause}, so the loop's rule is not the one that the test allows for.`;
  return { clause, obstacle: { because, remedy: USE_THE_PROBE }, onlyNoise: false };
}

const NOTHING_TO_COMPARE = "too few of the parents' other minibatch scores to compare with instead";

function noise(disagreed: number, rescored: number): Doubt {
  const clause = `an agent's score changed on ${disagreed} of ${count(rescored, "task")} that it ran again`;
  const because = `Scores are noisy: ${clause}. The data has ${NOTHING_TO_COMPARE}.`;
  return { clause, obstacle: { because, remedy: USE_THE_PROBE }, onlyNoise: true };
}

/** Where the tasks are the same, any score from the screen would be a second score on its task. */
const NONE_RESCORED: Doubt = {
  clause: "no agent ran a task twice, so nothing shows that scores are repeatable",
  obstacle: {
    because:
      "Children had to pass a check on the tasks shown, which makes even a blind editor look " +
      "directed, and the log has no scores from that check to allow for it with.",
    remedy: TURN_CHECK_OFF,
  },
  onlyNoise: true,
};

function fewRescored(facts: ScreeningFacts): Doubt {
  if (facts.rescored === 0) return NONE_RESCORED;
  const needed = rescoredNeeded(facts);
  const clause = `agents ran only ${count(facts.rescored, "task")} twice, too few to show that scores are repeatable`;
  const because =
    `Too few tasks were scored twice by one agent to show that scores are repeatable ` +
    `(${facts.rescored}, where it takes ${needed}), and the data has ${NOTHING_TO_COMPARE}.`;
  return { clause, obstacle: { because, remedy: USE_THE_PROBE }, onlyNoise: true };
}
