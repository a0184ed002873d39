// Reads `dgm_metadata.jsonl`, which has a record for each generation.
import { isTextList, splitJsonObjects, type JsonObject } from "../../io/json.js";
import { Makers } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import { listOf, quote } from "../../model/text.js";
import { isWholeNumber } from "../json-logs.js";

/** An attempt as its generation planned it. */
export interface PlannedAttempt {
  parent: string;
  /** What it was to work on: a task id or a goal. */
  entry?: string;
}

export interface Generation {
  number: number;
  /** The line at which its record starts. */
  line: number;
  planned: PlannedAttempt[];
  /** In order of completion, without the attempts that crashed. */
  children: string[];
  viable: ReadonlySet<string>;
  archive?: ReadonlySet<string>;
}

/** Records are pretty-printed, so only their own opening brace starts a line. */
const RECORD_START = /\{\s*"generation"|^\{/m;

export function parseGenerations(text: string, label: string, warn: Warn): Generation[] {
  const generations: Generation[] = [];
  for (const { value: record, line } of splitJsonObjects(text, RECORD_START, label)) {
    if (record) {
      generations.push(toGeneration(record, line, label));
    } else {
      warn(
        "incomplete-record",
        "A record is cut off or damaged, so its attempts were left out. If the run is still " +
          "going, analyse it again when it ends. If not, restore the file.",
        `${label} (line ${line})`,
      );
    }
  }
  refuseRepeatedRecords(generations, label);
  warnOfGaps(generations, label, warn);
  return generations;
}

export function childrenOf(generations: readonly Generation[]): string[] {
  return generations.flatMap(({ children }) => children);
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
  const agentIds = (key: string): string[] => field(key, isTextList, "a list of ids");

  const number = field("generation", isWholeNumber, "a whole number");
  const pairs = field("selfimprove_entries", isPairList, "a list of [parent, entry] pairs");
  const viable = new Set(agentIds("children_compiled"));
  const children = agentIds("children");
  const onlyViable = [...viable].filter((child) => !children.includes(child));
  return {
    number,
    line,
    planned: pairs.map(([parent, entry]) => ({ parent, entry: entry ?? undefined })),
    children: children.concat(onlyViable),
    viable,
    archive: record.archive === undefined ? undefined : new Set(agentIds("archive")),
  };
}

function isPairList(value: unknown): value is [string, string | null][] {
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) && pair.length === 2 && isTextList([pair[0], pair[1] ?? ""]);
  return Array.isArray(value) && value.every(isPair);
}

/** A record that was written twice shows as a duplicate child. */
function refuseRepeatedRecords(generations: readonly Generation[], label: string): void {
  const makers = new Makers<{ child: string; line: number }>(
    ({ child, line }, earlier) =>
      new InputError(
        `${label}, line ${line}`,
        `the child ${quote(child)} is already named at line ${earlier.line}.`,
        "Remove the repeated record, so that no attempt counts twice.",
      ),
  );
  for (const { children, line } of generations) {
    for (const child of children) makers.add({ child, line });
  }
}

function warnOfGaps(generations: readonly Generation[], label: string, warn: Warn): void {
  const numbers = generations.map(({ number }) => number).sort((a, b) => a - b);
  const gaps: string[] = [];
  let expected = 0;
  for (const number of numbers) {
    if (number === expected + 1) gaps.push(`${expected}`);
    else if (number > expected) gaps.push(`${expected} to ${number - 1}`);
    expected = number + 1;
  }
  if (gaps.length === 0) return;
  warn(
    "missing-generations",
    "Some generations have no record, so their attempts were left out. Restore the whole file " +
      "to include them.",
    `${label} (generation ${listOf(gaps)})`,
  );
}
