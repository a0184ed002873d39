import { checkLimit, LIMITS } from "../model/limits.js";
import { InputError, type Warn } from "../model/problems.js";
import { decode, readText } from "./decode.js";
import { reasonOf, type Bytes, type Source } from "./source.js";

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/.source;
const STRING_OR_NON_FINITE = new RegExp(`${STRING}|-?Infinity|NaN`, "g");
const MAY_LOSE_A_NUMBER = /[:,[]\s*-?(?:Infinity|\d{16})/;
const LONG_INTEGER = /(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/.source;
const STRING_OR_LOST_NUMBER = new RegExp(`${STRING}|-?Infinity|${LONG_INTEGER}`, "g");

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** Deep nesting costs the parser far more memory than its bytes, and overflows the stack later. */
export function checkNesting(text: string, label: string): void {
  const { most } = LIMITS.nesting;
  // Most files have too few brackets to pass the limit, which is quick to see.
  if (text.length <= most) return;
  if (text.split("[", most).length + text.split("{", most).length <= most) return;

  let depth = 0;
  for (let position = 0; position < text.length; position++) {
    const code = text.charCodeAt(position);
    if (code === OPEN_BRACKET || code === OPEN_BRACE) {
      depth++;
      checkLimit("nesting", depth, label);
    } else if (code === CLOSE_BRACKET || code === CLOSE_BRACE) {
      depth--;
    } else if (code === QUOTE) {
      position = closingQuote(text, position);
    }
  }
}

function closingQuote(text: string, openingQuote: number): number {
  let position = openingQuote + 1;
  while (position < text.length && text.charCodeAt(position) !== QUOTE) {
    position += text.charCodeAt(position) === BACKSLASH ? 2 : 1;
  }
  return position;
}

/** JSON as Python writes it, whose bare `NaN` and `Infinity` become null. Undefined if broken. */
export function parseJson(text: string, label: string): unknown {
  checkNesting(text, label);
  return parseStrictly(text) ?? parseStrictly(withNullForNonFinite(text));
}

/**
 * JSON whose values become the cells of a table. `Infinity` and long whole numbers are kept as
 * text, as CSV would hold them.
 */
export function parseCells(text: string, label: string): unknown {
  if (!MAY_LOSE_A_NUMBER.test(text)) return parseJson(text, label);
  const quoted = (token: string): string => (token.startsWith('"') ? token : `"${token}"`);
  return parseJson(text.replace(STRING_OR_LOST_NUMBER, quoted), label);
}

function parseStrictly(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Strings are matched too, so that a NaN inside one is left alone. */
function withNullForNonFinite(text: string): string {
  return text.replace(STRING_OR_NON_FINITE, (token) => (token.startsWith('"') ? token : "null"));
}

/** The refusal of a text that `parseJson` can't read, with the line if the parser tells it. */
export function notJson(text: string, label: string): InputError {
  if (text.trim() === "") return new InputError(label, "the file is empty.", "Restore it.");
  let reason = "";
  try {
    JSON.parse(text);
  } catch (error) {
    reason = reasonOf(error);
  }
  const position = /at position (\d+)/.exec(reason)?.[1];
  const line = position && text.slice(0, Number(position)).split("\n").length;
  // The parser's message goes on to give the position, or to quote the text.
  const briefReason = reason.replace(/ in JSON at.*|, (\.\.\.)?".*/s, "");
  return new InputError(
    line ? `${label}, line ${line}` : label,
    `it is cut off or is not JSON (${briefReason}).`,
    "Restore it. JSON allows no comments, and no comma after the last item.",
  );
}

/** Visits JSON files, and refuses one that is broken. */
export function readJson(
  source: Source,
  paths: readonly string[],
  warn: Warn,
  visit: (json: unknown, path: string) => void,
): Promise<void> {
  return source.read(paths, async (path, bytes) => {
    const label = source.label(path);
    const text = await readText(bytes, label, warn);
    const json = parseJson(text, label);
    if (json === undefined) throw notJson(text, label);
    visit(json, path);
  });
}

/** The content of one JSON file. A broken one is refused. */
export async function readJsonFile(source: Source, path: string, warn: Warn): Promise<unknown> {
  let content: unknown;
  await readJson(source, [path], warn, (json) => {
    content = json;
  });
  return content;
}

/** Visits JSON files that a killed writer may have left broken. Such a file gives undefined. */
export function readJsonIfWhole(
  source: Source,
  paths: readonly string[],
  warn: Warn,
  visit: (json: unknown, path: string) => void,
): Promise<void> {
  return source.read(paths, async (path, bytes) => {
    const label = source.label(path);
    visit(parseJson(await readText(bytes, label, warn), label), path);
  });
}

/** Streams JSON Lines. */
export async function eachJsonLine(
  bytes: Bytes,
  label: string,
  warn: Warn,
  visit: (record: JsonObject, line: number) => void,
  parse = parseJson,
): Promise<void> {
  let line = 0;
  let unfinished = "";
  const visitLine = (text: string): void => {
    line++;
    if (text.trim() === "") return;
    const record = parse(text, label);
    if (isObject(record)) return visit(record, line);
    throw new InputError(
      `${label}, line ${line}`,
      "it is cut off or is not one JSON object.",
      text.trim().startsWith("[")
        ? "If the file is one JSON list, name it .json."
        : "Restore the file, or correct the line.",
    );
  };
  for await (const text of decode(bytes, label, warn)) {
    // Lines may end in a bare return, but one that ends a chunk may be half of a CRLF.
    const lines = text.split(text.includes("\n") ? "\n" : /\r(?!$)/);
    lines[0] = unfinished + lines[0]!;
    unfinished = lines.pop()!;
    checkLimit("line", unfinished.length, `${label}, line ${line + lines.length + 1}`);
    lines.forEach(visitLine);
  }
  visitLine(unfinished);
}

/** An object, or undefined for a stretch of text that isn't a whole one. */
export interface JsonPiece {
  value: JsonObject | undefined;
  line: number;
}

/**
 * Splits objects that are written one after another, on any number of lines. After a broken one,
 * reading goes on at the next match of `objectStart`.
 */
export function splitJsonObjects(text: string, objectStart: RegExp, label: string): JsonPiece[] {
  const pieces: JsonPiece[] = [];
  const find = (pattern: RegExp, from: number): number => {
    const offset = text.slice(from).search(pattern);
    return offset < 0 ? text.length : from + offset;
  };
  let line = 1;
  let countedUpTo = 0;
  let start = find(/\S/, 0);
  while (start < text.length) {
    line += text.slice(countedUpTo, start).split("\n").length - 1;
    countedUpTo = start;
    const end = text[start] === "{" ? endOfObject(text, start) : undefined;
    const value = end === undefined ? undefined : parseJson(text.slice(start, end), label);
    if (isObject(value)) {
      pieces.push({ value, line });
      start = find(/\S/, end!);
    } else {
      pieces.push({ value: undefined, line });
      start = find(objectStart, start + 1);
    }
  }
  return pieces;
}

/** Where the object whose brace is at `start` ends, or undefined if it never does. */
function endOfObject(text: string, start: number): number | undefined {
  const tokens = new RegExp(`[^"{}]*(?:${STRING}[^"{}]*){0,1000}([{}]?)`, "y");
  tokens.lastIndex = start;
  let depth = 0;
  // Each match runs over strings to the next brace. An empty one is a string that never closes.
  for (let token = tokens.exec(text); token?.[0]; token = tokens.exec(text)) {
    if (token[1] === "{") depth++;
    if (token[1] === "}") depth--;
    if (depth === 0) return tokens.lastIndex;
  }
  return undefined;
}
