import type { Command } from "commander";
import { MEMORY_OPTIONS } from "../jobs/default-plans.js";
import { memory } from "../jobs/questions.js";
import { deliverResults } from "./deliver-results.js";
import { addExamples, addReportFlags, detailsFlag, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";

export function addMemory(program: Command): void {
  const command = program
    .command("memory")
    .description("what an agent's memory holds: workflows, items and patches")
    .argument("<input...>", "workflows, trajectories, ReasoningBank files, patches, or episodes");
  addReportFlags(command);
  command.addOption(detailsFlag());
  addFlags(command, MEMORY_OPTIONS);
  addExamples(
    command,
    'workflows memory.jsonl --phrase "advanced search"',
    "workflows trajectories.jsonl",
    "memory_patches.jsonl episodes.csv --out report",
  );
  command.action(async (inputs: string[], flags: OutputFlags) => {
    const results = await memory(inputs, flagValues(command, MEMORY_OPTIONS));
    await deliverResults(results, flags, inputs);
  });
}
