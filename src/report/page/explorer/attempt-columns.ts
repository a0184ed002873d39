// What the list shows of each attempt, and how its rows are ordered.
import { NO_SPLIT } from "../../../model/task-grid.js";
import { compareNaturally, count, listOf } from "../../../model/text.js";
import { sizeOf, sizeText } from "../../change-text.js";
import { amountText, capital } from "../../number-text.js";
import { aimOf, nameOf, outcomeOf, repairOf, repairWord, runLabel } from "./entry-text.js";
import { changeOn, scoreOn, type Attempt, type ExploredRun } from "./explored-run.js";
import { vocabularyOf } from "./vocabulary.js";

export interface Column {
  /** Its name in the address. */
  key: string;
  header: string;
  textOf: (attempt: Attempt) => string | undefined;
  /** Only a column of numbers has one. Any other is sorted by its text. */
  numberOf?: (attempt: Attempt) => number | undefined;
}

const MOST_TARGETS_NAMED = 2;

/** The first column names the agent. A column that would be empty is left out. */
export function columnsFor(runs: readonly ExploredRun[]): Column[] {
  const words = vocabularyOf(runs.map(({ data }) => data));
  const splits = new Set(
    runs.flatMap(({ data }) => data.splits?.map(({ split }) => split) ?? [undefined]),
  );
  const haveOneScore = runs.every(({ data }) => data.scale.oneScore);
  const columns: Column[] = [
    { key: "agent", header: capital(words.agent), textOf: nameOf },
    {
      key: "run",
      header: "Run",
      textOf: ({ run }) => (runs.length > 1 ? runLabel(run) : undefined),
    },
    {
      key: "attempt",
      header: capital(words.attempt),
      textOf: ({ attempt }) => String(attempt),
      numberOf: ({ attempt }) => attempt,
    },
    { key: "outcome", header: "Outcome", textOf: outcomeOf },
    { key: "score", header: "Score", textOf: scoreOf, numberOf: ({ score }) => score?.score },
    ...[...splits].map((split) => changeColumn(split, haveOneScore)),
    {
      key: "spent",
      header: "Spent so far",
      textOf: ({ run, score }) =>
        score?.spent === undefined ? undefined : amountText(score.spent, run.data.costUnit),
      numberOf: ({ score }) => score?.spent,
    },
    {
      key: "repaired",
      header: `Target ${repairWord(runs)}`,
      textOf: repairOf,
      numberOf: ({ tally }) => (tally?.compared ? tally.repaired / tally.compared : undefined),
    },
    {
      key: "aim",
      header: "Target or goal",
      textOf: (attempt) => listOf(aimOf(attempt), MOST_TARGETS_NAMED) || undefined,
    },
    { key: "parent", header: "Parent", textOf: ({ revision }) => revision.parent },
    {
      key: "condition",
      header: "Condition",
      textOf: ({ revision: { factors } }) => factors && Object.values(factors).join(", "),
    },
  ];
  return columns.filter(({ textOf }) =>
    runs.some(({ attempts }) => attempts.some((attempt) => textOf(attempt) !== undefined)),
  );
}

function scoreOf({ run, score }: Attempt): string | undefined {
  if (score?.score === undefined) return undefined;
  return run.scoreText(score.score) + (score.partial ? onFew(score.tasks!) : "");
}

function changeColumn(split: string | undefined, haveOneScore: boolean): Column {
  return {
    key: split === undefined ? "change" : `change.${split}`,
    header:
      split === undefined || (split === NO_SPLIT && haveOneScore) ? "Change" : `Change on ${split}`,
    textOf(attempt) {
      const change = changeOn(attempt, split);
      const { partial } = scoreOn(attempt, split) ?? {};
      return (
        change && sizeText(change, attempt.run.data.scale) + (partial ? onFew(change.tasks) : "")
      );
    },
    numberOf(attempt) {
      const change = changeOn(attempt, split);
      return change && sizeOf(change, attempt.run.data.scale);
    },
  };
}

const onFew = (tasks: number): string => ` (${count(tasks, "task")})`;

/** `sort` is a column's key, after a minus sign for the reverse. Empty cells come last in both directions. */
export function sortedBy(
  attempts: readonly Attempt[],
  columns: readonly Column[],
  sort = "",
): readonly Attempt[] {
  const column = columns.find(({ key }) => key === sort.replace(/^-/, ""));
  if (!column) return attempts;
  const direction = sort.startsWith("-") ? -1 : 1;
  const valueOf = column.numberOf ?? column.textOf;
  return attempts
    .map((attempt) => ({ attempt, value: valueOf(attempt) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === undefined || b === undefined)
        return Number(a === undefined) - Number(b === undefined);
      return (
        direction * (typeof a === "number" ? a - (b as number) : compareNaturally(a, b as string))
      );
    })
    .map(({ attempt }) => attempt);
}
