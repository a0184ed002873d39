export type DatabaseRow = Record<string, unknown>;

/** A SQLite file's stored rows. A reader names tables and columns, and writes no SQL. */
export interface Database {
  /** Empty if there is no such table. */
  columnsOf(table: string): string[];
  /** One row at a time, with those of the columns that the table has. None if there is no such table. */
  rowsOf(table: string, columns: readonly string[]): Iterable<DatabaseRow>;
}

/** The file beside a database that holds its latest changes, and may hold all of it. */
export function walOf(path: string): string {
  return `${path}-wal`;
}
