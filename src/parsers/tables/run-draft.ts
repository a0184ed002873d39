import type { Column, Row } from "../../io/table/column.js";
import type { OutcomeBuffer, OutcomeRecord } from "../../model/outcome-buffer.js";
import { RunBuilder, type AgentDraft, type RunHeader } from "../../model/run-builder.js";
import type { Revision } from "../../model/run.js";

/** A row of `revisions`, held until the outcomes show which tasks and agents exist. */
export interface RevisionRow extends Omit<Revision, "targets" | "shown" | "viable"> {
  /** The row's number in its table, for messages. */
  number: number;
  target?: string;
  shown?: string;
  viable?: boolean;
}

/** A run's row of `runs`, held until its agents are known. */
export interface RunRow {
  file: string;
  number: number;
  columns: Record<"seed_agent" | "best_agent" | "total_spent", Column>;
}

/** A row of `agents`, held until each agent has one spelling. */
export interface AgentRow {
  agent: string;
  number: number;
  describe: (agent: AgentDraft) => void;
  score?: ScoreRow;
}

/** A row of `agents` that has a score. */
export interface ScoreRow {
  columns: Record<"score" | "split" | "repeat" | "scoring" | "after_run", Column>;
  row: Row;
}

/** A row of `outcomes` from a minibatch, held until the child that it screened has one spelling. */
export interface MinibatchRow {
  child: string;
  outcomes: OutcomeBuffer;
  record: OutcomeRecord;
}

/** The rows of `outcomes` about one agent that a run accounts for. */
export interface Tally {
  rows: number;
  duplicates: number;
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
  readonly agentRows: AgentRow[] = [];
  readonly minibatchRows: MinibatchRow[] = [];
  /** By agent. A row that serves several runs is in the first one's tally. */
  readonly tallies = new Map<string, Tally>();
  /** The agents with outcomes that their tally lacks: from a log, or from rows that another run counts. */
  readonly sharing = new Set<string>();
  readonly header: RunHeader;
  runRow?: RunRow;

  constructor(name: string) {
    this.header = { name, format: "tables", simulated: false, repeatsOrdered: true };
  }
}
