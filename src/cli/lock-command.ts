import type { Command } from "commander";
import { awaitsData, lockPlan } from "../jobs/lock-plan.js";
import { statementOf } from "../review/statement.view.js";
import { addExamples, inputFlag } from "./flags.js";
import { printBlocks, printJson, printNote, printWarnings } from "./print.js";

const DONE = {
  locked: "Wrote",
  amended: "Added the amendment to",
  "data-recorded": "The plan is unchanged. Added its data's hashes to",
  unchanged: "Nothing has changed since",
};

const NOTES = `
The lock is written beside the plan: plan.lock.json for plan.yaml. It shows only
consistency. To show that the plan came first, deposit its hash with a registry.`;

interface LockFlags {
  amend?: string;
  data: boolean;
  input?: string[];
  json?: boolean;
}

export function addLock(program: Command): void {
  const command = program
    .command("lock")
    .description("record a plan and its hash, and print a statement to deposit")
    .argument("<plan>", "a plan, in YAML or JSON")
    .option("--amend <reason>", "record a change to a locked plan, keeping the earlier versions")
    .option("--no-data", "record the plan alone, while its data is still being collected")
    .addOption(inputFlag())
    .option("--json", "print only the lock and its hash, as JSON")
    .addHelpText("after", NOTES);
  addExamples(command, "plan.yaml > statement.txt", 'plan.yaml --amend "One model was withdrawn"');
  command.action(async (file: string, { amend, data, input, json }: LockFlags) => {
    const locked = await lockPlan(file, { amend, data, inputs: input });
    if (json) printJson(locked);
    else printBlocks(statementOf(locked.lock));
    printWarnings(locked.warnings);
    printNote(`${DONE[locked.action]} ${locked.file}.`);
    if (await awaitsData(file, { inputs: input })) {
      printNote(
        `The data doesn't exist yet. To try the plan before you deposit its hash: directedness run ${file} --rehearse`,
      );
    }
  });
}
