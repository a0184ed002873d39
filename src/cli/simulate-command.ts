import type { Command } from "commander";
import { simulate } from "../jobs/write.js";
import type { OptionRule } from "../model/options.js";
import { PRESET_OPTION, PRESETS } from "../simulate/presets.js";
import { addFlags, flagValues, withExample } from "./flags.js";
import { printTables, type OutputFlags } from "./print.js";

/** Every preset's options. Their defaults differ by preset, so the help gives them and no flag does. */
function allRules(): Record<string, OptionRule> {
  const rules: Record<string, OptionRule> = { preset: PRESET_OPTION };
  for (const [name, preset] of Object.entries(PRESETS)) {
    for (const [key, rule] of Object.entries(preset.rules)) {
      const help = `${rules[key]?.help ?? rule.help} [${name}: ${rule.default}]`;
      rules[key] = { ...rule, help, default: undefined };
    }
  }
  return rules;
}

export function addSimulate(program: Command): void {
  const rules = allRules();
  const command = program
    .command("simulate")
    .description("write a simulated archive or study with chosen true effects, as tables")
    .requiredOption("--out <dir>", "the folder for the tables")
    .option("--json", "print only what was written, as JSON");
  withExample(
    addFlags(command, rules),
    "--odds-ratio 3 --out archive",
    "--preset study-2 --target-effect 10 --out study",
  ).action(async (flags: OutputFlags) => {
    const written = await simulate(flags.out!, flagValues(command, rules));
    printTables(written, "simulated run", flags);
  });
}
