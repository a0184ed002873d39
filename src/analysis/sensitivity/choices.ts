// The other ways in which these logs' scores could become passes, failures and pools.
import { sumBy } from "../../model/collections.js";
import type { PassRules } from "../../model/options.js";
import { Grader } from "../../engine/grader.js";
import { summarizeRun, type Contents } from "../../engine/inventory.js";
import type { Subject } from "../../engine/subject.js";

export interface Choice {
  choice: string;
  /** The alternatives to the rule in use. */
  levels: { level: string; rules: Partial<PassRules> }[];
  /** Why the logs can't support any. */
  unavailable?: string;
}

export function choicesFor(subjects: readonly Subject[], thresholds?: readonly number[]): Choice[] {
  const graders = subjects.flatMap(({ grader }) => grader ?? []);
  const contents = subjects.flatMap((subject) => summarizeRun(subject, () => {}).contents ?? []);
  const total = (key: keyof Contents): number => sumBy(contents, (own) => own[key]);
  const choice = <Key extends keyof PassRules>(
    name: string,
    key: Key,
    values: readonly PassRules[Key][],
    lacking: string | false,
  ): Choice => {
    const others = [...new Set(values)].filter((value) =>
      graders.some(({ rules }) => rules[key] !== value),
    );
    const unavailable =
      graders.length < subjects.length
        ? "Counts don't hold it."
        : lacking || (others.length === 0 && "There is no other value to try.");
    return unavailable
      ? { choice: name, levels: [], unavailable }
      : {
          choice: name,
          levels: others.map((value) => ({ level: String(value), rules: { [key]: value } })),
        };
  };

  const poolsUnder = (pool: PassRules["pool"]): string =>
    String(
      graders.map(({ run, rules }) => {
        const grader = new Grader(run, { ...rules, pool: pool ?? rules.pool });
        return [...new Set(run.revisions.map(({ parent }) => parent))].map(
          (parent) => grader.poolOf(parent).length,
        );
      }),
    );
  const given = poolsUnder(undefined);
  const pools = (["with-empty", "without-empty"] as const).filter(
    (pool) => poolsUnder(pool) !== given,
  );
  const screened =
    subjects.some(({ draw }) => draw === "screened") && "A minibatch is drawn from all tasks.";
  const ordered = graders.every(({ run }) => run.repeatsOrdered);
  const noErrors =
    total("errored") > 0 ? "The logs don't say which tasks errored." : "No evaluation errored.";
  return [
    choice("errors", "errors", ["omit", "fail"], total("erroredNamed") === 0 && noErrors),
    choice(
      "pool",
      "pool",
      pools,
      screened || (pools.length === 0 && "No parent has an empty patch."),
    ),
    choice(
      "repeats",
      "repeats",
      ["majority", "any", "all", ...(ordered ? (["first"] as const) : [])],
      total("repeated") === 0 && "No task was evaluated twice.",
    ),
    choice(
      "pass at",
      "passAt",
      thresholds ?? quartilesOf(graders),
      total("graded") === 0 && "Every score is 0 or 1.",
    ),
  ];
}

/** The quartiles of the scores that are neither 0 nor 1. */
function quartilesOf(graders: readonly Grader[]): number[] {
  const scores = graders.flatMap(({ run }) =>
    [...run.agents.values()].flatMap(({ outcomes }) => [
      ...outcomes.score.filter((score) => score !== 0 && score !== 1 && !Number.isNaN(score)),
    ]),
  );
  scores.sort((a, b) => a - b);
  return [
    ...new Set(
      [0.25, 0.5, 0.75].flatMap((share) => scores[Math.floor(share * scores.length)] ?? []),
    ),
  ];
}
