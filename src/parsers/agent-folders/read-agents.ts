// Turns the agents' folders into a run's outcomes. The attempts are each format's own business.
import { EMPTY_PATCH_MODE, ERROR_MODE } from "../../model/failure-modes.js";
import { InputError } from "../../model/problems.js";
import { RunBuilder } from "../../model/run-builder.js";
import type { Revision } from "../../model/run.js";
import { quote } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import type { AgentFolders } from "./agent-folders.js";
import { listedTasks, stagesOf, type AgentMetadata } from "./agent-metadata.js";
import { detectBenchmark, type Benchmark } from "./benchmark.js";
import { evaluationsOf, needsReports, type Evaluation } from "./evaluations.js";
import { readReports } from "./harness-reports.js";
import { AGENT_FOLDERS, EVALUATIONS } from "./layout.js";
import { reconcileSummary } from "./summary-totals.js";
import { scanTranscripts, takeModes, type Scan } from "./transcripts.js";

const OUTCOME_OF: Record<Evaluation["kind"], { score: number; mode?: string }> = {
  resolved: { score: 1 },
  unresolved: { score: 0 },
  emptyPatch: { score: 0, mode: EMPTY_PATCH_MODE },
  errored: { score: NaN, mode: ERROR_MODE },
};

/** A run that has its outcomes, and waits for its revisions. */
export interface EvaluatedAgents {
  builder: RunBuilder;
  repeatsOrdered: boolean;
  /** What an attempt's entries name: tasks, or a goal. */
  aimOf: (entries: readonly string[]) => Pick<Revision, "targets" | "goal">;
}

/** Reads the outcomes of the agents that are loaded. `polyglot` is the run's own flag, if known. */
export async function readAgents(
  folders: AgentFolders,
  context: ReadContext,
  account: LogAccount,
  polyglot?: boolean,
): Promise<EvaluatedAgents> {
  const { source, runFolder } = folders;
  const agents = [...folders.metadata];
  const label = source.label(runFolder);
  const tasks = tasksOf(folders);
  if (tasks.length === 0) {
    throw new InputError(
      label,
      "no agent's file lists an evaluated task.",
      "Wait until the run has evaluated some, or restore the files.",
    );
  }
  const benchmark = detectBenchmark(tasks, polyglot, label, context.warn);
  const incomplete = agents.filter(([, metadata]) => needsReports(metadata)).map(([id]) => id);
  const reports = await readReports(source, runFolder, incomplete.sort(), context.warn);
  const scans = await scanTranscripts(folders, context);

  const builder = new RunBuilder(label);
  let repeatsOrdered = true;
  for (const [id, metadata] of agents) {
    enterStages(account, id, metadata);
    const evaluated = evaluationsOf(metadata, reports.get(id) ?? [], account);
    repeatsOrdered &&= evaluated.repeatsOrdered;
    builder.agent(id).submitted = evaluated.submitted;
    addOutcomes(builder, id, evaluated.evaluations, poolOf(metadata, benchmark), scans.get(id));
    account.used(EVALUATIONS, evaluated.evaluations.length);
    account.used(AGENT_FOLDERS);
  }
  for (const task of builder.tasks) task.category = benchmark.categoryOf(task.id);
  return { builder, repeatsOrdered, aimOf: (entries) => aimOf(entries, builder, benchmark) };
}

/** Counts an agent's evaluations as found, and checks each stage's lists against its totals. */
function enterStages(account: LogAccount, agent: string, metadata: AgentMetadata): void {
  for (const stage of stagesOf(metadata)) {
    const subject = stage === metadata.deep ? `the second stage of ${quote(agent)}` : quote(agent);
    const listed = { resolved: stage.resolved.length, all: listedTasks(stage).length };
    account.found(EVALUATIONS, stage.submitted);
    reconcileSummary(account, subject, stage.stated, listed);
  }
}

/** Every task that any agent lists, sorted. */
function tasksOf({ metadata }: AgentFolders): string[] {
  const tasks = new Set<string>();
  for (const stage of [...metadata.values()].flatMap(stagesOf)) {
    for (const task of listedTasks(stage)) tasks.add(task);
  }
  return [...tasks].sort();
}

/** Each task's weight. The pool comes from the first stage alone, and each occurrence counts. */
function poolOf({ first }: AgentMetadata, benchmark: Benchmark): Map<string, number> {
  const { unresolved = [], emptyPatch = [] } = first ?? {};
  const drawn = benchmark.drawsEmptyPatches ? unresolved.concat(emptyPatch) : unresolved;
  const weights = new Map<string, number>();
  for (const task of drawn) weights.set(task, (weights.get(task) ?? 0) + 1);
  return weights;
}

function addOutcomes(
  builder: RunBuilder,
  id: string,
  evaluations: readonly Evaluation[],
  pool: ReadonlyMap<string, number>,
  scan: Scan | undefined,
): void {
  const agent = builder.agent(id);
  if (scan) agent.scanned = [...scan.keys()].sort();
  for (const { task, kind, repeat } of evaluations) {
    const { score, mode } = OUTCOME_OF[kind];
    const modes = mode === undefined ? [] : [mode];
    if (scan && score === 0) modes.push(...takeModes(scan, task));
    agent.outcomes.push({
      task: builder.task(task),
      score,
      mode: builder.label(modes.join("|")),
      repeat: builder.label(repeat),
      weight: pool.get(task) ?? 0,
    });
  }
}

function aimOf(
  entries: readonly string[],
  builder: RunBuilder,
  benchmark: Benchmark,
): Pick<Revision, "targets" | "goal"> {
  // DGM has solve_empty_patches, solve_contextlength and solve_stochasticity; forks add others.
  const goal = entries.find(
    (entry) => entry.startsWith("solve_") && builder.findTask(entry) === undefined,
  );
  if (goal !== undefined) return { goal, targets: [] };

  // A target that no agent was evaluated on is a new task, and needs its category.
  const targets = [...new Set(entries)].map((id) => {
    const task = builder.task(id);
    builder.tasks[task]!.category = benchmark.categoryOf(id);
    return task;
  });
  return { goal: undefined, targets };
}
