import { InvalidArgumentError, Option, type Command } from "commander";
import { FIGURE_FORMATS } from "../model/figure-settings.js";
import { optionProblem, type OptionRule } from "../model/options.js";

export const INPUTS_HELP =
  "run folders, .zip or .tar.gz archives, folders of tables, workbooks, or counts.csv";

export function addFlags(command: Command, rules: Record<string, OptionRule>): Command {
  for (const [key, rule] of Object.entries(rules)) command.addOption(toOption(key, rule));
  return command;
}

/** The values of the flags that `rules` describe. */
export function flagValues<T>(command: Command, rules: Record<string, OptionRule>): T {
  const values = command.opts();
  const entries = Object.keys(rules).map((key) => [key, values[flagName(key)] as unknown]);
  return Object.fromEntries(entries) as T;
}

/** A mapping is given one pair at a time, so its flag is singular. */
function flagName(key: string): string {
  return key === "columns" ? "column" : key;
}

function toOption(key: string, rule: OptionRule): Option {
  const flag = `--${flagName(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const option = (argument: string): Option =>
    new Option(`${flag}${argument}`, rule.help).default(rule.default);
  switch (rule.type) {
    case "flag":
      return option("");
    case "text":
      return option(" <name>");
    case "choice":
      return option(" <choice>").choices(rule.choices);
    case "mapping":
      return option(" <ours=theirs>").argParser(addPair);
    case "number":
    case "integer":
      return option(" <n>").argParser((text) => {
        const value = text.trim() === "" ? NaN : Number(text);
        const wanted = optionProblem(rule, value);
        if (wanted) throw new InvalidArgumentError(`Give ${wanted}.`);
        return value;
      });
  }
}

function addPair(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, ours, theirs] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
  if (ours === undefined || theirs === undefined || Object.hasOwn(earlier, ours)) {
    throw new InvalidArgumentError("Give each of our columns once, as in score=reward.");
  }
  return { ...earlier, [ours]: theirs };
}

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
