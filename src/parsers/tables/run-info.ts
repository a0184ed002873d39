import type { Column, Row } from "../../io/table/column.js";
import { DRAWS, type RunInfo } from "../../model/run.js";
import { FORMAT_VERSION } from "../../model/version.js";

export type StatedInfo = Pick<RunInfo, "draw" | "simulated" | "reevaluated" | "note">;

/** What a row of `runs` or `counts` says about its run. */
export function readRunInfo(
  columns: Record<keyof StatedInfo | "format_version", Column>,
  row: Row,
): StatedInfo {
  checkVersion(columns.format_version, row);
  return {
    draw: columns.draw.choice(row, DRAWS),
    simulated: columns.simulated.flag(row) ?? false,
    reevaluated: columns.reevaluated.flag(row),
    note: columns.note.text(row),
  };
}

/** Refuses tables from a later release. */
export function checkVersion(column: Column, row: Row): void {
  const version = column.whole(row) ?? 1;
  if (version > FORMAT_VERSION) {
    throw column.error(
      row,
      `these tables are in format version ${version}, and this release reads up to ${FORMAT_VERSION}.`,
      "Upgrade directedness.",
    );
  }
}
