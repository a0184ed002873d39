// `inspect` isn't told what an input holds, so one without runs is also tried as streams.
import { InputError, UnknownInputError, type Warn } from "../model/problems.js";
import { emptyStreamData, type StreamData } from "../model/stream-data.js";
import type { FoundRun } from "../parsers/discover.js";
import type { Input } from "../parsers/input.js";
import type { ReadContext } from "../parsers/read-context.js";
import { mayHoldStreams, searchStreams } from "../parsers/streams/read-streams.js";
import { tableOf } from "../parsers/tables/table-names.js";
import { baseName } from "../io/source.js";
import { withInput } from "./walkable-source.js";

/** Streams may have a table of tasks too. Any of these shows that the input was meant as runs. */
const TABLES_OF_RUNS: readonly (string | undefined)[] = ["revisions", "outcomes", "counts"];

/** One way of reading an input. What it reported is held back until it is kept. */
interface HeldBack<Result> {
  result?: Result;
  error?: InputError;
  /** Passes on its warnings, logs and accounts, or throws its error. */
  keep(): void;
}

/** Returns the input's runs. If it has none, its streams' accounts go to the context. */
export async function inspectInput(
  input: Input,
  context: ReadContext,
  readRuns: (context: ReadContext) => Promise<FoundRun[]>,
): Promise<FoundRun[]> {
  const asRuns = await heldBack(context, readRuns);
  if (asRuns.result?.length || input.format) {
    asRuns.keep();
    return asRuns.result ?? [];
  }
  const isRead = asRuns.error === undefined;
  const asStreams = await heldBack(context, (held) => holdsStreams(input, held, isRead));
  // Where no format knew the input, a fault that the streams' readers found is the better advice.
  const preferStreams = asStreams.result ?? asRuns.error instanceof UnknownInputError;
  (preferStreams ? asStreams : asRuns).keep();
  return [];
}

async function heldBack<Result>(
  context: ReadContext,
  read: (context: ReadContext) => Promise<Result>,
): Promise<HeldBack<Result>> {
  const warnings: Parameters<Warn>[] = [];
  const warn: Warn = (...warning) => warnings.push(warning);
  const held: ReadContext = { ...context, warn, logs: [], accounts: [] };
  try {
    const result = await read(held);
    const keep = (): void => {
      for (const warning of warnings) context.warn(...warning);
      for (const log of held.logs) context.logs.push(log);
      for (const account of held.accounts) context.accounts.push(account);
    };
    return { result, keep };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const keep = (): void => {
      throw error;
    };
    return { error, keep };
  }
}

/** `isRead` says that the input was read as logs, so that one file can hold nothing more. */
function holdsStreams({ path }: Input, context: ReadContext, isRead: boolean): Promise<boolean> {
  return withInput(path, { wants: mayHoldStreams }, async (opened) => {
    if (opened.file !== undefined && (isRead || !mayHoldStreams(opened.file))) return false;
    const data = emptyStreamData();
    const unread = await searchStreams(opened, { ...context, data });
    const meantAsRuns = unread.some((file) =>
      TABLES_OF_RUNS.includes(tableOf(baseName(file.path))),
    );
    return !meantAsRuns && isMoreThanLogs(data);
  });
}

/** Logs alone may belong to a run that couldn't be read, and have their own way of being shown. */
function isMoreThanLogs(data: StreamData): boolean {
  const { episodes, totals, workflows, trajectories, banks, patches } = data;
  return (
    episodes.some(({ harness, chain }) => harness === undefined || chain !== undefined) ||
    [totals, workflows, trajectories, banks, patches].some((list) => list.length > 0)
  );
}
