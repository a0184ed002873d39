// SkillOpt's JSON files, with only the fields that are used.
import * as z from "zod";
import { readTextFile } from "../../io/decode.js";
import { notJson, parseJson, readJson } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { HISTORY_FILE, holdsFile, SUMMARY_FILE } from "./skillopt-files.js";

const number = z.number().nullish();
const text = z.string().nullish();
const count = z.int().nonnegative();

const candidate = {
  selection_hard: number,
  selection_soft: number,
  candidate_hash: text,
};

const stepRecord = z.object({
  ...candidate,
  step: count,
  epoch: count,
  action: z.enum([
    "accept_new_best",
    "accept",
    "force_accept",
    "reject",
    "skip_no_patches",
    "skip_no_rewrite",
  ]),
  gate_metric: text,
  candidate_gate_score: number,
  current_score: number,
  current_origin: text,
  best_origin: text,
  edit_apply_summary: z.object({ applied: number }).nullish(),
  tokens: z
    .record(z.string(), z.object({ prompt_tokens: number, completion_tokens: number }))
    .nullish(),
});

const slowUpdate = z.object({ ...candidate, action: text });

const settings = z.object({
  env: text,
  use_slow_update: z.boolean().nullish(),
  use_semantic_density: z.boolean().nullish(),
});

const summary = z.object({
  config: settings.nullish(),
  total_steps: number,
  total_accepts: number,
  total_rejects: number,
  best_origin: text,
  baseline_selection_hard: number,
  best_selection_hard: number,
  final_selection_hard: number,
  final_selection_soft: number,
  baseline_test_hard: number,
  baseline_test_soft: number,
  test_hard: number,
  test_soft: number,
  token_summary: z.object({ _total: z.object({ total_tokens: number }).nullish() }).nullish(),
});

export type StepRecord = z.output<typeof stepRecord>;
export type SlowUpdate = z.output<typeof slowUpdate>;
export type Summary = z.output<typeof summary>;

export interface SkillOptRecords {
  steps: StepRecord[];
  /** By epoch. */
  slowUpdates: Map<number, SlowUpdate>;
  settings: z.output<typeof settings>;
  /** Absent until the run has ended. */
  summary?: Summary;
}

export function slowUpdateFolder(epoch: number): string {
  return `slow_update/epoch_${String(epoch).padStart(2, "0")}`;
}

/** Undefined if the history is another program's. `isMarked` says that its folder is surely SkillOpt's. */
export async function readRecords(
  source: Source,
  folder: string,
  isMarked: boolean,
  warn: Warn,
): Promise<SkillOptRecords | undefined> {
  const steps = await readSteps(source, join(folder, HISTORY_FILE), isMarked, warn);
  if (!steps) return undefined;

  const epochs = new Map(
    steps.map(({ epoch }) => [`${slowUpdateFolder(epoch)}/slow_result.json`, epoch]),
  );
  const names = [SUMMARY_FILE, "config.json", ...epochs.keys()];
  const nameAt = new Map(
    names
      .filter((name) => holdsFile(source, folder, name))
      .map((name) => [join(folder, name), name]),
  );
  const records: SkillOptRecords = { steps, slowUpdates: new Map(), settings: {} };
  await readJson(source, [...nameAt.keys()], warn, (json, path) => {
    const name = nameAt.get(path)!;
    const file = source.label(path);
    if (epochs.has(name))
      records.slowUpdates.set(epochs.get(name)!, checked(slowUpdate, json, file));
    else if (name === SUMMARY_FILE) records.summary = checked(summary, json, file);
    else records.settings = checked(settings, json, file);
  });
  records.settings = { ...records.summary?.config, ...records.settings };
  // A run that was taken up again keeps its old summary until it ends once more.
  if ((records.summary?.total_steps ?? Infinity) < steps.length) records.summary = undefined;
  return records;
}

async function readSteps(
  source: Source,
  path: string,
  isMarked: boolean,
  warn: Warn,
): Promise<StepRecord[] | undefined> {
  const file = source.label(path);
  const history = await readTextFile(source, path, isMarked ? warn : () => {});
  if (!isMarked && !/"(?:step_in_epoch|selection_hard)"/.test(history)) return undefined;
  const json = parseJson(history, file);
  if (json === undefined) throw notJson(history, file);
  const steps = checked(z.array(stepRecord).min(1), json, file);
  const repeated = steps.find(({ step }, index) => index > 0 && step <= steps[index - 1]!.step);
  if (!repeated) return steps;
  const problem = `step ${repeated.step} is repeated or out of order.`;
  throw new InputError(file, problem, "Restore the file as SkillOpt wrote it.");
}

export function checked<Value>(schema: z.ZodType<Value>, json: unknown, place: string): Value {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const field = z.core.toDotPath(error.issues[0]!.path) || "its content";
  throw new InputError(
    place,
    `${field} is missing or is not as SkillOpt writes it.`,
    "Restore the file, or write the run as tables.",
  );
}
