import type { Run } from "../../model/run.js";
import { baseName, type Source } from "../../io/source.js";
import type { Parser, ReadContext } from "../parser.js";
import { holds, tableOf } from "./specs.js";
import { tablesInFolder, tablesInWorkbook, type TableSet } from "./table-set.js";

const wants = (path: string): boolean => tableOf(baseName(path)) !== undefined;

export const tables: Parser = {
  format: "tables",
  looksLike: "tables (revisions.csv, with outcomes.csv or agents.csv)",
  recognizes: (listing) =>
    holds(listing, "revisions") || holds(listing, "outcomes") || holds(listing, "agents"),
  wants,
  read: (source, folder, context) =>
    readSet(tablesInFolder(source, folder, context.warn), source, folder, context),
};

export const counts: Parser = {
  format: "counts",
  looksLike: "a counts.csv",
  recognizes: (listing) => holds(listing, "counts"),
  wants,
  async read(source, folder, context) {
    const set = tablesInFolder(source, folder, context.warn);
    return (await import("../counts/format.js")).readCounts(set.tables.counts!, set.name, context);
  },
};

/** A workbook whose sheets are the tables. One that was merely come across may be no study. */
export async function readWorkbook(
  source: Source,
  folder: string,
  path: string,
  context: ReadContext,
  optional?: "optional",
): Promise<Run[]> {
  const set = await tablesInWorkbook(source, path, context.warn);
  return optional && Object.keys(set.tables).length === 0
    ? []
    : readSet(set, source, folder, context);
}

async function readSet(
  set: TableSet,
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { counts, revisions, outcomes } = set.tables;
  if (counts && !revisions && !outcomes)
    return (await import("../counts/format.js")).readCounts(counts, set.name, context);
  if (counts)
    context.warn(
      "unused-file",
      `${counts.label} was not read. The full tables beside it were used.`,
    );
  if (!revisions && context.parents)
    return [await (await import("./parents.js")).readParents(set, source, folder, context)];
  return (await import("./study.js")).readStudy(set, source, folder, context);
}
