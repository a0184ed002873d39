// Outcomes may exist under several scorings, such as strict and relaxed, or accuracy and cost.
// A grader uses one.
import type { PassRules } from "../model/options.js";
import { InputError, type Warn } from "../model/problems.js";
import type { FullRun, Outcomes, Run } from "../model/run.js";
import { count, listOf, quote, splitAtCommas, suggest } from "../model/text.js";

/** A run with one of its scorings chosen, as a grader is. */
interface RunUnderScoring {
  run: FullRun;
  rules: Pick<PassRules, "scoring">;
  isFullEvaluation(outcomes: Outcomes, row: number): boolean;
}

/** The label of the outcomes that name no scoring. */
const UNNAMED_SCORING = 0;

export function scoringsOf(run: FullRun): { names: string[]; hasUnnamed: boolean } {
  const labels = new Set<number>();
  for (const { outcomes } of run.agents.values()) {
    if (outcomes.scoring) {
      for (const label of outcomes.scoring) labels.add(label);
    } else if (outcomes.task.length > 0) {
      labels.add(UNNAMED_SCORING);
    }
  }
  const names = [...labels].flatMap((label) => run.labels[label] || []).sort();
  return { names, hasUnnamed: labels.has(UNNAMED_SCORING) };
}

/** The label of the scoring asked for, or else of the unnamed or only one. */
export function chooseScoring(run: FullRun, wanted: string | undefined): number {
  const { names, hasUnnamed } = scoringsOf(run);
  if (wanted !== undefined) {
    if (names.includes(wanted)) return run.labels.indexOf(wanted);
    throw new InputError(run.name, `it has no scoring ${quote(wanted)}.`, suggest(wanted, names));
  }
  if (names.length === 0 || hasUnnamed) return UNNAMED_SCORING;
  if (names.length === 1) return run.labels.indexOf(names[0]!);
  throw new InputError(
    run.name,
    `its outcomes come in several scorings (${listOf(names, 12)}).`,
    "Choose one with --scoring. To see several side by side, name them in analyze --scorings, " +
      "joined by commas, or under scorings in a plan.",
  );
}

/** A misspelt name would leave a cost to be read as a gain, so it is refused. */
export function checkMinimized(run: Run, minimize: string | undefined): void {
  if (minimize === undefined) return;
  const names = run.kind === "counts" ? [] : scoringsOf(run).names;
  const unknown = splitAtCommas(minimize).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new InputError(
    run.name,
    `it has no scoring ${quote(unknown)} to minimize.`,
    names.length > 0
      ? suggest(unknown, names)
      : "Its scores have no names: give --lower-is-better in place of --minimize.",
  );
}

/** Warns where the chosen scoring lacks outcomes that another has. */
export function warnOfOtherScorings(chosen: RunUnderScoring, warn: Warn): void {
  let lacking = 0;
  for (const { outcomes } of chosen.run.agents.values()) {
    lacking += tasksOnlyUnderOthers(outcomes, chosen);
  }
  if (lacking === 0) return;
  const { scoring } = chosen.rules;
  warn(
    "other-scorings",
    "An outcome that exists only under other scorings counts as not evaluated. Give every row " +
      "its scoring, and choose one that covers all tasks.",
    `${scoring ? quote(scoring) : "the unnamed scoring"} lacks ${count(lacking, "outcome")}`,
  );
}

function tasksOnlyUnderOthers(outcomes: Outcomes, chosen: RunUnderScoring): number {
  // Without the column, all rows have one scoring, so the first row speaks for the rest.
  if (!outcomes.scoring && chosen.isFullEvaluation(outcomes, 0)) return 0;
  const underChosen = new Set<number>();
  const underOthers = new Set<number>();
  for (const [row, task] of outcomes.task.entries()) {
    if (outcomes.screening?.[row]) continue;
    if (chosen.isFullEvaluation(outcomes, row)) underChosen.add(task);
    else underOthers.add(task);
  }
  return [...underOthers].filter((task) => !underChosen.has(task)).length;
}
