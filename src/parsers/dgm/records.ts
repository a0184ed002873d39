import { InputError, type Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import { isTextList, splitJsonObjects, type JsonObject } from "../../io/json.js";

export const RECORDS_FILE = "dgm_metadata.jsonl";

/** What an attempt was to work on: a task id or a goal. */
export interface Entry {
  parent: string;
  entry?: string;
}

/** One generation's record in `dgm_metadata.jsonl`. */
export interface Generation {
  number: number;
  line: number;
  entries: Entry[];
  /** In order of completion, without the attempts that crashed. */
  children: string[];
  viable: ReadonlySet<string>;
  archive?: ReadonlySet<string>;
}

/** Records are pretty-printed, so only their own opening brace starts a line. */
const RECORD_START = /\{\s*"generation"|^\{/m;

export function parseRecords(text: string, label: string, warn: Warn): Generation[] {
  const generations: Generation[] = [];
  for (const { value, line } of splitJsonObjects(text, RECORD_START, label)) {
    if (value) generations.push(toGeneration(value, line, label));
    else {
      warn(
        "incomplete-record",
        `${label}, line ${line}: this record is cut off or damaged, so its attempts were left ` +
          "out. If the run is still going, analyse it again when it ends; if not, restore the file.",
      );
    }
  }
  checkChildrenUnique(generations, label);
  warnOfGaps(generations, label, warn);
  return generations;
}

function toGeneration(record: JsonObject, line: number, label: string): Generation {
  const field = <T>(key: string, fits: (value: unknown) => value is T, wanted: string): T => {
    const value = record[key];
    if (fits(value)) return value;
    throw new InputError(
      `${label}, line ${line}`,
      `this record's "${key}" is missing or is not ${wanted}.`,
      "Restore the file as DGM wrote it.",
    );
  };
  const ids = (key: string): string[] => field(key, isTextList, "a list of ids");
  const number = field("generation", isCount, "a whole number");
  const pairs = field("selfimprove_entries", isPairList, "a list of [parent, entry] pairs");
  const viable = new Set(ids("children_compiled"));
  return {
    number,
    line,
    entries: pairs.map(([parent, entry]) => ({ parent, entry: entry ?? undefined })),
    children: [...ids("children"), ...[...viable].filter((id) => !ids("children").includes(id))],
    viable,
    archive: record.archive === undefined ? undefined : new Set(ids("archive")),
  };
}

export function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0;
}

function isPairList(value: unknown): value is [string, string | null][] {
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) && pair.length === 2 && isTextList([pair[0], pair[1] ?? ""]);
  return Array.isArray(value) && value.every(isPair);
}

function checkChildrenUnique(generations: Generation[], label: string): void {
  const firstLine = new Map<string, number>();
  for (const { children, line } of generations) {
    for (const child of children) {
      if (firstLine.has(child)) {
        throw new InputError(
          `${label}, line ${line}`,
          `the child ${quote(child)} is already named at line ${firstLine.get(child)}.`,
          "Remove the repeated record, so that no attempt counts twice.",
        );
      }
      firstLine.set(child, line);
    }
  }
}

function warnOfGaps(generations: Generation[], label: string, warn: Warn): void {
  const gaps: string[] = [];
  let expected = 0;
  for (const number of generations.map((g) => g.number).sort((a, b) => a - b)) {
    if (number === expected + 1) gaps.push(`${expected}`);
    else if (number > expected) gaps.push(`${expected} to ${number - 1}`);
    expected = number + 1;
  }
  if (gaps.length === 0) return;
  warn(
    "missing-generations",
    `${label} has no record of generation ${listOf(gaps)}, so those attempts were left out. ` +
      "Restore the whole file to include them.",
  );
}
