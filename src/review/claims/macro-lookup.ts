// Finds the value that a claim names by a key of macros.tex.
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { Interval } from "../../stats/conventions.js";
import { overlap, rangeOf, valueOf } from "./printed.js";

/** What a macro prints and, if it is one number, perhaps its full value. */
export type MacroCell = string | { text: string; value: number };

/** By a headline's name, without its backslash, or by `table/row/column`. */
export type MacroCells = ReadonlyMap<string, MacroCell>;

/** A number of a macro. A percentage is given as a fraction. */
export interface MacroNumber {
  value: number;
  /** A point, unless only the digits that the report prints are known. */
  range: Interval;
  text: string;
}

const NUMBER = String.raw`[<>]?[+-]?(?:Inf|\d+(?:\.\d+)?(?:e[+-]?\d+)?%?)`;
const NUMBER_IN_TEXT = new RegExp(String.raw`(?<![\w.-])${NUMBER}(?![\w-]|\.\d)`, "g");

const WITH_COMMAND = /^\\?result(?:is)?\{([^{}]*)\}(?:\[(\d+)\])?$/;
const HEADLINE = /^\\?([A-Z][A-Za-z]*|(?<=\\)[A-Za-z]+)(?:\{\})?(?:\[(\d+)\])?$/;
const BARE_KEY = /^([^[\]/]+\/[^[\]]*)(?:\[(\d+)\])?$/;

/** No path in results.json starts with a capital or a backslash, or has a slash outside brackets. */
export function macroNamedBy(path: string): { key: string; part?: number } | undefined {
  const match = WITH_COMMAND.exec(path) ?? HEADLINE.exec(path) ?? BARE_KEY.exec(path);
  if (!match) return undefined;
  return { key: match[1]!, part: match[2] === undefined ? undefined : Number(match[2]) };
}

/** A key as a manuscript writes it. */
export function asMacro(key: string): string {
  return key.includes("/") ? `\\result{${key}}` : `\\${key}`;
}

export function macroText(cell: MacroCell): string {
  return typeof cell === "string" ? cell : cell.text;
}

/** An interval has two numbers, and a verdict has none. */
export function numbersIn(cell: MacroCell): MacroNumber[] {
  const texts = macroText(cell).match(NUMBER_IN_TEXT) ?? [];
  return texts.map((text) => {
    if (text.endsWith("Inf")) {
      const value = text.startsWith("-") ? -Infinity : Infinity;
      return { value, range: [value, value], text };
    }
    const range = rangeOf(text, false);
    // A cell may keep a rate and print it in points. Near zero, its text can't tell which it does.
    const fullValues = typeof cell === "string" ? [] : [cell.value, cell.value * 100];
    const [full, rival = full] = fullValues.filter((value) => overlap([value, value], range));
    const isKnown = full !== undefined && (rival === full || text.startsWith("<"));
    if (!isKnown || texts.length > 1) return { value: valueOf(text), range, text };
    return { value: full, range: [full, full], text };
  });
}

/** `path` must name a macro. */
export function lookUpMacro(macros: MacroCells, path: string, place: string): MacroNumber {
  const { key, part } = macroNamedBy(path)!;
  const cell = macros.get(key);
  if (cell === undefined) {
    throw new InputError(place, ...explainUnknown(key, [...macros.keys()]));
  }
  const numbers = numbersIn(cell);
  const prints = `${asMacro(key)} prints ${quote(macroText(cell))}`;
  if (numbers.length === 0) {
    throw new InputError(place, `${prints}, which is no number.`, "Name a macro that is one.");
  }
  const number = part === undefined && numbers.length > 1 ? undefined : numbers[part ?? 0];
  if (number) return number;
  const endings = numbers.map((_, index) => `[${index}]`).join(" or ");
  throw new InputError(place, `${prints}.`, `Pick a number of it by ending with ${endings}.`);
}

const KEY_PARTS = ["table", "row", "column"];

/** Names the first part of the key that the report lacks, and what it has there. */
function explainUnknown(key: string, keys: readonly string[]): [problem: string, cure: string] {
  const problem = `the report has no ${asMacro(key)}`;
  if (!key.includes("/")) {
    const headlines = keys.filter((known) => !known.includes("/"));
    return [`${problem}.`, suggest(key, headlines)];
  }
  let candidates = keys.filter((known) => known.includes("/")).map((known) => known.split("/"));
  const parts = key.split("/");
  for (const [index, partName] of KEY_PARTS.entries()) {
    const part = parts[index] ?? "";
    const known = [...new Set(candidates.map((candidate) => candidate[index]!))];
    if (!known.includes(part)) {
      return [`${problem}: there is no ${partName} ${quote(part)}.`, suggest(part, known)];
    }
    candidates = candidates.filter((candidate) => candidate[index] === part);
  }
  const recurring = candidates.map((candidate) => candidate.join("/"));
  return [`${problem}.`, suggest(key, recurring)];
}
