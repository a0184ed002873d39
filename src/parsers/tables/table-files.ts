import { normalize } from "../../io/table/header.js";
import { countsCsv } from "../../io/write-counts.js";
import { csvLine, csvTable, type CsvColumn } from "../../io/write-csv.js";
import { distinct, groupBy } from "../../model/collections.js";
import { hasOneScore } from "../../model/one-score.js";
import { InputError } from "../../model/problems.js";
import {
  LABEL_COLUMNS,
  type FullRun,
  type Outcomes,
  type Revision,
  type Run,
  type Task,
} from "../../model/run.js";
import { FORMAT_VERSION } from "../../model/version.js";
import { agentsCsv } from "./agents-file.js";
import { probeFiles } from "./probe-file.js";
import { REVISIONS } from "./table-specs.js";

/** Each file's name with its text, whole or in pieces. */
export type TableFiles = Map<string, string | Iterable<string>>;

/** Runs as the project's tables, which read back to the same runs. */
export function tableFiles(runs: readonly Run[]): TableFiles {
  const fullRuns = runs.filter((run) => run.kind === "outcomes");
  const countsRuns = runs.filter((run) => run.kind === "counts");
  if (fullRuns.length === 0) {
    const rows = countsRuns.flatMap((run) =>
      run.revisions.map((revision) => ({ run, ...revision })),
    );
    return new Map([["counts.csv", countsCsv(rows)]]);
  }
  if (countsRuns.length > 0) {
    throw new InputError(
      countsRuns[0]!.name,
      "this run is only counts, which can't share tables with runs that have outcomes.",
      "Export it to a folder of its own.",
    );
  }
  const files = new Map<string, Iterable<string>>([
    ["runs.csv", runsCsv(fullRuns)],
    ["revisions.csv", revisionsCsv(fullRuns)],
    ["outcomes.csv", outcomesCsv(fullRuns)],
    ["agents.csv", agentsCsv(fullRuns)],
    ["tasks.csv", tasksCsv(fullRuns)],
    ...probeFiles(fullRuns),
  ]);
  if (fullRuns.every(hasOneScore)) {
    files.delete("outcomes.csv");
    files.delete("tasks.csv");
  }
  return files;
}

function runsCsv(runs: FullRun[]): string {
  return csvTable<FullRun>(
    runs,
    [
      ["run", (run) => run.name],
      ["draw", (run) => run.draw],
      ["format_version", () => FORMAT_VERSION],
    ],
    [
      ["parent_rule", (run) => run.parentRule],
      ["baseline", (run) => run.baseline],
      ["seed_agent", (run) => run.seed],
      ["best_agent", (run) => run.best],
      ["total_spent", (run) => run.totalSpent],
      ["cost_unit", (run) => run.costUnit],
      ["metric", (run) => run.metric],
      ["lower_is_better", (run) => run.lowerIsBetter],
      ["direction_inferred", (run) => run.directionInferred],
      ["parents_inferred", (run) => run.parentsInferred],
      ["lost_attempts", (run) => run.lostAttempts],
      ["attempts_unknown", (run) => run.attemptsUnknown],
      ["scores_averaged", (run) => run.scoresAveraged],
      ["scored_tasks_shown", (run) => run.scoredTasksShown],
      ["same_tasks", (run) => run.sameTasks],
      ["pool_by_cause", (run) => run.poolByCause],
      ["repeats_ordered", (run) => (run.repeatsOrdered ? undefined : false)],
      ["reevaluated", (run) => run.reevaluated],
      ["simulated", (run) => run.simulated || undefined],
      ["note", (run) => run.note],
    ],
  );
}

function revisionsCsv(runs: FullRun[]): string {
  type Row = Revision & { run: FullRun };
  const rows = runs.flatMap((run) => run.revisions.map((revision): Row => ({ ...revision, run })));
  const taskIds = ({ tasks }: FullRun, indexes: number[] = []): string | undefined =>
    indexes.map((index) => tasks[index]!.id).join("|") || undefined;
  const factors = distinct(rows.flatMap((row) => [...(row.factors?.keys() ?? [])]));
  return csvTable<Row>(
    rows,
    [
      ["run", (row) => row.run.name],
      ["step", (row) => row.step],
      ["parent", (row) => row.parent],
      ["child", (row) => row.child],
      ["target", (row) => taskIds(row.run, row.targets)],
      ["viable", (row) => row.viable],
    ],
    [
      ["goal", (row) => row.goal],
      ["kept", (row) => row.kept],
      ["shown", (row) => taskIds(row.run, row.shown)],
      ["other_parent", (row) => row.otherParent],
      ...factors.map((name): CsvColumn<Row> => [
        factorHeader(name),
        (row) => row.factors?.get(name),
      ]),
    ],
  );
}

/**
 * After `--column step=round`, the user's column "step" is a factor. Exported under that header,
 * it would be read back as ours.
 */
function factorHeader(name: string): string {
  const ours: readonly string[] = [...REVISIONS.required, ...REVISIONS.optional];
  return ours.includes(normalize(name)) ? `${name} (factor)` : name;
}

/** Yields an agent's rows at a time, since this table can have millions. */
function* outcomesCsv(runs: FullRun[]): Generator<string> {
  const agents = runs.flatMap((run) => [...run.agents.values()]);
  const isUsed = (column: keyof Outcomes): boolean =>
    agents.some(({ outcomes }) => outcomes[column] !== undefined);
  const labelColumns = LABEL_COLUMNS.filter(isUsed);
  const isWeighted = isUsed("weight");

  const header = ["run", "agent", "task", "score", ...labelColumns];
  if (isWeighted) header.push("weight");
  yield csvLine(header);
  for (const run of runs) {
    for (const { id, outcomes } of run.agents.values()) {
      const lines = Array.from(outcomes.task, (task, index) => {
        // The agents table has the scores of whole evaluations.
        if (run.tasks[task]!.whole) return "";
        const cells = [run.name, id, run.tasks[task]!.id, emptyIfNaN(outcomes.score[index])];
        for (const column of labelColumns) cells.push(run.labels[outcomes[column]?.[index] ?? 0]);
        if (isWeighted) cells.push(emptyIfNaN(outcomes.weight?.[index]));
        return csvLine(cells);
      });
      yield lines.join("");
    }
  }
}

function emptyIfNaN(value: number | undefined): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

/** Has a row for each task, or for each run's task if runs describe some task differently. */
function tasksCsv(runs: FullRun[]): string {
  const runTasks = runs.flatMap((run) =>
    run.tasks.flatMap((task) => (task.whole ? [] : { ...task, run: run.name })),
  );
  const namesakes = [...groupBy(runTasks, (task) => task.id).values()];
  const runsAgree = namesakes.every((tasks) => tasks.every((task) => isAlike(task, tasks[0]!)));
  return csvTable<Task & { run: string }>(
    runsAgree ? namesakes.map((tasks) => tasks[0]!) : runTasks,
    [["task", (task) => task.id]],
    [
      ["category", (task) => task.category],
      ["split", (task) => task.split],
      ["cause", (task) => task.cause],
      ["after_run", (task) => task.afterRun],
      ["run", (task) => (runsAgree ? undefined : task.run)],
    ],
  );
}

function isAlike(a: Task, b: Task): boolean {
  return (
    a.category === b.category &&
    a.split === b.split &&
    a.cause === b.cause &&
    a.afterRun === b.afterRun
  );
}
