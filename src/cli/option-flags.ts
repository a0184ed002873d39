// Turns a table of options into flags, and the flags' values back into options.
import { InvalidArgumentError, Option, type Command } from "commander";
import * as z from "zod";
import type { HeldOutPaths } from "../model/held-out-scores.js";
import { cureFor, defaultOf, unwrapped, type Given, type OptionTable } from "../model/options.js";
import { splitAtCommas } from "../model/text.js";

export function addFlags(command: Command, table: OptionTable): void {
  for (const [key, option] of Object.entries(table)) {
    command.addOption(flagFor(key, option).default(defaultOf(option)));
  }
}

/** The options of `table`, as the command's flags gave them. */
export function flagValues<Table extends OptionTable>(
  command: Command,
  table: Table,
): Given<Table> {
  const values = command.opts();
  const entries = Object.keys(table).map((key) => [key, values[flagName(key)] as unknown]);
  return Object.fromEntries(entries) as Given<Table>;
}

/**
 * `columns` is given one pair at a time, so its flag is singular. `heldOutScores` has its longer name
 * only because a plan's `heldOut` lists splits.
 */
const FLAG_NAMES: Record<string, string> = { columns: "column", heldOutScores: "heldOut" };

function flagName(key: string): string {
  return FLAG_NAMES[key] ?? key;
}

function flagFor(key: string, option: z.ZodType): Option {
  const flag = `--${flagName(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const help = option.description;
  const value = unwrapped(option);
  if (key === "heldOutScores") return new Option(`${flag} <path>`, help).argParser(addHeldOut);
  if (value instanceof z.ZodBoolean) return new Option(flag, help);
  if (value instanceof z.ZodString) return new Option(`${flag} <name>`, help);
  if (value instanceof z.ZodEnum) {
    return new Option(`${flag} <choice>`, help).choices(value.options.map(String));
  }
  if (value instanceof z.ZodArray) {
    return new Option(`${flag} <names>`, help).argParser(addNames);
  }
  if (value instanceof z.ZodRecord) {
    return new Option(`${flag} <ours=theirs>`, help).argParser(addPair);
  }
  if (value instanceof z.ZodNumber) {
    return new Option(`${flag} <n>`, help).argParser((text) => parseNumber(text, value));
  }
  throw new Error(`The option ${key} is of a type that no flag can give.`);
}

function parseNumber(text: string, option: z.ZodType): number {
  // Number("") is 0.
  const value = text.trim() === "" ? NaN : Number(text);
  const cure = cureFor(option, value);
  if (cure) throw new InvalidArgumentError(cure);
  return value;
}

/** Names are joined by commas, or the flag is given once for each. */
function addNames(joined: string, earlier: string[] = []): string[] {
  const names = splitAtCommas(joined);
  if (names.includes("")) throw new InvalidArgumentError("Give names, joined by commas.");
  return [...earlier, ...names];
}

/** A path whose first name holds "=" can be given with "./" before it. */
function addHeldOut(text: string, earlier: HeldOutPaths | undefined): HeldOutPaths {
  const [, agent, log] = /^([^=/\\]+)=(.+)$/.exec(text) ?? [];
  if (agent === undefined && earlier === undefined) return text;
  if (agent === undefined || typeof earlier === "string" || Object.hasOwn(earlier ?? {}, agent)) {
    throw new InvalidArgumentError("Give one table, or one log for each agent, as in best=LOG.");
  }
  return { ...earlier, [agent]: log! };
}

function addPair(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, ours, theirs] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
  if (ours === undefined || theirs === undefined || Object.hasOwn(earlier, ours)) {
    throw new InvalidArgumentError("Give each of our columns once, as in score=reward.");
  }
  return { ...earlier, [ours]: theirs };
}
