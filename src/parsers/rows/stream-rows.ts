// Rows in memory as episodes and memories.
import { rowRecords, rowTable, type Rows } from "../../io/table/row-table.js";
import { InputError } from "../../model/problems.js";
import { idAt, malformed, textAt } from "../harness/log-fields.js";
import { readEpisodeTable } from "../streams/episode-table.js";
import { isMemoryRecord, MemoryCollector } from "../streams/memory-records.js";
import type { StreamContext } from "../streams/stream-context.js";
import type { Origin } from "../streams/stream-origin.js";
import { addWorkflows } from "../streams/workflow-account.js";
import { DEFAULT_NAME, STREAM_KEYS, type RowTables } from "./row-tables.js";

/** A table's key stands where its file's name would, and so is its origin's stem. */
type RowsReader = (rows: Rows, origin: Origin, context: StreamContext) => Promise<void> | void;

const READERS: Record<(typeof STREAM_KEYS)[number], RowsReader> = {
  episodes: readEpisodeRows,
  totals: readEpisodeRows,
  tasks: readTaskRows,
  memories: recordReader("memory_items"),
  trajectories: recordReader("action_list"),
  patches: recordReader("change_types"),
  workflows: readWorkflowRows,
};

/** Adds every episode, total and memory in the tables to the context's data. */
export async function readStreamRows(
  tables: RowTables,
  name: string,
  context: StreamContext,
): Promise<void> {
  // A name such as "run2" takes its system from the folder around it, so there has to be one.
  const folders = [DEFAULT_NAME, ...name.split("/")];
  for (const key of STREAM_KEYS) {
    const rows = tables[key];
    if (rows) await READERS[key](rows, { folders, stem: key }, context);
  }
  if (Object.values(context.data).every((records: unknown[]) => records.length === 0)) {
    throw new InputError(
      name,
      "no episodes or memories could be read here.",
      `Give rows in one of the tables ${STREAM_KEYS.join(", ")}.`,
    );
  }
}

/** A folder may hold tables of other kinds, but a table given by its name must be what it says. */
async function readEpisodeRows(rows: Rows, origin: Origin, context: StreamContext): Promise<void> {
  const misfit = await readEpisodeTable(rowTable(rows, origin.stem), origin, context);
  if (misfit) throw misfit;
}

async function readTaskRows(rows: Rows, origin: Origin, context: StreamContext): Promise<void> {
  const misfit = await readEpisodeTable(rowTable(rows, origin.stem), origin, context, notTasks);
  if (misfit) throw misfit;
}

function notTasks({ file }: { file: string }): InputError {
  return new InputError(
    file,
    'the tasks of a stream need the column "task", with "group" or "template", and no results.',
    "Rename or map its columns, or leave the table out.",
  );
}

function recordReader(neededKey: string): RowsReader {
  return (rows, origin, context) => {
    const collector = new MemoryCollector(origin.stem, "row", origin, context);
    const runs = new Set<string>();
    for (const { record, number } of rowRecords(rows, origin.stem)) {
      const place = `${origin.stem}, row ${number}`;
      if (!isMemoryRecord(record)) throw malformed(place, neededKey);
      runs.add(JSON.stringify([record.system, record.run]));
      if (neededKey === "memory_items" && runs.size > 1) {
        throw new InputError(
          place,
          "it is of another system or run, and each builds its own memory.",
          "Give one run's rows at a time.",
        );
      }
      collector.add(record, number);
    }
    collector.finish();
  };
}

function readWorkflowRows(rows: Rows, { stem }: Origin, context: StreamContext): void {
  for (const { record, number } of rowRecords(rows, stem)) {
    const place = `${stem}, row ${number}`;
    const site = idAt(record, "site", place);
    if (!addWorkflows(textAt(record, "text") ?? "", site, place, context)) {
      throw new InputError(
        `${place}, column "text"`,
        "it holds no workflows.",
        "Give the text as the memory's file has it, with each workflow's heading and actions.",
      );
    }
  }
}
