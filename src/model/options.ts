// An option is one schema. Its type, its flag, its plan key and its JSON Schema all come from that.
import * as z from "zod";
import { InputError } from "./problems.js";
import { DRAWS } from "./run.js";
import { numberFrom, oneOf, wholeNumberFrom } from "./schema.js";
import { suggest } from "./text.js";

/** Options by their keys. Each has a description, which is its help. */
export type OptionTable = Record<string, z.ZodType>;

/** The options as a caller gives them. */
export type Given<Table extends OptionTable> = z.input<z.ZodObject<Table>>;

/** The options with their defaults filled in. */
export type Settled<Table extends OptionTable> = z.output<z.ZodObject<Table>>;

export const textOption = z.string({ error: "Give text." }).min(1).optional();

export const switchOption = z.boolean({ error: "Give true or false." }).optional();

const GIVE_MAPPING = { error: "Give a mapping from names to text." };
const mappingOption = z.record(z.string(), z.string(GIVE_MAPPING), GIVE_MAPPING).optional();

const GIVE_PATHS = { error: "Give the path of a table, or a mapping from agents to their logs." };
const pathOption = z.string(GIVE_PATHS).min(1, GIVE_PATHS);
const logsOption = z
  .record(z.string(), pathOption, GIVE_PATHS)
  .refine((logs) => Object.keys(logs).length > 0, GIVE_PATHS);

/** Refuses unknown keys and bad values, which the type checker can't do for JavaScript callers. */
export function checkOptions(options: object, table: OptionTable, owner = "this job"): void {
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(table, key)) {
      throw new InputError(key, `${owner} has no such option.`, suggest(key, Object.keys(table)));
    }
    const cure = cureFor(table[key]!, value);
    if (cure) throw new InputError(key, `${String(value)} is not allowed.`, cure);
  }
}

/** What to give in place of `value`, if the option doesn't allow it. */
export function cureFor(option: z.ZodType, value: unknown): string | undefined {
  return option.safeParse(value).error?.issues[0]?.message;
}

export function defaultOf(option: z.ZodType): unknown {
  return option instanceof z.ZodDefault ? option.def.defaultValue : undefined;
}

/** A schema without the wrappers that make it optional or give it a default. */
export function unwrapped(schema: z.ZodType): z.ZodType {
  const isWrapper = schema instanceof z.ZodDefault || schema instanceof z.ZodOptional;
  return isWrapper ? unwrapped(schema.unwrap() as z.ZodType) : schema;
}

/** The table's options, taken from `given` or else from their defaults. Other keys are left behind. */
export function withDefaults<Table extends OptionTable>(
  given: NoInfer<Partial<Given<Table>>>,
  table: Table,
): Settled<Table> {
  const values: Record<string, unknown> = {};
  for (const [key, option] of Object.entries(table)) {
    const value = (given as Record<string, unknown>)[key] ?? defaultOf(option);
    if (value !== undefined) values[key] = value;
  }
  return values as Settled<Table>;
}

/** A table without some of its options, so that an option added to it later still comes along. */
export function without<Table extends OptionTable, Key extends keyof Table>(
  table: Table,
  keys: readonly Key[],
): Omit<Table, Key> {
  const kept = Object.entries(table).filter(([key]) => !keys.includes(key as Key));
  return Object.fromEntries(kept) as Omit<Table, Key>;
}

