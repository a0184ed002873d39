import { checkLimit, LIMITS } from "../model/limits.js";
import { InputError, type Warn } from "../model/problems.js";
import { reasonOf, type Bytes, type Source } from "./source.js";
import { decode, readText } from "./decode.js";

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/.source;
const STRING_OR_NON_FINITE = new RegExp(`${STRING}|-?Infinity|NaN`, "g");

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Deep nesting costs the parser far more memory than its bytes, and overflows the stack later. */
export function checkNesting(text: string, label: string): void {
  const { most } = LIMITS.nesting;
  if (text.length <= most || text.split("[", most).length + text.split("{", most).length <= most)
    return;
  for (let [i, depth] = [0, 0]; i < text.length; i++) {
    // Setting the bit 0x20 turns a square bracket into a brace.
    const code = text.charCodeAt(i);
    if ((code | 0x20) === 0x7b && ++depth > most) checkLimit("nesting", depth, label);
    else if ((code | 0x20) === 0x7d) depth--;
    else if (code === QUOTE) {
      for (i++; i < text.length && text.charCodeAt(i) !== QUOTE; i++)
        if (text.charCodeAt(i) === BACKSLASH) i++;
    }
  }
}

/** JSON as Python writes it, whose bare `NaN` and `Infinity` become null. Undefined if broken. */
export function parseJson(text: string, label: string): unknown {
  checkNesting(text, label);
  const attempt = (json: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return undefined;
    }
  };
  return (
    attempt(text) ??
    attempt(text.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : "null")))
  );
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
  const line = position && `, line ${text.slice(0, Number(position)).split("\n").length}`;
  return new InputError(
    label + (line ?? ""),
    `it is cut off or is not JSON (${reason.replace(/ in JSON at.*|, (\.\.\.)?".*/s, "")}).`,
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

/** Streams JSON Lines. */
export async function eachJsonLine(
  bytes: Bytes,
  label: string,
  warn: Warn,
  visit: (record: JsonObject, line: number) => void,
): Promise<void> {
  let line = 0;
  let unfinished = "";
  const take = (text: string): void => {
    line++;
    if (text.trim() === "") return;
    const record = parseJson(text, label);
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
    const lines = text.split(text.includes("\n") ? "\n" : /\r(?!$)/);
    lines[0] = unfinished + lines[0]!;
    unfinished = lines.pop()!;
    checkLimit("line", unfinished.length, `${label}, line ${line + lines.length + 1}`);
    lines.forEach(take);
  }
  take(unfinished);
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
  let counted = 0;
  for (let start = find(/\S/, 0); start < text.length;) {
    line += text.slice(counted, start).split("\n").length - 1;
    counted = start;
    const end = text[start] === "{" ? endOfObject(text, start) : undefined;
    const value = end === undefined ? undefined : parseJson(text.slice(start, end), label);
    pieces.push({ value: isObject(value) ? value : undefined, line });
    start = isObject(value) ? find(/\S/, end!) : find(objectStart, start + 1);
  }
  return pieces;
}

function endOfObject(text: string, start: number): number | undefined {
  const tokens = new RegExp(`[^"{}]*(?:${STRING}[^"{}]*){0,1000}([{}]?)`, "y");
  tokens.lastIndex = start;
  let depth = 0;
  // Each match runs over strings to the next brace. An empty one is a string that never closes.
  for (let token = tokens.exec(text); token?.[0]; token = tokens.exec(text)) {
    if (token[1] === "{") depth++;
    else if (token[1] === "}" && --depth === 0) return tokens.lastIndex;
  }
  return undefined;
}
