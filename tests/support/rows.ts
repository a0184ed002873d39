import { join } from "node:path";
import { readdirSync } from "node:fs";
import Papa from "papaparse";
import { simulate, type RowTables, type SimulateOptions } from "../../src/index.js";
import { freshPath, read } from "./files.js";

/** A folder's CSV files as a program would hold them, with numbers and booleans typed. */
export function rowsIn(path: string): RowTables {
  const files = readdirSync(path).filter((file) => file.endsWith(".csv"));
  const tables = files.map((file) => [
    file.replace(".csv", ""),
    Papa.parse(read(join(path, file)), { header: true, dynamicTyping: true, skipEmptyLines: true })
      .data,
  ]);
  return Object.fromEntries(tables);
}

/** The same simulated data, as a folder and as rows. */
export async function simulatedBothWays(options: SimulateOptions) {
  const path = freshPath();
  await simulate(path, options);
  return { path, tables: rowsIn(path) };
}
