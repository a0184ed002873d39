// Finds the episodes, totals and memories in an input.
import { join } from "../../io/source.js";
import { GZIPPED_TABLE, isUnpackedBeside } from "../../io/table/table-stem.js";
import { InputError } from "../../model/problems.js";
import { openAccount } from "../log-account.js";
import { SkippedParts } from "../skipped-parts.js";
import { walk, type FolderEntry, type FolderVisitor, type OpenedInput } from "../walk.js";
import { isPatchStore, patchFilesUnder } from "./memory-files.js";
import { readRunFolder } from "./run-folders.js";
import { checkSharedNames } from "./shared-names.js";
import type { StreamContext } from "./stream-context.js";
import { readFiles, type UnreadFile } from "./stream-files.js";
import { isSuperseded } from "./stream-origin.js";
import { attemptPart, recordsIn, type StreamSearch } from "./stream-search.js";
import { whyNotOpened } from "./unread-forms.js";

/** Whether a file may hold episodes, totals or memories, by its name. */
export function mayHoldStreams(path: string): boolean {
  return /\.(csv|tsv|jsonl?|ndjson|parquet|xlsx|txt|eval)$/i.test(path) || GZIPPED_TABLE.test(path);
}

/** Adds every episode, total and memory in a file, a folder or an archive to the context's data. */
export async function readStreams(input: OpenedInput, context: StreamContext): Promise<void> {
  const recordsBefore = recordsIn(context.data);
  // The logs' summaries are dropped, since they hold paths and count superseded trials too.
  const [unread] = await searchStreams(input, { ...context, logs: [] });
  if (recordsIn(context.data) === recordsBefore) throw unread?.reason ?? nothingRead(input.path);
  checkSharedNames(context.data.episodes, context.warn);
}

/** The same, but an input that holds nothing known is no error. Returns its files of no known kind. */
export async function searchStreams(
  { source, file }: OpenedInput,
  context: StreamContext,
): Promise<UnreadFile[]> {
  const { data, warn } = context;
  const resultsBefore = recordsIn(data) - data.tasks.length;
  const search: StreamSearch = { source, context, skipped: new SkippedParts() };
  const unread =
    file === undefined ? await readFolders(search) : (await readFiles(search, "", [file])).unread;

  // A list of tasks is no reason to go on without the results.
  search.skipped.report(recordsIn(data) - data.tasks.length > resultsBefore, warn);
  for (const { path, reason } of unread) {
    const label = source.label(path);
    warn(
      "unused-file",
      "Not read. Mend a file that holds results, and move any other out of the input.",
      `${label} (${reason.message.replace(`${label}: `, "")})`,
    );
  }
  return unread;
}

async function readFolders(search: StreamSearch): Promise<UnreadFile[]> {
  const { source, skipped } = search;
  const unread: UnreadFile[] = [];
  const coveredPaths = new Set<string>();

  const visit: FolderVisitor = async (at, descend) => {
    if (coveredPaths.has(at.path)) return;
    const ofRun = await attemptPart(search, (context) => readRunFolder(source, at.path, context));
    // A run that can't be read is left out whole, with its memory.
    if (!ofRun) return;
    const covered = new Set(ofRun);
    const names = at.files.filter(
      (name) => mayHoldStreams(name) && !covered.has(name) && !isUnpackedBeside(name, at.files),
    );
    const files = await readFiles(search, at.path, names);
    unread.push(...files.unread, ...unopenedFiles(at, covered, search));
    for (const name of files.covers) covered.add(name);

    await readHiddenFolders(at, covered, search);
    for (const name of covered) coveredPaths.add(join(at.path, name));
    await descend();
  };
  await walk(source, visit, skipped.skip, isSuperseded);
  return unread;
}

function unopenedFiles(
  { path: folder, files }: FolderEntry,
  covered: ReadonlySet<string>,
  { source }: StreamSearch,
): UnreadFile[] {
  return files.flatMap((name) => {
    if (mayHoldStreams(name) || covered.has(name)) return [];
    const path = join(folder, name);
    const reason = whyNotOpened(source, path);
    return reason ? { path, reason } : [];
  });
}

/** The walk skips each folder whose name starts with _. All but EvoMem's store were set aside. */
async function readHiddenFolders(
  { path, folders }: FolderEntry,
  covered: ReadonlySet<string>,
  search: StreamSearch,
): Promise<void> {
  const { source, context } = search;
  const hidden = folders.filter((name) => isSuperseded(name) && !covered.has(name));
  if (hidden.length === 0) return;
  const account = openAccount(context, source.label(path));
  account.found("folders", hidden.length);
  for (const name of hidden) {
    if (!isPatchStore(name)) {
      account.leftOut("folders", "set aside by a leading _");
      continue;
    }
    account.used("folders");
    for (const { folder, names } of patchFilesUnder(source, join(path, name))) {
      await readFiles(search, folder, names);
    }
  }
}

function nothingRead(path: string): InputError {
  return new InputError(
    path,
    "no episodes or memories could be read here.",
    "Give a table of episodes or totals, a harness's logs, a folder of results, or a memory's file.",
  );
}
