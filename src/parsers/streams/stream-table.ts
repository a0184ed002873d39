// What every layout of a stream's table has in common.
import type { Row } from "../../io/table/column.js";
import type { Header } from "../../io/table/header.js";
import type { LogAccount } from "../log-account.js";
import { STREAMS, type ColumnName } from "../tables/table-specs.js";
import type { LoggedEpisode } from "./episode-tally.js";
import type { StreamContext } from "./stream-context.js";
import type { Origin } from "./stream-origin.js";

/** The columns by which the other layouts are known. */
export const FOREIGN_COLUMNS = ["task_id", "reward", "trial", "is_successful", "chain_id"] as const;

export const STREAM_TABLE = {
  ...STREAMS,
  optional: [...STREAMS.optional, ...FOREIGN_COLUMNS],
} as const;

export type StreamColumn = ColumnName<typeof STREAM_TABLE>;
export type StreamHeader = Header<StreamColumn>;

/** What a table's account calls its records. */
export const ROWS = "rows";

export interface TableReading extends StreamContext {
  origin: Origin;
  account: LogAccount;
  /** Keeps a row's episode, and accounts for the row. */
  addEpisode: (row: Row, episode: Omit<LoggedEpisode, "place">) => void;
}

export interface Layout {
  fits(header: StreamHeader, origin: Origin): boolean;
  /** Returns the function that adds a row to the data. */
  reader(header: StreamHeader, reading: TableReading): (row: Row) => void;
}
