// Finds the episodes, totals and memories in an input.
import { join, type Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { StreamData } from "../../model/stream-data.js";
import { SkippedParts } from "../skipped-parts.js";
import { walk, type FolderVisitor, type OpenedInput, type WalkableSource } from "../walk.js";
import { readEpisodeTable } from "./episode-table.js";
import { readMemoryFile } from "./memory-files.js";
import { readRunFolder } from "./run-folders.js";
import type { StreamContext } from "./stream-context.js";
import { originOf } from "./stream-origin.js";

/** A file of no known kind. */
interface UnreadFile {
  label: string;
  reason: InputError;
}

/** Whether a file may hold episodes, totals or memories, by its name. */
export function mayHoldStreams(path: string): boolean {
  return /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx|txt)$/i.test(path);
}

/** Adds every episode, total and memory in a file, a folder or an archive to the context's data. */
export async function readStreams(
  { path, source, file }: OpenedInput,
  context: StreamContext,
): Promise<void> {
  const sizeBefore = sizeOf(context.data);
  const skipped = new SkippedParts();
  const unread =
    file === undefined
      ? await readFolders(source, context, skipped)
      : await readFiles(source, [file], context);

  const anyWasRead = sizeOf(context.data) > sizeBefore;
  skipped.report(anyWasRead, context.warn);
  if (!anyWasRead) throw unread[0]?.reason ?? nothingRead(path);
  for (const { label, reason } of unread) {
    context.warn(
      "unused-file",
      "Not read. Mend a file that holds results, and move any other out of the input.",
      `${label} (${reason.message.replace(`${label}: `, "")})`,
    );
  }
}

/** Returns why each file of no known kind went unread. */
async function readFolders(
  source: WalkableSource,
  context: StreamContext,
  skipped: SkippedParts,
): Promise<UnreadFile[]> {
  const unread: UnreadFile[] = [];
  const visit: FolderVisitor = async (at, descend) => {
    const isRun = await readRunFolder(source, at.path, context);
    // A run's folder may hold its memory, but its JSON files are its harness's settings.
    const paths = at.files
      .filter((name) => mayHoldStreams(name) && !(isRun && /\.json$/i.test(name)))
      .map((name) => join(at.path, name));
    unread.push(...(await readFiles(source, paths, context)));
    if (!isRun) await descend();
  };
  await walk(source, visit, skipped.skip, isSuperseded);
  return unread;
}

/** Harnesses put an underscore before the name of a folder whose results were replaced. */
function isSuperseded(folderName: string): boolean {
  return folderName.startsWith("_");
}

/** Returns why each file of no known kind went unread. A broken file of a known kind throws. */
async function readFiles(
  source: Source,
  paths: readonly string[],
  context: StreamContext,
): Promise<UnreadFile[]> {
  const unread: UnreadFile[] = [];
  for (const path of paths) {
    if (await readMemoryFile(source, path, context)) continue;
    const reason = /\.txt$/i.test(path)
      ? noWorkflows(source.label(path))
      : await readEpisodeTable(
          tableAt(source, path),
          originOf(source, path, context.disk),
          context,
        );
    if (reason) unread.push({ label: source.label(path), reason });
  }
  return unread;
}

function sizeOf(data: StreamData): number {
  const { episodes, totals, tasks, workflows, trajectories, banks, patches } = data;
  const lists = [episodes, totals, tasks, workflows, trajectories, banks, patches];
  return sumBy(lists, (list) => list.length);
}

function noWorkflows(file: string): InputError {
  return new InputError(file, "it holds no workflows.", "If it is a table, name it .csv.");
}

function nothingRead(path: string): InputError {
  return new InputError(
    path,
    "no episodes or memories could be read here.",
    "Give a table of episodes or totals, a folder of results, or a memory's file.",
  );
}
