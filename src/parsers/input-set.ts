// The steps before and after the formats' readers. None needs a disk.
import type { Hashes } from "../io/hashed-source.js";
import type { Account } from "../model/account.js";
import type { LogSummary } from "../model/log-summary.js";
import { READING_OPTIONS, withDefaults } from "../model/options.js";
import { InputError, type Warn } from "../model/problems.js";
import type { Run } from "../model/run.js";
import { compareText, quote, splitAtCommas, suggest } from "../model/text.js";
import type { WarningLog } from "../model/warning-log.js";
import type { FoundRun } from "./discover.js";
import { checkDuplicateRuns } from "./duplicate-runs.js";
import type { Input } from "./input.js";
import type { LogAccount } from "./log-account.js";
import { separateNames, type PartsOfPlace } from "./names.js";
import type { Disk, ReadContext } from "./read-context.js";
import { OUR_COLUMNS } from "./tables/table-specs.js";

export interface InputRun extends FoundRun {
  input: Input;
}

/** The settings that hold for all inputs alike. */
export type InputSetOptions = Partial<Pick<ReadContext, "modes" | "progress" | "parents" | "disk">>;

/** Rewrites the paths in a warning's text. */
type Shorten = (text: string) => string;

const NO_DISK: Disk = {
  namesAlong: (path) => path.split("/"),
  logsAt: () => Promise.resolve(undefined),
  withDatabase: () => Promise.reject(new Error("Rows in memory hold no database.")),
};

/** Inputs that are read together. Read each with its `contextFor`, and then `name` and `finish` their runs. */
export class InputSet {
  /** The totals of each harness log read so far. */
  readonly logs: LogSummary[] = [];
  /** The account of each log, once `finish` has closed them. */
  readonly accounts: Account[] = [];
  private readonly openAccounts: LogAccount[] = [];
  private readonly mapped = new Set<string>();

  constructor(
    private readonly inputs: readonly Input[],
    private readonly log: WarningLog,
    private readonly options: InputSetOptions = {},
    private readonly shorten: Shorten = (text) => text,
  ) {}

  private readonly warn: Warn = (code, message, detail) => {
    this.log.general(code, this.shorten(message), detail && this.shorten(detail));
  };

  contextFor(input: Input, hashes?: Hashes): ReadContext {
    const { modes = [], progress = () => {}, parents, disk = NO_DISK } = this.options;
    return {
      warn: this.warn,
      progress,
      disk,
      options: withDefaults(input, READING_OPTIONS),
      parents,
      hashes,
      modes,
      columns: columnsOf(input),
      mapped: this.mapped,
      metrics: splitAtCommas(input.metric),
      logs: this.logs,
      accounts: this.openAccounts,
    };
  }

  /** Gives each run a name of its own, by which a table of held-out scores may then refer to it. */
  name(runs: readonly InputRun[], partsOf?: PartsOfPlace): void {
    checkDuplicateRuns(runs, this.warn);
    separateNames(runs, partsOf);
  }

  /** Gives each run its input's options, and returns them sorted by name. */
  finish(runs: readonly InputRun[]): InputRun[] {
    this.checkMappingsUsed();
    for (const account of this.openAccounts) {
      this.accounts.push({ ...account.close(this.warn), place: this.shorten(account.place) });
    }
    // The summaries travel with the results, as warnings do.
    for (const [index, log] of this.logs.entries()) {
      this.logs[index] = { ...log, file: this.shorten(log.file) };
    }
    const sorted = runs.toSorted((a, b) => compareText(a.run.name, b.run.name));
    for (const { run, input } of sorted) applyOverrides(run, input, this.log.about(run.name));
    return sorted;
  }

  private checkMappingsUsed(): void {
    const mappings = this.inputs.flatMap((input) => Object.entries(input.columns ?? {}));
    for (const [ours, theirs] of mappings) {
      if (this.mapped.has(ours)) continue;
      throw new InputError(
        `--column ${ours}=${theirs}`,
        `no table that takes ${quote(ours)} has a column ${quote(theirs)}.`,
        "Check the header's spelling.",
      );
    }
  }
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

function applyOverrides(run: Run, { draw, simulated, sameTasks }: Input, warn: Warn): void {
  if (simulated) run.simulated = true;
  if (sameTasks !== undefined && run.kind === "outcomes") run.sameTasks = sameTasks;
  if (draw && run.draw && draw !== run.draw) {
    warn(
      "draw-overridden",
      "The input states another draw than the one that you gave, and yours was used. Drop the " +
        "draw option unless you know the input to be wrong.",
      `${run.draw}, read as ${draw}`,
    );
  }
  run.draw = draw ?? run.draw;
}
