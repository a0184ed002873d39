import type { LogSummary } from "../model/log-summary.js";
import type { InputOptions } from "../model/options.js";
import { InputError, type Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { emptyStreamData, type StreamData } from "../model/stream-data.js";
import { compareText, quote, suggest } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import { discover, type FoundRun } from "../parsers/discover.js";
import type { Hashes } from "../io/hashed-source.js";
import { PARSERS } from "../parsers/index.js";
import { separateNames } from "../parsers/names.js";
import type { ReadContext } from "../parsers/parser.js";
import { OUR_COLUMNS } from "../parsers/tables/specs.js";

/** A folder, an archive or a file, and how to read it. */
export interface Input extends InputOptions {
  path: string;
  /** In a plan that has both: runs of revisions, or episodes and memories. */
  holds?: "runs" | "streams";
}

export interface InputRun extends FoundRun {
  input: Input;
}

export interface Read {
  /** Sorted by name, each name unique. */
  runs: InputRun[];
  logs: LogSummary[];
  streams?: StreamData & { simulated: boolean };
}

export interface ReadOptions extends Partial<Pick<ReadContext, "modes" | "progress" | "parents">> {
  holdsStreams?: (input: Input) => boolean;
  /** An input may be harness logs alone. */
  looseLogs?: boolean;
  /** Filled with the hashes of the files read of each input. */
  hashes?: Map<Input, Hashes>;
}

/** Reads every run of every input. */
export async function readInputs(
  inputs: readonly Input[],
  log: WarningLog,
  {
    looseLogs = false,
    hashes,
    holdsStreams,
    modes = [],
    progress = () => {},
    parents,
  }: ReadOptions = {},
): Promise<Read> {
  const mapped = new Set<string>();
  const read: Read = { runs: [], logs: [] };
  const { runs, logs } = read;
  for (const input of inputs.toSorted((a, b) => compareText(a.path, b.path))) {
    const context: ReadContext = {
      mapped,
      logs,
      modes,
      progress,
      parents,
      warn: log.general,
      sameTasks: input.sameTasks,
      hashes: hashes?.set(input, new Map()).get(input),
      columns: columnsOf(input),
      metrics: input.metric?.split(",").map((metric) => metric.trim()) ?? [],
    };
    if (holdsStreams?.(input)) {
      read.streams ??= { ...emptyStreamData(), simulated: false };
      read.streams.simulated ||= input.simulated ?? false;
      await (await import("../parsers/streams/read.js")).readStreams(input, context, read.streams);
    } else runs.push(...(await readInput(input, context, looseLogs)));
  }
  for (const [ours, theirs] of inputs.flatMap((input) => Object.entries(input.columns ?? {}))) {
    if (mapped.has(ours)) continue;
    throw new InputError(
      `--column ${ours}=${theirs}`,
      `no table that takes ${quote(ours)} has a column ${quote(theirs)}.`,
      "Check the header's spelling.",
    );
  }

  separateNames(runs, log.general);
  runs.sort((a, b) => compareText(a.run.name, b.run.name));
  for (const { run, input } of runs) applyOverrides(run, input, log.about(run.name));
  return read;
}

function columnsOf(input: Input): Map<string, string> {
  const columns = new Map(Object.entries(input.columns ?? {}));
  const unknown = [...columns.keys()].find((ours) => !OUR_COLUMNS.includes(ours));
  if (unknown === undefined) return columns;
  throw new InputError(
    `--column ${unknown}`,
    "this is no column of ours.",
    suggest(unknown, OUR_COLUMNS),
  );
}

async function readInput(
  input: Input,
  shared: ReadContext,
  looseLogs: boolean,
): Promise<InputRun[]> {
  const leftOut: string[] = [];
  const context: ReadContext = {
    ...shared,
    warn(code, message) {
      if (code === "run-not-read") leftOut.push(message);
      shared.warn(code, message);
    },
  };
  const parsers = PARSERS.filter(({ format }) => format === (input.format ?? format));
  const found = await discover(input.path, parsers, context);
  if (found.length > 0) return found.map((run) => ({ ...run, input }));

  const logs =
    leftOut.length > 0 || input.format
      ? []
      : await (await import("../parsers/harness/at-path.js")).logsAt(input.path, shared.warn);
  if (logs.length > 0 && context.parents) {
    return [
      {
        run: await (
          await import("../parsers/tables/parents.js")
        ).readParentLog(input.path, context),
        place: input.path,
        input,
      },
    ];
  }
  if (logs.length > 0 && looseLogs) {
    const { scoresOf } = await import("../parsers/harness/scores.js");
    shared.logs.push(...logs.map((own) => scoresOf(own, context.metrics, shared.warn).summary));
    return [];
  }
  if (logs.length > 0) {
    throw new InputError(
      input.path,
      `a log of ${logs[0]!.harness} has one agent's scores, but doesn't say who its parent is.`,
      "Name each agent's log in agents.csv and each parent and child in revisions.csv, and give their folder.",
    );
  }
  throw new InputError(
    input.path,
    "no run could be read here.",
    leftOut[0] ??
      `Give a folder or an archive that holds one of: ${parsers.map((p) => p.looksLike).join("; ")}.`,
  );
}

function applyOverrides(run: Run, { draw, simulated, sameTasks }: Input, warn: Warn): void {
  if (simulated) run.simulated = true;
  if (sameTasks !== undefined && run.kind === "outcomes") run.sameTasks = sameTasks;
  if (draw && run.draw && draw !== run.draw) {
    warn(
      "draw-overridden",
      `The input says that its draw is ${run.draw}, but it was read as ${draw}, as asked. ` +
        "Drop the draw option unless you know the input to be wrong.",
    );
  }
  run.draw = draw ?? run.draw;
}
