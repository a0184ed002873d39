// The flags and the help that several commands share.
import { InvalidArgumentError, Option, type Command } from "commander";
import { FIGURE_FORMATS, type FigureFormat } from "../model/figure-settings.js";

export const INPUTS_HELP =
  "run folders, .zip or .tar.gz archives, folders of tables, workbooks, or counts.csv";

export interface OutputFlags {
  json?: boolean;
  details?: boolean;
  out?: string;
  figureFormats?: FigureFormat[];
}

/** Each example is what follows the command's name. */
export function addExamples(command: Command, ...examples: string[]): void {
  const lines = examples.map((example) => `  directedness ${command.name()} ${example}`);
  command.addHelpText("after", `\nExample:\n${lines.join("\n")}`);
}

/** The flags of every command that gives results. */
export function addReportFlags(command: Command): void {
  command
    .option("--out <dir>", "write the report to this folder")
    .addOption(figureFormatsFlag())
    .option("--json", "print only the results, as JSON");
}

/** For the commands that open with verdicts. */
export function detailsFlag(): Option {
  return new Option("--details", "also print each question's main tables and whole answer");
}

export function figureFormatsFlag(): Option {
  const help = `any of ${FIGURE_FORMATS.join(",")}; SVG is always written, and a rerun keeps the last choice`;
  return new Option("--figure-formats <list>", help).argParser(parseFigureFormats);
}

function parseFigureFormats(list: string): string[] {
  const known: readonly string[] = FIGURE_FORMATS;
  const formats = list.split(",").map((format) => format.trim().toLowerCase());
  if (formats.every((format) => known.includes(format))) return formats;
  throw new InvalidArgumentError(`Give any of ${known.join(",")}.`);
}

export function inputFlag(): Option {
  const help = "your copy of the data; give one for each of the plan's inputs, in order";
  return new Option("--input <path>", help).argParser(collect);
}

/** The parser of a flag that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
