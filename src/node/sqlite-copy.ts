// Opening a database can rewrite it and delete its -wal file, so SQLite is only ever given a copy.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import sqlite from "node-sqlite3-wasm";
import { walOf, type Database, type DatabaseRow } from "../io/database.js";
import { baseName, parentOf, type Source } from "../io/source.js";
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";
import { withScratch } from "./scratch.js";

/** Lends a database of a folder or an archive, together with its -wal file. */
export function withDatabase<Result>(
  source: Source,
  path: string,
  use: (database: Database) => Result,
): Promise<Result> {
  const hasWal = source.list(parentOf(path)).files.includes(walOf(baseName(path)));
  return withScratch(async (scratch) => {
    const copy = join(scratch, "copy.sqlite");
    await source.read(hasWal ? [path, walOf(path)] : [path], (file, bytes) =>
      pipeline(bytes, createWriteStream(file === path ? copy : walOf(copy))),
    );
    return useCopy(copy, source.label(path), use);
  });
}

function useCopy<Result>(copy: string, label: string, use: (database: Database) => Result): Result {
  const connection = new sqlite.Database(copy, { fileMustExist: true });
  try {
    // WebAssembly has no shared memory, without which only an exclusive lock can read a -wal file.
    connection.exec("PRAGMA locking_mode = EXCLUSIVE");
    connection.exec("PRAGMA trusted_schema = OFF; PRAGMA query_only = ON");
    return use({
      columnsOf: (table) => storedColumns(connection, table, label),
      rowsOf: (table, columns) => storedRows(connection, table, columns, label),
    });
  } catch (error) {
    if (!(error instanceof sqlite.SQLite3Error)) throw error;
    throw new InputError(
      label,
      `it is cut off, damaged or not a SQLite database (${error.message}).`,
      "Restore it, with its -wal file if it had one. If the run is still writing to it, try again.",
    );
  } finally {
    connection.close();
  }
}

/** Reading a view, a virtual table or a generated column would run the file's own SQL. */
function storedColumns(connection: sqlite.Database, table: string, label: string): string[] {
  const refuse = (what: string): InputError =>
    new InputError(
      label,
      `${quote(table)} ${what}, and SQL that a file holds is never run.`,
      "Give the database as its system wrote it.",
    );
  const [listed] = connection.all(`PRAGMA main.table_list(${identifier(table)})`);
  if (!listed) return [];
  if (listed.type !== "table") throw refuse("is a view or a virtual table");
  const columns = connection.all(`PRAGMA main.table_xinfo(${identifier(table)})`);
  if (columns.some(({ hidden }) => hidden !== 0)) throw refuse("has a generated column");
  return columns.map(({ name }) => name as string);
}

function* storedRows(
  connection: sqlite.Database,
  table: string,
  wanted: readonly string[],
  label: string,
): Generator<DatabaseRow> {
  const stored = storedColumns(connection, table, label);
  const columns = wanted.filter((column) => stored.includes(column));
  if (columns.length === 0) return;
  const statement = connection.prepare(
    `SELECT ${columns.map(identifier).join(", ")} FROM ${identifier(table)} NOT INDEXED`,
  );
  try {
    yield* statement.iterate();
  } finally {
    statement.finalize();
  }
}

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