/** How scores become passes and failures. The grader is given every option of this table. */
export const PASS_RULES = {
  /** A task passes when its score is at least this. */
  passAt: numberFrom(-1e9, 1e9).default(1).describe("the lowest score that passes"),
  /** A task then passes when its score is at most `passAt`. */
  lowerIsBetter: switchOption.describe("a lower score is a better one"),
  /** Overrides a log that states or implies the opposite. */
  higherIsBetter: switchOption.describe("a higher score is a better one, whatever the log implies"),
  /** The scorings, joined by commas, for which a lower score is better, where that isn't so for all. */
  minimize: textOption.describe("the scorings, joined by commas, for which lower is better"),
  /** Which of a task's repeated evaluations must pass. */
  repeats: oneOf(["majority", "any", "all", "first"])
    .default("majority")
    .describe("which repeated evaluations must pass"),
  /** Whether an errored task counts as not evaluated or as a failure. */
  errors: oneOf(["omit", "fail"])
    .default("omit")
    .describe("count an errored task as not evaluated, or as a failure"),
  /** Puts empty patches into the pool, or takes them out, whatever the system drew from. */
  pool: oneOf(["with-empty", "without-empty"])
    .optional()
    .describe("put empty patches into the pool, or take them out"),
  /** Under screening: the source of the parent's scores on the tasks not shown. `full`, if absent. */
  parentScores: oneOf(["full", "minibatches"])
    .optional()
    .describe(
      "screened runs: compare with the parent's full evaluation, or with its other minibatches",
    ),
  /** Without this, a log in which nearly every target was repaired may have lost its other children. */
  allChildren: switchOption.describe("the log holds every child, whatever became of its target"),
  /** Where an agent has one score. Without it, the noise comes from repeats, if there are any. */
  noise: numberFrom(0, 1e12)
    .optional()
    .describe("one score an agent: the SD of one evaluation, or 0 if scores never vary"),
  /** The scoring variant to use, where outcomes have several. */
  scoring: textOption.describe("the scoring variant to use"),
};

export type PassRules = Settled<typeof PASS_RULES>;

/** Whether the user said that a lower score is better. Undefined where they leave it to the log. */
export function statedDirection(rules: Partial<PassRules>): boolean | undefined {
  if (rules.higherIsBetter && rules.lowerIsBetter) {
    throw new InputError("higherIsBetter", "lowerIsBetter is given too.", "Give one of the two.");
  }
  return rules.higherIsBetter ? false : rules.lowerIsBetter;
}

export const SEED = wholeNumberFrom(0, Number.MAX_SAFE_INTEGER)
  .default(1)
  .describe("the seed of every random draw");

/** The choices that every analysis shares. */
export const STATISTICAL_OPTIONS = {
  seed: SEED,
  resamples: wholeNumberFrom(100, 10_000_000)
    .default(10_000)
    .describe("resamples for each bootstrap and randomization test"),
  /** The level of the tests. Intervals are 95% whatever it is. */
  alpha: numberFrom(1e-6, 0.5).default(0.05).describe("the level of the tests"),
  /** The paper's intervals are percentile bootstraps. They cover less often than the default ones. */
  bootstrap: oneOf(["none", "percentile", "bca"])
    .default("none")
    .describe("give bootstrap intervals of this kind, in place of the default intervals"),
};

/** The smallest effect that would matter. A verdict can then rule out one that large. */
export const MARGINS = {
  margin: numberFrom(1e-6, 100).optional().describe("the smallest effect that matters, in points"),
  scoreMargin: numberFrom(1e-12, 1e12)
    .optional()
    .describe("the same for graded scores, in their own unit"),
};

export type Margins = Settled<typeof MARGINS>;

export type StatisticalOptions = Settled<typeof STATISTICAL_OPTIONS>;

/** How one input is read, once its format is known. Its reader is given every option of this table. */
export const READING_OPTIONS = {
  /** Overrides what the input says of how its targets were drawn. */
  draw: oneOf(DRAWS).optional().describe("how the targets were drawn"),
  /** Says that the training and validation sets are the same tasks. */
  sameTasks: switchOption.describe("GEPA's training and validation sets are the same tasks"),
  ...PASS_RULES,
  /** The metric to take from harness logs. Of several, joined by commas, each log gives the first it has. */
  metric: textOption.describe("the metric or scorer to take, where a log has several"),
  /** Scores on tasks that the loop never used: the path of a table, or of a harness's log for each agent. */
  heldOutScores: z
    .union([pathOption, logsOption], GIVE_PATHS)
    .optional()
    .describe("held-out scores: a table, or a harness's log for each agent, as in best=LOG"),
  /** A key of ShinkaEvolve's `private_metrics` that had no part in the score. */
  heldOutMetric: textOption.describe("the private metric of ShinkaEvolve that is a held-out score"),
  /** Nothing else can say: a loss that falls as the score rises looks just like overfitting. */
  heldOutBetter: oneOf(["higher", "lower"])
    .optional()
    .describe("which way is better for that private metric"),
  /** Labels the input as simulated wherever it shows. */
  simulated: switchOption.describe("label the input as simulated"),
  /** Maps a column name of ours to the header in the user's tables. */
  columns: mappingOption.describe("read a column of ours from a header of theirs"),
};

export type ReadingOptions = Settled<typeof READING_OPTIONS>;
