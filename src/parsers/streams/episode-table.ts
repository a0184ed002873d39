import type { TableFile } from "../../io/table/cell-grid.js";
import { missingColumns } from "../../io/table/header.js";
import { readTable } from "../../io/table/table.js";
import { InputError } from "../../model/problems.js";
import { LogAccount } from "../log-account.js";
import { fragilityRelease, tauBench } from "./benchmark-layouts.js";
import { EpisodeTally } from "./episode-tally.js";
import { EPISODE_COLUMNS, episodes, taskList, TOTAL_COLUMNS, totals } from "./our-layouts.js";
import { personaAnswers } from "./persona-layout.js";
import { settleFlags } from "./retrieved.js";
import type { StreamContext } from "./stream-context.js";
import type { Origin } from "./stream-origin.js";
import {
  ROWS,
  STREAM_TABLE,
  type Layout,
  type StreamHeader,
  type TableReading,
} from "./stream-table.js";

/** The first that fits a table reads it. */
const LAYOUTS: readonly Layout[] = [
  episodes,
  totals,
  tauBench,
  fragilityRelease,
  personaAnswers,
  taskList,
];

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
  const account = new LogAccount(table.label);
  const tally = new EpisodeTally(account, ROWS, context);
  const addEpisode: TableReading["addEpisode"] = (row, episode) =>
    tally.add({ ...episode, place: `${table.label}, row ${row.number}` });
  let recognized = false;
  try {
    const rows = await readTable(table, STREAM_TABLE, context, (header) => {
      const layout = LAYOUTS.find((candidate) => candidate.fits(header, origin));
      if (!layout) throw explainMisfit(header);
      recognized = true;
      return layout.reader(header, { ...context, origin, account, addEpisode });
    });
    account.found(ROWS, rows.found);
    account.leftOut(ROWS, "blank", rows.blank);
    account.leftOut(ROWS, "above the header", rows.aboveHeader);
  } catch (error) {
    if (recognized || !(error instanceof InputError)) throw error;
    return error;
  }
  // Only a table that turns out to be a stream's has an account.
  context.accounts.push(account);
  tally.finish();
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
