import type { TableFile } from "../../io/table/cell-grid.js";
import { missingColumns } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import { InputError } from "../../model/problems.js";
import { settleFlags } from "./retrieved.js";
import type { StreamContext } from "./stream-context.js";
import type { Origin } from "./stream-origin.js";
import {
  EPISODE_COLUMNS,
  LAYOUTS,
  STREAM_TABLE,
  TOTAL_COLUMNS,
  type StreamHeader,
} from "./table-layouts.js";

/**
 * Reads a table of episodes, of their totals or of their tasks. If its columns fit none of these,
 * the reason is returned rather than thrown, since a folder may hold other tables too.
 */
export async function readEpisodeTable(
  table: TableFile,
  origin: Origin,
  context: StreamContext,
  explainMisfit: (header: StreamHeader) => InputError = noLayoutFits,
): Promise<InputError | undefined> {
  const earlierEpisodes = context.data.episodes.length;
  let recognized = false;
  try {
    await readTable(table, STREAM_TABLE, context, (header) => {
      const layout = LAYOUTS.find((candidate) => candidate.fits(header, origin));
      if (!layout) throw explainMisfit(header);
      recognized = true;
      return layout.reader(header, origin, context);
    });
  } catch (error) {
    if (recognized || !(error instanceof InputError)) throw error;
    // A file that is cut off or empty may well be one of the runs, so it isn't passed over.
    if (/cut off|is empty/.test(error.message)) throw error;
    return error;
  }
  settleFlags(context.data.episodes.slice(earlierEpisodes));
  return undefined;
}

/** Names the columns that the table lacks to be our totals, or else our episodes. */
function noLayoutFits({ file, columns, others }: StreamHeader): InputError {
  const looksLikeTotals = columns.successes.present || columns.tasks.present;
  const needed = looksLikeTotals ? TOTAL_COLUMNS : EPISODE_COLUMNS;
  const missing = needed.filter((name) => !columns[name].present);
  const known = Object.values(columns).filter((column) => column.present);
  const present = [...known, ...others].sort((a, b) => a.index - b.index);
  const headers = present.map((column) => column.header);
  return missingColumns(file, missing, headers);
}
