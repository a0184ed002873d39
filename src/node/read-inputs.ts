import type { Hashes } from "../io/hashed-source.js";
import type { Account } from "../model/account.js";
import { groupBy } from "../model/collections.js";
import { pathsAmong } from "../model/held-out-scores.js";
import type { LogSummary } from "../model/log-summary.js";
import { InputError, UnknownInputError, type Warn } from "../model/problems.js";
import { emptyStreamData, type StreamData } from "../model/stream-data.js";
import { compareText } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { chooseFormats } from "../parsers/detection.js";
import { discover, type FoundRun } from "../parsers/discover.js";
import { FORMATS } from "../parsers/index.js";
import { InputSet, type InputRun, type InputSetOptions } from "../parsers/input-set.js";
import type { Input } from "../parsers/input.js";
import type { ReadContext } from "../parsers/read-context.js";
import { diskNoting } from "./disk.js";
import { pathExists, withoutModel } from "./plain-files.js";
import { ShortPaths } from "./short-paths.js";
import { withInput } from "./walkable-source.js";

export interface InputsRead {
  /** Sorted by name, each name unique. */
  runs: InputRun[];
  logs: LogSummary[];
  accounts: Account[];
  streams?: StreamData & { simulated: boolean };
}

export interface ReadOptions extends InputSetOptions {
  holdsStreams?: (input: Input) => boolean;
  /** An input may be harness logs alone, or streams, of which only the accounts are kept. */
  looseLogs?: boolean;
  /** Held-out scores need not exist yet, as when a plan is locked before the agents are tested. */
  awaitsHeldOut?: boolean;
  /** Filled with the hashes of the files read of each input, and of each path of held-out scores. */
  hashes?: Map<Input, Hashes>;
}

/** Reads every run and stream of every input from the disk. */
export async function readInputs(
  inputs: readonly Input[],
  log: WarningLog,
  options: ReadOptions = {},
): Promise<InputsRead> {
  const { looseLogs = false, hashes, holdsStreams } = options;
  const sorted = inputs.toSorted((a, b) => compareText(a.path, b.path));
  const paths = new ShortPaths();
  for (const { path } of sorted) paths.add(path);
  const disk = diskNoting(paths);
  const inputSet = new InputSet(inputs, log, { ...options, disk }, paths.shorten);
  const read: InputsRead = { runs: [], logs: inputSet.logs, accounts: inputSet.accounts };
  for (const input of sorted) {
    hashes?.set(input, new Map());
    const context = inputSet.contextFor(input, hashes?.get(input));
    if (holdsStreams?.(input)) {
      read.streams ??= { ...emptyStreamData(), simulated: false };
      read.streams.simulated ||= input.simulated ?? false;
      await addStreams(input, context, read.streams);
    } else {
      const found = looseLogs
        ? await readAnything(input, context)
        : await readRuns(input, context, false);
      for (const foundRun of found) read.runs.push({ ...foundRun, input });
    }
  }
  inputSet.name(read.runs, (place) => disk.namesAlong(place));
  // Inputs that name the same table share it, so that its rows must say which run they are about.
  for (const sharers of groupBy(sorted, (input) => JSON.stringify(input.heldOutScores)).values()) {
    const input = sharers[0]!;
    const named = pathsAmong(input.heldOutScores);
    const isAwaited = options.awaitsHeldOut && !named.map(withoutModel).some(pathExists);
    if (named.length === 0 || isAwaited) continue;
    for (const path of named) paths.add(path);
    const runs = read.runs.filter((run) => sharers.includes(run.input));
    await addHeldOut(input, runs, inputSet, hashes);
  }
  read.runs = inputSet.finish(read.runs);
  return read;
}

/** Each path is hashed as an input of its own, since it may move apart from the run. */
async function addHeldOut(
  input: Input,
  runs: readonly InputRun[],
  inputSet: InputSet,
  hashes: ReadOptions["hashes"],
): Promise<void> {
  const paths = input.heldOutScores!;
  const byPath = new Map<string, Hashes>(pathsAmong(paths).map((path) => [path, new Map()]));
  for (const [path, fileHashes] of byPath) hashes?.set({ path }, fileHashes);
  const { readHeldOut } = await import("./read-held-out.js");
  await readHeldOut(paths, runs, (path) => inputSet.contextFor(input, hashes && byPath.get(path)));
}

async function addStreams(input: Input, context: ReadContext, data: StreamData): Promise<void> {
  const { mayHoldStreams, readStreams } = await import("../parsers/streams/read-streams.js");
  await withInput(input.path, { wants: mayHoldStreams, hashes: context.hashes }, (opened) =>
    readStreams(opened, { ...context, data }),
  );
}

async function readAnything(input: Input, context: ReadContext): Promise<FoundRun[]> {
  const { inspectInput } = await import("./inspect-input.js");
  return inspectInput(input, context, (held) => readRuns(input, held, true));
}

async function readRuns(
  input: Input,
  context: ReadContext,
  looseLogs: boolean,
): Promise<FoundRun[]> {
  // If no run is found, the reason why one was left out is the best advice.
  let firstLeftOut: string | undefined;
  const warn: Warn = (code, message, detail) => {
    if (code === "run-not-read") firstLeftOut ??= detail ? `${detail}: ${message}` : message;
    context.warn(code, message, detail);
  };
  const formats = chooseFormats(FORMATS, input.format);
  const wants = (path: string): boolean => formats.tried.some((format) => format.wants?.(path));
  const found = await withInput(input.path, { wants, hashes: context.hashes }, (opened) =>
    discover(opened, formats, { ...context, warn }),
  );
  if (found.length > 0) return found;

  if (firstLeftOut === undefined && !input.format) {
    const { readLoneLogs } = await import("./lone-logs.js");
    const fromLogs = await readLoneLogs(input.path, context, looseLogs);
    if (fromLogs) return fromLogs;
  }
  const problem = "no run could be read here.";
  if (firstLeftOut !== undefined) throw new InputError(input.path, problem, firstLeftOut);
  const readable = formats.tried.map(({ looksLike }) => looksLike).join("; ");
  throw new UnknownInputError(
    input.path,
    problem,
    `Give a folder or an archive that holds one of: ${readable}.`,
  );
}
