import { RunBuilder } from "../../model/run-builder.js";
import type { Revision } from "../../model/run.js";
import type { Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import { detectBenchmark } from "./benchmark.js";
import { tasksOf, type Node } from "./node.js";
import { addOutcomes, needsReports } from "./outcomes.js";
import { readReports } from "./reports.js";

export interface Agents {
  builder: RunBuilder;
  repeatsOrdered: boolean;
  /** What an attempt's entries name: tasks, or a goal. */
  aimOf: (entries: readonly string[]) => Pick<Revision, "targets" | "goal">;
}

/** The outcomes of every agent's folder, which DGM, HGM and MGM lay out alike. */
export async function readAgents(
  source: Source,
  folder: string,
  nodes: ReadonlyMap<string, Node>,
  context: ReadContext,
  polyglot?: boolean,
): Promise<Agents> {
  const { warn } = context;
  const benchmark = detectBenchmark(tasksOf(nodes.values()), polyglot, source.label(folder), warn);
  const incomplete = [...nodes].filter(([, node]) => needsReports(node)).map(([id]) => id);
  const reports = await readReports(source, folder, incomplete.sort(), warn);
  const scans =
    context.modes.length > 0
      ? await (await import("./transcripts.js")).scanTranscripts(source, folder, nodes, context)
      : undefined;

  const builder = new RunBuilder();
  const ordered = [...nodes].map(([id, node]) =>
    addOutcomes(builder, id, node, reports.get(id) ?? [], benchmark, scans?.get(id)),
  );
  for (const task of builder.tasks) task.category = benchmark.categoryOf(task.id);
  const taskOf = (id: string): number => {
    const index = builder.task(id);
    builder.tasks[index]!.category = benchmark.categoryOf(id);
    return index;
  };
  return {
    builder,
    repeatsOrdered: ordered.every(Boolean),
    aimOf(entries) {
      // DGM has solve_empty_patches, solve_contextlength and solve_stochasticity; forks add others.
      const goal = entries.find(
        (entry) => entry.startsWith("solve_") && builder.findTask(entry) === undefined,
      );
      return { goal, targets: goal === undefined ? [...new Set(entries)].map(taskOf) : [] };
    },
  };
}
