import type { Column, Row } from "../../io/table/column.js";
import { groupBy } from "../../model/collections.js";
import type { InputError } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { HarnessLog } from "../harness/harness-log.js";
import type { ReadContext } from "../read-context.js";
import type { RunDraft } from "./run-draft.js";
import { likenessOf, mayBeRetyped, withoutFloatNotation } from "./spellings.js";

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

/** An agent as a run's revisions spell it. */
interface Naming {
  id: string;
  draft: RunDraft;
}

/** The runs of one set of tables while it is read. It knows which runs a row belongs to. */
export class StudyDraft {
  readonly drafts = new Map<string, RunDraft>();
  readonly logRows: LogRow[] = [];
  /** Whether `revisions` has a run column. If not, there is one run. */
  runsNamed = false;
  /** The name that another table gave to that one run. */
  private stated: { name: string; column: Column } | undefined;
  private readonly runsByName = new Map<string | undefined, readonly RunDraft[]>();
  private namingsByLikeness: Map<string, Naming[]> | undefined;

  constructor(readonly context: ReadContext) {}

  /** The run that a row names, or all runs if it names none. Undefined if there is no such run. */
  runsOf(name: string | undefined, runColumn: Column, row: Row): readonly RunDraft[] | undefined {
    const runs = this.runsByName.get(name) ?? this.findRuns(name, runColumn, row);
    if (runs) this.runsByName.set(name, runs);
    return runs;
  }

  /**
   * Those of a row's runs that its agent belongs to. A row without a run serves each run that names
   * the agent, since several runs may start from one parent.
   */
  ownersOf(agent: string, runs: readonly RunDraft[], runColumn: Column, row: Row): RunDraft[] {
    if (runs.length === 1) return [...runs];
    const namings = this.namingsOf(agent);
    const isChild = ({ id, draft }: Naming): boolean =>
      draft.rows.some(({ child }) => child === id);
    const owners = runsIn(namings);
    if (owners.length > 1 && runsIn(namings.filter(isChild)).length > 1) {
      throw runColumn.error(
        row,
        `several runs made a child called ${quote(agent)}, and this row doesn't say whose it is.`,
        "Give its run in this column.",
      );
    }
    // An agent that no run names goes to the first run, which then reports it as unused.
    return owners.length > 0 ? owners : runs.slice(0, 1);
  }

  /** Where revisions name this agent or, if none does, one that a tool may have retyped to it. */
  namingsOf(agent: string): Naming[] {
    this.namingsByLikeness ??= groupBy(
      [...this.drafts.values()].flatMap((draft) => [...draft.named].map((id) => ({ id, draft }))),
      ({ id }) => likenessOf(id),
    );
    const alike = this.namingsByLikeness.get(likenessOf(agent)) ?? [];
    // One table often has an agent as the parent 2 and as the child 2.0.
    const same = alike.filter(({ id }) => withoutFloatNotation(id) === withoutFloatNotation(agent));
    return same.length > 0 ? same : alike.filter(({ id }) => mayBeRetyped(id, agent));
  }

  private findRuns(name: string | undefined, runColumn: Column, row: Row): RunDraft[] | undefined {
    if (name === undefined) return [...this.drafts.values()];
    const draft = this.runsNamed ? this.drafts.get(name) : this.nameOnlyRun(name, runColumn, row);
    return draft && [draft];
  }

  /** Undefined for what may be another spelling of the name, which only its whole column can show. */
  private nameOnlyRun(name: string, runColumn: Column, row: Row): RunDraft | undefined {
    this.stated ??= { name, column: runColumn };
    if (this.stated.name === name) {
      const [draft] = this.drafts.values();
      draft!.header.name = name;
      return draft;
    }
    if (this.stated.column !== runColumn && mayBeRetyped(name, this.stated.name)) return undefined;
    throw runColumn.error(
      row,
      `${quote(name)} is a second run, but the revisions table has no run column.`,
      "Add one. If these are repeated evaluations, map the column with --column repeat=run.",
    );
  }
}

function runsIn(namings: readonly Naming[]): RunDraft[] {
  return [...new Set(namings.map(({ draft }) => draft))];
}
