import type { Column, Row } from "../../io/table/column.js";
import type { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { HarnessLog } from "../harness/harness-log.js";
import type { ReadContext } from "../read-context.js";
import type { RunDraft } from "./run-draft.js";

/** A row of `agents` that names a harness's log. */
export interface LogRow {
  agent: string;
  /** The runs that the agent belongs to. */
  drafts: RunDraft[];
  /** The log's path, as the row gives it. */
  log: string;
  scoring?: string;
  split?: string;
  metric?: string;
  repeat?: string;
  /** Makes an error whose place is the cell with the path. */
  error(problem: string, cure: string): InputError;
}

/** Reads the logs at the path that a row gives, or refuses the row if there are none. */
export type LogFinder = (row: LogRow) => Promise<HarnessLog[]>;

/** The runs of one set of tables while it is read. It knows which runs a row belongs to. */
export class StudyDraft {
  readonly drafts = new Map<string, RunDraft>();
  readonly logRows: LogRow[] = [];
  /** Whether `revisions` has a run column. If not, there is one run. */
  runsNamed = false;
  /** The name that another table gave to that one run. */
  private statedName: string | undefined;

  constructor(readonly context: ReadContext) {}

  /** The run that a row names, or all runs if it names none. */
  runsOf(runColumn: Column, row: Row, file: string): RunDraft[] {
    const name = runColumn.text(row);
    if (name === undefined) return [...this.drafts.values()];
    if (!this.runsNamed) return [this.nameOnlyRun(name, runColumn, row)];
    const draft = this.drafts.get(name);
    if (draft) return [draft];
    this.context.warn(
      "run-not-read",
      "Rows name a run that has no revisions, so they were left out. Spell the run as the " +
        "revisions table does, or delete the rows.",
      `${file} (${quote(name)})`,
    );
    return [];
  }

  /**
   * The runs that a row about an agent belongs to. A row without a run serves each run that names
   * the agent, since several runs may start from one parent.
   */
  ownersOf(agent: string, runColumn: Column, row: Row, file: string): RunDraft[] {
    const candidates = this.runsOf(runColumn, row, file);
    if (candidates.length <= 1) return candidates;
    const owners = candidates.filter((draft) => draft.named.has(agent));
    const madeAgent = (draft: RunDraft): boolean => draft.rows.some(({ child }) => child === agent);
    if (owners.length > 1 && owners.filter(madeAgent).length > 1) {
      throw runColumn.error(
        row,
        `several runs made a child called ${quote(agent)}, and this row doesn't say whose it is.`,
        "Give its run in this column.",
      );
    }
    // An agent that no run names goes to the first run, which then reports it as unused.
    return owners.length > 0 ? owners : candidates.slice(0, 1);
  }

  private nameOnlyRun(name: string, runColumn: Column, row: Row): RunDraft {
    this.statedName ??= name;
    if (this.statedName !== name) {
      throw runColumn.error(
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
