// Where a noise that the user gives can apply. It is in the unit of one score.
import { distinct, groupBy } from "../model/collections.js";
import { hasOneScore, UNNAMED_METRIC } from "../model/one-score.js";
import type { PassRules } from "../model/options.js";
import { InputError } from "../model/problems.js";
import type { FullRun, Run } from "../model/run.js";
import { listOf, quote } from "../model/text.js";

type Runs = readonly { run: Run; input: Partial<PassRules> }[];

const MOST_NAMED = 4;

export function checkGivenNoise(runs: Runs): void {
  const given = runs.filter(({ input }) => input.noise !== undefined);
  if (given.length > 0 && !given.some(({ run }) => hasOneScore(run))) {
    throw new InputError(
      given[0]!.run.name,
      "noise is for runs with one score an agent, and this one has tasks, which show their own noise.",
      "Leave out --noise (noise on a plan's input).",
    );
  }
  for (const ofInput of groupBy(given, ({ input }) => input).values()) checkSharedNoise(ofInput);
}

/** These runs were given one noise between them. A noise of 0 is the same in every unit. */
export function checkSharedNoise(runs: Runs): void {
  const covered = runs.flatMap(({ run, input }) =>
    input.noise && hasOneScore(run) ? (run as FullRun) : [],
  );
  const byScore = groupBy(covered, ({ format, metric }) => JSON.stringify([format, metric]));
  if (byScore.size < 2) return;
  const namesSystem = distinct(covered.map(({ format }) => format)).length > 1;
  const scores = [...byScore.values()].map(([run]) => {
    const { metric = UNNAMED_METRIC, name, format } = run!;
    return `${quote(metric)} in ${name}${namesSystem ? ` (${format})` : ""}`;
  });
  throw new InputError(
    "noise",
    `one SD would cover scores that may be in different units: ${listOf(scores, MOST_NAMED)}.`,
    "Analyse these runs apart, or make each an input of a plan, with its own noise.",
  );
}
