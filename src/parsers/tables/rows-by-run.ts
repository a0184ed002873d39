// Hands each row of a table to the runs that it belongs to.
import type { TableFile } from "../../io/table/cell-grid.js";
import type { Row } from "../../io/table/column.js";
import type { Header, TableSpec } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import type { Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { enterRows, readCheckedTable } from "./checked-table.js";
import { warnOfJoined, warnOfUnclear } from "./join-warnings.js";
import type { RunDraft } from "./run-draft.js";
import { matchIds } from "./spellings.js";
import type { StudyDraft } from "./study-draft.js";

export interface RunRowReader {
  /** Rows of one run get the very same array of runs. */
  read: (row: Row, runs: readonly RunDraft[]) => void;
  /** More than one in a wide table. */
  recordsInRow?: number;
}

export interface RunTable<Name extends string> {
  table: TableFile;
  spec: TableSpec<Name | "run">;
  /** What the account calls its records. */
  kind: string;
  start: (header: Header<Name | "run">) => RunRowReader;
}

/** Returns the names of the other runs that rows are of. Those rows are left out. */
export async function readRowsByRun<Name extends string>(
  study: StudyDraft,
  account: LogAccount,
  { table, spec, kind, start }: RunTable<Name>,
): Promise<string[]> {
  const { context } = study;
  let router!: Router;
  const rows = await readCheckedTable(table, spec, context, (header) => {
    router = new Router(study, header, start(header));
    return (row) => router.route(row);
  });

  const { reader, names, strays } = router;
  const known = new Set([...study.drafts.values()].map(({ header }) => header.name));
  const { meant, unclear } = matchIds(names, known);
  warnOfJoined(meant, table.label, context.warn);
  warnOfUnclear(unclear, table.label, context.warn);
  if (meant.size > 0) {
    // Only the whole column shows that 7 means 007, so those rows need a second pass.
    await readTable(table, spec, { ...context, warn: () => {} }, ({ columns }) => (row) => {
      const name = meant.get(columns.run.text(row) ?? "");
      if (name !== undefined) reader.read(row, study.runsOf(name, columns.run, row)!);
    });
  }

  const { recordsInRow = 1 } = reader;
  const otherRuns = [...strays.keys()].filter((name) => !meant.has(name));
  enterRows(account, kind, rows, recordsInRow);
  for (const name of otherRuns) {
    account.leftOut(kind, "of another run", strays.get(name)! * recordsInRow);
  }
  return otherRuns;
}

export function warnOfOtherRuns(names: readonly string[], file: string, warn: Warn): void {
  for (const name of names) {
    warn(
      "run-not-read",
      "Rows name a run that has no revisions, so they were left out. Spell the run as the " +
        "revisions table does, or delete the rows.",
      `${file} (${quote(name)})`,
    );
  }
}

/** This sees millions of rows, and a run's usually come together, so it looks a run up once for them all. */
class Router {
  readonly names = new Set<string>();
  /** How many rows name each run that isn't known as written. */
  readonly strays = new Map<string, number>();
  private name: string | undefined;
  private runs: readonly RunDraft[] | undefined;

  constructor(
    private readonly study: StudyDraft,
    private readonly header: Header<"run">,
    readonly reader: RunRowReader,
  ) {}

  route(row: Row): void {
    const { run } = this.header.columns;
    const name = run.text(row);
    if (!this.runs || name !== this.name) {
      this.name = name;
      this.runs = this.study.runsOf(name, run, row);
      if (name !== undefined) this.names.add(name);
    }
    if (this.runs) this.reader.read(row, this.runs);
    else this.strays.set(name!, (this.strays.get(name!) ?? 0) + 1);
  }
}
