import type { Source } from "../source.js";
import type { Form, TableFile } from "./cell-grid.js";

/** Each loads its library only when a file needs it. */
const FORMS: Record<string, () => Promise<Form>> = {
  json: async () => (await import("./json-table.js")).json,
  jsonl: async () => (await import("./json-table.js")).jsonLines,
  ndjson: async () => (await import("./json-table.js")).jsonLines,
  parquet: async () => (await import("./parquet.js")).parquet,
  xlsx: async () => (await import("./workbook.js")).workbook,
};

/** The form is told by the file's extension, and anything else is taken for delimited text. */
export function tableAt(source: Source, path: string): TableFile {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  const load = Object.hasOwn(FORMS, extension)
    ? FORMS[extension]!
    : async (): Promise<Form> => (await import("./csv-table.js")).delimited;
  return {
    label: source.label(path),
    open: async (warn, use) => (await load())(source, path).open(warn, use),
  };
}
