import type { Command } from "commander";
import { simulate } from "../jobs/table-sets.js";
import { defaultOf, unwrapped, type OptionTable } from "../model/options.js";
import { PRESET_OPTION, PRESETS } from "../simulate/presets.js";
import { addExamples, type OutputFlags } from "./flags.js";
import { guardedWrite } from "./guarded-write.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printTables } from "./print.js";

/** Every preset's options. Their defaults differ by preset, so the help gives them and no flag does. */
function everyPresetOption(): OptionTable {
  const table: OptionTable = { preset: PRESET_OPTION };
  for (const [name, preset] of Object.entries(PRESETS)) {
    for (const [key, option] of Object.entries(preset.options)) {
      const help = table[key]?.description ?? option.description;
      table[key] = unwrapped(option).describe(`${help} [${name}: ${String(defaultOf(option))}]`);
    }
  }
  return table;
}

export function addSimulate(program: Command): void {
  const command = program
    .command("simulate")
    .description("write a simulated archive or study with chosen true effects, as tables")
    .requiredOption("--out <dir>", "the folder for the tables")
    .option("--json", "print only what was written, as JSON");
  const table = everyPresetOption();
  addFlags(command, table);
  addExamples(
    command,
    "--odds-ratio 3 --out archive",
    "--preset study-2 --target-effect 10 --out study",
  );
  command.action(async (flags: OutputFlags) => {
    const options = flagValues(command, table);
    const written = await simulate(flags.out!, options, { aroundWrite: guardedWrite });
    printTables(written, "simulated run", flags);
  });
}
