import type { Command } from "commander";
import type { Extent } from "../analysis/show/story-words.view.js";
import { show } from "../jobs/questions.js";
import { SHOW_OPTIONS } from "../jobs/show-agent.js";
import { addExamples } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printBlocks, printJson, printWarnings } from "./print.js";

interface ShowFlags extends Extent {
  json?: boolean;
}

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .description("one agent: its path from the seed, its edit, and the tasks repaired and broken")
    .argument("<input>", "a run's folder, a .zip or .tar.gz archive, or tables")
    .argument("[agent]", "an id, best or seed, or a GEPA candidate's number; the best if absent")
    .option("--steps", "print the tasks and the edit of every step, and not just the last")
    .option("--all", "print long lists and diffs whole")
    .option("--json", "print only the whole result, as JSON");
  addFlags(command, SHOW_OPTIONS);
  addExamples(command, "gepa_run best", "runs.tar.gz 3 --run monday --steps --all");
  command.action(async (input: string, agent: string | undefined, flags: ShowFlags) => {
    const story = await show(input, agent, flagValues(command, SHOW_OPTIONS));
    if (flags.json) {
      printJson(story);
    } else {
      const { storyBlocks } = await import("../analysis/show/view.js");
      printBlocks(storyBlocks(story, flags));
    }
    printWarnings(story.warnings);
  });
}
