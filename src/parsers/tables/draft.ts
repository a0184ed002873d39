import type { InputError } from "../../model/problems.js";
import { RunBuilder, type RunHeader } from "../../model/run-builder.js";
import type { Revision } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import type { Column, Row } from "../../io/table/column.js";

/** A row of `revisions`, held until the outcomes show which tasks and agents exist. */
export interface RevisionRow extends Omit<Revision, "targets" | "shown" | "viable"> {
  number: number;
  target?: string;
  shown?: string;
  viable?: boolean;
}

/** A row of `agents` that names a harness's log. */
export interface LogRow {
  agent: string;
  drafts: RunDraft[];
  log: string;
  scoring?: string;
  split?: string;
  metric?: string;
  repeat?: string;
  error(problem: string, cure: string): InputError;
}

/** A run while its tables are being read. */
export class RunDraft {
  readonly builder = new RunBuilder();
  readonly rows: RevisionRow[] = [];
  /** The agents that its revisions name. */
  readonly named = new Set<string>();
  /** The agents with at least one score. */
  readonly evaluated = new Set<string>();
  /** The agents that the `agents` table lists. */
  readonly listed = new Set<string>();
  readonly header: RunHeader;

  constructor(name: string) {
    this.header = { name, format: "tables", simulated: false, repeatsOrdered: true };
  }
}

/** The runs of one folder of tables, and which of them each row of another table belongs to. */
export class Study {
  readonly drafts = new Map<string, RunDraft>();
  readonly logRows: LogRow[] = [];
  /** Whether `revisions` has a run column. If not, there is one run. */
  runsNamed = false;
  private statedName: string | undefined;

  constructor(
    readonly source: Source,
    readonly folder: string,
    readonly context: ReadContext,
  ) {}

  /** The run that a row names, or all runs if it names none. */
  runsOf(column: Column, row: Row, file: string): RunDraft[] {
    const name = column.text(row);
    if (name === undefined) return [...this.drafts.values()];
    if (!this.runsNamed) return [this.onlyRun(name, column, row)];
    const draft = this.drafts.get(name);
    if (draft) return [draft];
    this.context.warn(
      "run-not-read",
      `${file} names the run ${quote(name)}, which has no revisions, so its rows were left out. ` +
        "Check the name against the revisions table.",
    );
    return [];
  }

  /** Without a run, an agent belongs to each run that names it, as a shared first parent does. */
  ownersOf(agent: string, column: Column, row: Row, file: string): RunDraft[] {
    const candidates = this.runsOf(column, row, file);
    if (candidates.length <= 1) return candidates;
    const owners = candidates.filter(({ named }) => named.has(agent));
    const makers = (): RunDraft[] =>
      owners.filter(({ rows }) => rows.some((r) => r.child === agent));
    if (owners.length > 1 && makers().length > 1) {
      throw column.error(
        row,
        `several runs made a child called ${quote(agent)}, and this row doesn't say whose it is.`,
        "Give its run in this column.",
      );
    }
    // An agent that no run names is reported with the first.
    return owners.length > 0 ? owners : candidates.slice(0, 1);
  }

  private onlyRun(name: string, column: Column, row: Row): RunDraft {
    if ((this.statedName ??= name) !== name) {
      throw column.error(
        row,
        `${quote(name)} is a second run, but the revisions table has no run column.`,
        "Add one. If these are repeated evaluations, map the column with --column repeat=run.",
      );
    }
    const [draft] = this.drafts.values();
    draft!.header.name = name;
    return draft!;
  }
}
