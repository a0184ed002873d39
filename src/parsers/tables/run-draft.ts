import { RunBuilder, type RunHeader } from "../../model/run-builder.js";
import type { Revision } from "../../model/run.js";

/** A row of `revisions`, held until the outcomes show which tasks and agents exist. */
export interface RevisionRow extends Omit<Revision, "targets" | "shown" | "viable"> {
  /** The row's number in its table, for messages. */
  number: number;
  target?: string;
  shown?: string;
  viable?: boolean;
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
