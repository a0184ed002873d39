// Gathers all that a run's files say, from whichever of them it has.
import * as z from "zod";
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import type { LogAccount } from "../log-account.js";
import { findCopies, readTargets } from "./capabilities.js";
import { parsed, type RunFiles } from "./run-files.js";
import {
  exportShape,
  historyOfEvents,
  historyOfExport,
  SEED,
  type Export,
  type RunHistory,
} from "./run-history.js";
import { BASELINE_FILE, EVENTS_FILE, FINAL_FILE, SPLITS_FILE, STATE_FILE } from "./run-sites.js";
import {
  readRollouts,
  splitResultShape,
  trialsOfMeans,
  trialsOfResult,
  type SplitResult,
  type Trial,
} from "./trials.js";

export interface RunLog extends RunHistory {
  best?: string;
  finished: boolean;
  /** These three are by agent. */
  validation: Map<string, Trial[]>;
  test: Map<string, Trial[]>;
  targets: Map<string, string[]>;
  /** The tasks that the loop could use, for training or validation. */
  usedTasks: Set<string>;
}

const amount = z.number().nullish();
const taskIds = z.array(z.string()).default([]);

const splitsShape = z.object({ train: taskIds, val: taskIds });
const baselineShape = z.object({ val: splitResultShape });
const stateShape = z.object({
  best_id: z.string().nullish(),
  spent: z.object({ usd: amount, optimizer_usd: amount, intake_usd: amount }).optional(),
});
const finalShape = z.object({
  best_id: z.string(),
  test: splitResultShape,
  test_baseline: splitResultShape.nullish(),
});

export async function readRunLog(files: RunFiles, account: LogAccount): Promise<RunLog> {
  const found = await files.read([EVENTS_FILE, STATE_FILE, SPLITS_FILE, BASELINE_FILE, FINAL_FILE]);
  function optional<Shape extends z.ZodType>(
    name: string,
    shape: Shape,
  ): z.output<Shape> | undefined {
    return found.has(name) ? parsed(shape, found.get(name)!) : undefined;
  }
  const state = optional(STATE_FILE, stateShape);
  const splits = optional(SPLITS_FILE, splitsShape);
  const final = optional(FINAL_FILE, finalShape);
  const baseline = trialsOfResult(optional(BASELINE_FILE, baselineShape)?.val);
  const mainFile = await files.readMainExport();
  const exported = mainFile && parsed(exportShape, mainFile);
  const events = found.get(EVENTS_FILE);
  if (!events && !exported) {
    throw new InputError(files.place, `${EVENTS_FILE} can't be read.`, "Restore it.");
  }
  const history = events ? historyOfEvents(events, files.warn) : historyOfExport(exported!);

  const copies = await findCopies(files, history.candidates);
  const candidates = history.candidates.filter(({ id }) => !copies.has(id));
  account.found("candidates", history.candidates.length);
  account.leftOut("candidates", "that are unchanged copies", copies.size);
  const agents = [SEED, ...candidates.map(({ id }) => id)];
  const rollouts = await readRollouts(files, "val", agents, account);
  const validation = validationTrials(rollouts, exported, baseline);
  const evaluated = [baseline, ...validation.values()].flat().map(({ task }) => task);
  const statedCost = state?.spent && sumBy(Object.values(state.spent), (cost) => cost ?? 0);
  return {
    ...history,
    candidates,
    // The events leave out what intake and GEPA's minibatches cost.
    spent: Math.max(history.spent, statedCost ?? exported?.summary?.cost?.total_usd ?? 0),
    best: final?.best_id ?? state?.best_id ?? exported?.graph.best_id ?? undefined,
    finished: final !== undefined || typeof exported?.summary?.test_reward === "number",
    validation,
    test: final ? await testTrials(files, final, account) : new Map<string, Trial[]>(),
    targets: await readTargets(files, candidates),
    usedTasks: new Set([...evaluated, ...(splits?.train ?? []), ...(splits?.val ?? [])]),
  };
}

/**
 * Rollouts are preferred, then the export's means. The seed's trials in baseline.json come last:
 * beside children that have only means they would flatter it, since a mean fails where a majority passes.
 */
function validationTrials(
  rollouts: ReadonlyMap<string, Trial[]>,
  exported: Export | undefined,
  baseline: Trial[],
): Map<string, Trial[]> {
  const means = new Map(exported?.graph.nodes.map((node) => [node.id, node.per_task]));
  const trials = new Map<string, Trial[]>();
  for (const [agent, rolledOut] of rollouts) {
    const summarised = agent === SEED ? baseline : [];
    const sources = [rolledOut, trialsOfMeans(means.get(agent) ?? {}, summarised), summarised];
    const first = sources.find(({ length }) => length > 0);
    if (first) trials.set(agent, first);
  }
  return trials;
}

async function testTrials(
  files: RunFiles,
  final: z.output<typeof finalShape>,
  account: LogAccount,
): Promise<Map<string, Trial[]>> {
  const rollouts = await readRollouts(files, "test", ["FINAL", "FINAL_seed"], account);
  const trialsOf = (tag: string, result: SplitResult | null | undefined): Trial[] =>
    rollouts.get(tag)!.length > 0 ? rollouts.get(tag)! : trialsOfResult(result);
  // Where the seed is the best, there is one evaluation, and the second entry replaces the first.
  return new Map([
    [SEED, trialsOf("FINAL_seed", final.test_baseline)],
    [final.best_id, trialsOf("FINAL", final.test)],
  ]);
}
