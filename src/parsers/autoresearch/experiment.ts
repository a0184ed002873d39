// What both forms of the log come to.
import type { Warn } from "../../model/problems.js";
import { listOf } from "../../model/text.js";

/** `unsound` was measured, but failed its checks. */
export type Status = "keep" | "discard" | "crash" | "unsound";

export interface Experiment {
  /** Its position in the file, from 1. A commit can't serve, since discarded rows repeat one. */
  id: string;
  line: number;
  status: Status;
  score?: number;
  /** The number that the log gives it, by which missing experiments show. */
  number?: number;
}

/** The experiments that follow from one baseline. */
export interface Segment {
  metric: string;
  /** Absent where the log doesn't say. */
  lowerIsBetter?: boolean;
  experiments: Experiment[];
}

/** Says how some lines were read, where a reader could have read them otherwise. */
export function warnOfLines(
  warn: Warn,
  message: string,
  file: string,
  rows: readonly { line: number }[],
): void {
  if (rows.length === 0) return;
  const lines = listOf(rows.map(({ line }) => String(line)));
  warn("rows-interpreted", message, `${file}, ${rows.length === 1 ? "line" : "lines"} ${lines}`);
}

export function warnOfCutLine(warn: Warn, place: string): void {
  warn(
    "incomplete-record",
    "The log's last line is cut off, as when a run is live or was killed, and was left out. " +
      "Read the log again once the line is whole.",
    place,
  );
}
