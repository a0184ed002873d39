import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { type StreamData } from "../../model/stream-data.js";
import { listOf } from "../../model/text.js";
import { hashed } from "../../io/hashed-source.js";
import { openInput } from "../../node/open-source.js";
import { join, type Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import type { Input } from "../../node/read-inputs.js";
import { readRunFolder } from "./folders.js";
import { readMemoryFile } from "./memories.js";
import { readStreamTable } from "./tables.js";

export interface StreamContext extends ReadContext {
  data: StreamData;
  passAt: number;
}

const TABLE = /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx)$/i;
const CANDIDATE = /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx|txt)$/i;
/** An end to links that go in circles. */
const DEEPEST = 10;

const sizeOf = ({
  episodes,
  totals,
  tasks,
  workflows,
  trajectories,
  banks,
  patches,
}: StreamData): number =>
  sumBy([episodes, totals, tasks, workflows, trajectories, banks, patches], ({ length }) => length);

/** Adds every episode, total and memory in a file, a folder or an archive to `data`. */
export async function readStreams(
  { path, passAt = 1 }: Input,
  shared: ReadContext,
  data: StreamData,
): Promise<void> {
  const context = { ...shared, passAt, data };
  const before = sizeOf(data);
  const { source: opened, file } = await openInput(path, (entry) => CANDIDATE.test(entry));
  const source = hashed(opened, context.hashes);
  const unread: InputError[] = [];
  try {
    if (file === undefined) await search(source, "", context, unread, 0);
    else await readFile(source, file, context, unread);
  } finally {
    source.close();
  }
  if (sizeOf(data) === before) {
    throw (
      unread[0] ??
      new InputError(
        path,
        "no episodes or memories could be read here.",
        "Give a table of episodes or totals, a folder of results, or a memory's file.",
      )
    );
  }
  if (unread.length > 0)
    context.warn(
      "unused-file",
      `Not read: ${listOf(
        unread.map(({ message }) => message),
        2,
      )}`,
    );
}

async function search(
  source: Source,
  folder: string,
  context: StreamContext,
  unread: InputError[],
  depth: number,
): Promise<void> {
  const isRun = await readRunFolder(source, folder, context);
  const { files, folders } = source.list(folder);
  // A run's own folder holds its harness's settings, and may hold its memory.
  for (const name of files.filter((own) => CANDIDATE.test(own) && !(isRun && /\.json$/i.test(own))))
    await readFile(source, join(folder, name), context, unread);
  if (isRun || depth === DEEPEST) return;
  for (const name of folders.filter((own) => !/^([._]|node_modules$)/.test(own)))
    await search(source, join(folder, name), context, unread, depth + 1);
}

/** A file of no known kind goes into `unread`. One of a known kind that is broken stops the reading. */
async function readFile(
  source: Source,
  path: string,
  context: StreamContext,
  unread: InputError[],
): Promise<void> {
  if (await readMemoryFile(source, path, context)) return;
  const why =
    TABLE.test(path) || !CANDIDATE.test(path)
      ? await readStreamTable(source, path, context)
      : new InputError(
          source.label(path),
          "it holds no workflows.",
          "If it is a table, name it .csv.",
        );
  if (why) unread.push(why);
}
