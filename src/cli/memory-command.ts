import type { Command } from "commander";
import { memory, MEMORY_OPTIONS } from "../jobs/streams.js";
import { addFlags, flagValues } from "./option-flags.js";
import { withExample, withReport } from "./flags.js";
import { deliver, type OutputFlags } from "./print.js";

export function addMemory(program: Command): void {
  const command = program
    .command("memory")
    .description("what an agent's memory holds: workflows, items and patches")
    .argument("<input...>", "workflows, trajectories, ReasoningBank files, patches, or episodes");
  withExample(
    addFlags(withReport(command), MEMORY_OPTIONS),
    'workflows memory.jsonl --phrase "advanced search"',
    "workflows trajectories.jsonl",
    "memory_patches.jsonl episodes.csv --out report",
  ).action(async (inputs: string[], flags: OutputFlags) =>
    deliver(await memory(inputs, flagValues(command, MEMORY_OPTIONS)), flags, inputs),
  );
}
