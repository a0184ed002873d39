import { InvalidArgumentError, Option, type Command } from "commander";
import { FIGURE_FORMATS } from "../model/figure-settings.js";

export const INPUTS_HELP =
  "run folders, .zip or .tar.gz archives, folders of tables, workbooks, or counts.csv";

export function withExample(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  directedness ${command.name()} ${example}`);
  return command.addHelpText("after", `\nExample:\n${lines.join("\n")}`);
}

export function figureFormats(): Option {
  return new Option(
    "--figure-formats <list>",
    `any of ${FIGURE_FORMATS.join(",")}; SVG is always written`,
  ).argParser((list) => {
    const formats = list.split(",").map((format) => format.trim().toLowerCase());
    if (formats.every((format) => (FIGURE_FORMATS as readonly string[]).includes(format)))
      return formats;
    throw new InvalidArgumentError(`Give any of ${FIGURE_FORMATS.join(",")}.`);
  });
}

/** The flags of every command that gives results. */
export function withReport(command: Command): Command {
  return command
    .option("--out <dir>", "write the report to this folder")
    .addOption(figureFormats())
    .option("--json", "print only the results, as JSON");
}

export function ownData(): Option {
  return new Option(
    "--input <path>",
    "your copy of the data; give one for each of the plan's inputs, in order",
  ).argParser((path, earlier: string[] = []) => [...earlier, path]);
}
