import { distinct, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { LABEL_COLUMNS, type FullRun, type Revision, type Run } from "../../model/run.js";
import { normalize } from "../../io/table/header.js";
import { FORMAT_VERSION, REVISIONS } from "./specs.js";
import { countsCsv } from "../counts/write-counts.js";
import { csvLine, csvTable, type CsvColumn } from "../../io/write-csv.js";
import { writeFolder, type Files } from "../../node/write-folder.js";

/** Writes runs as the project's tables, which read back to the same runs. */
export function writeTables(
  runs: readonly Run[],
  out: string,
  inputs: readonly string[],
): { runs: string[]; files: string[] } {
  const files = tableFiles(runs);
  writeFolder(out, files, inputs);
  return { runs: runs.map((run) => run.name), files: [...files.keys()] };
}

function tableFiles(runs: readonly Run[]): Files {
  const full = runs.filter((run) => run.kind === "outcomes");
  const counts = runs.filter((run) => run.kind === "counts");
  if (full.length === 0) {
    const rows = counts.flatMap((run) => run.revisions.map((revision) => ({ run, ...revision })));
    return new Map([["counts.csv", countsCsv(rows)]]);
  }
  if (counts.length > 0) {
    throw new InputError(
      counts[0]!.name,
      "this run is only counts, which can't share tables with runs that have outcomes.",
      "Export it to a folder of its own.",
    );
  }
  return new Map<string, Iterable<string>>([
    ["runs.csv", runsCsv(full)],
    ["revisions.csv", revisionsCsv(full)],
    ["outcomes.csv", outcomesCsv(full)],
    ["agents.csv", agentsCsv(full)],
    ["tasks.csv", tasksCsv(full)],
  ]);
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
      ["same_tasks", (run) => run.sameTasks],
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
  const ids = ({ tasks }: FullRun, indexes: number[] = []): string | undefined =>
    indexes.map((index) => tasks[index]!.id).join("|") || undefined;
  const factors = distinct(rows.flatMap((row) => [...(row.factors?.keys() ?? [])]));
  return csvTable<Row>(
    rows,
    [
      ["run", (row) => row.run.name],
      ["step", (row) => row.step],
      ["parent", (row) => row.parent],
      ["child", (row) => row.child],
      ["target", (row) => ids(row.run, row.targets)],
      ["viable", (row) => row.viable],
    ],
    [
      ["goal", (row) => row.goal],
      ["kept", (row) => row.kept],
      ["shown", (row) => ids(row.run, row.shown)],
      ["other_parent", (row) => row.otherParent],
      ...factors.map((name): CsvColumn<Row> => [
        factorHeader(name),
        (row) => row.factors?.get(name),
      ]),
    ],
  );
}

/** A column that a mapping displaced is a factor with one of our names, and needs another. */
function factorHeader(name: string): string {
  const ours: readonly string[] = [...REVISIONS.required, ...REVISIONS.optional];
  return ours.includes(normalize(name)) ? `${name} (factor)` : name;
}

/** Streamed an agent at a time, since this table can have millions of rows. */
function* outcomesCsv(runs: FullRun[]): Generator<string> {
  const all = runs.flatMap((run) => [...run.agents.values()].map((agent) => agent.outcomes));
  const labels = LABEL_COLUMNS.filter((column) => all.some((outcomes) => outcomes[column]));
  const weighted = all.some((outcomes) => outcomes.weight);
  const number = (value = NaN): number | undefined => (Number.isNaN(value) ? undefined : value);

  yield csvLine(["run", "agent", "task", "score", ...labels, ...(weighted ? ["weight"] : [])]);
  for (const run of runs) {
    for (const { id, outcomes } of run.agents.values()) {
      const lines = Array.from(outcomes.task, (task, i) =>
        csvLine([
          run.name,
          id,
          run.tasks[task]!.id,
          number(outcomes.score[i]),
          ...labels.map((column) => run.labels[outcomes[column]?.[i] ?? 0]),
          ...(weighted ? [number(outcomes.weight?.[i])] : []),
        ]),
      );
      yield lines.join("");
    }
  }
}

function agentsCsv(runs: FullRun[]): string {
  const rows = runs.flatMap((run) => [...run.agents.values()].map((agent) => ({ run, agent })));
  return csvTable<(typeof rows)[number]>(
    rows,
    [
      ["run", ({ run }) => run.name],
      ["agent", ({ agent }) => agent.id],
    ],
    [
      ["submitted", ({ agent }) => agent.submitted],
      ["scanned", ({ agent }) => agent.scanned?.join("|")],
    ],
  );
}

/** A row a task, unless runs describe one task differently. */
function tasksCsv(runs: FullRun[]): string {
  const all = runs.flatMap((run) => run.tasks.map((task) => ({ ...task, run: run.name })));
  const groups = [...groupBy(all, (task) => task.id).values()];
  const agree = groups.every(([first, ...rest]) =>
    rest.every((task) =>
      (["category", "split", "cause"] as const).every((key) => task[key] === first![key]),
    ),
  );
  return csvTable<(typeof all)[number]>(
    agree ? groups.map((group) => group[0]!) : all,
    [["task", (task) => task.id]],
    [
      ["category", (task) => task.category],
      ["split", (task) => task.split],
      ["cause", (task) => task.cause],
      ["run", (task) => (agree ? undefined : task.run)],
    ],
  );
}
