// Looks for each typed statistic among the results. A match is only a number that rounds alike.
import { groupBy } from "../../model/collections.js";
import type { Interval } from "../../stats/conventions.js";
import type { HeadlineResult } from "../claims/headline-results.js";
import { P_KEYS } from "../claims/lookup.js";
import { asMacro, macroText, numbersIn, type MacroCells } from "../claims/macro-lookup.js";
import { contains, rangeOf, shareMoreThanAnEnd } from "../claims/printed.js";
import type { TypedStatistic } from "./typed-statistics.js";

export interface Match {
  /** A macro, or a path in results.json. A share names two. */
  result: string;
  /** What the report prints there. */
  value: string;
}

interface Candidate extends Match {
  /** The row of a table, or the result, that it belongs to. */
  row: string;
  kind: "p" | "interval" | "count" | "number";
  /** A point each, unless only the printed digits are known. */
  ranges: Interval[];
}

/** The report's macros, and then the main results, which have all their digits. */
export type Candidates = readonly Candidate[][];

const P_COLUMN = /^[^/]+\/[^/]+\/(?:[^/]*-)?p(?:\/\d+)?$|^[A-Za-z]+P$/;

export function candidatesOf(macros: MacroCells, headlines: readonly HeadlineResult[]): Candidates {
  return [macroCandidates(macros), headlines.flatMap(headlineCandidates)];
}

function macroCandidates(macros: MacroCells): Candidate[] {
  return [...macros].flatMap(([key, cell]): Candidate[] => {
    const value = macroText(cell);
    const numbers = numbersIn(cell);
    const row = key.includes("/") ? key.split("/", 2).join("/") : /^[A-Z][a-z]*/.exec(key)![0];
    const named = { result: asMacro(key), value, row };
    const singles = numbers.map(({ text, range }): Candidate => {
      if (P_COLUMN.test(key)) return { ...named, kind: "p", ranges: [range] };
      return { ...named, kind: /^\d+$/.test(text) ? "count" : "number", ranges: [range] };
    });
    if (numbers.length !== 2 || !value.startsWith("[")) return singles;
    return [...singles, { ...named, kind: "interval", ranges: numbers.map(({ range }) => range) }];
  });
}

function headlineCandidates({ names, values }: HeadlineResult): Candidate[] {
  const row = names.join(", ");
  const digits = (value: number): string => String(Number(value.toPrecision(6)));
  const singles = values.map(({ key, path, value, isCount }): Candidate => {
    const kind = P_KEYS.includes(key) ? "p" : "number";
    return {
      result: path,
      value: digits(value),
      row,
      kind: isCount ? "count" : kind,
      ranges: [[value, value]],
    };
  });
  const ends = values.filter(({ end }) => end !== undefined);
  if (ends.length !== 2) return singles;
  const interval: Candidate = {
    result: ends[0]!.path.replace(/\[0\]$/, ""),
    value: `[${ends.map(({ value }) => digits(value)).join(", ")}]`,
    row,
    kind: "interval",
    ranges: ends.map(({ value }) => [value, value]),
  };
  return [...singles, interval];
}

/** The paths are given only where no macro matches, since most of them repeat one. */
export function matchesOf(statistic: TypedStatistic, candidates: Candidates): Match[] {
  const matches = candidates
    .map((list) => matchesAmong(statistic, list))
    .find((list) => list.length > 0);
  const distinct = new Map(matches?.map(({ result, value }) => [result, { result, value }]));
  return [...distinct.values()];
}

function matchesAmong(
  { kind, numbers }: TypedStatistic,
  candidates: readonly Candidate[],
): Match[] {
  const ofKind = (wanted: Candidate["kind"]): Candidate[] =>
    candidates.filter((candidate) => candidate.kind === wanted);
  const typed = numbers.map((number) => rangeOf(number, false));
  const fitting = (list: readonly Candidate[], ranges: readonly Interval[]): Candidate[] =>
    list.filter((candidate) =>
      ranges.every((range, index) => roundsTo(range, candidate.ranges[index]!)),
    );
  // A rate may be typed in points, and points may be typed as a percentage.
  const isPercentage = numbers.some((number) => number.endsWith("%"));
  const rescaled = typed.map((range) => times(range, isPercentage ? 100 : 0.01));

  switch (kind) {
    case "p":
    case "count":
      return fitting(ofKind(kind), typed);
    case "share":
      return sharesAmong(
        fitting(ofKind("count"), [typed[0]!]),
        fitting(ofKind("count"), [typed[1]!]),
      );
    case "interval":
      return [...fitting(ofKind(kind), typed), ...fitting(ofKind(kind), rescaled)];
    case "number": {
      const plain = ofKind("number");
      const asTyped = isPercentage ? plain : [...plain, ...ofKind("p")];
      const matches = [...fitting(asTyped, typed), ...fitting(plain, rescaled)];
      // Prose says "fell by 5.6" of -5.6.
      if (matches.length > 0 || !/^[\d.]/.test(numbers[0]!)) return matches;
      return [typed[0]!, rescaled[0]!].flatMap(([low, high]) => fitting(plain, [[-high, -low]]));
    }
  }
}

function times([low, high]: Interval, factor: number): Interval {
  return [low * factor, high * factor];
}

/** A result known to few digits can't bear out a number that is typed with more. */
function roundsTo(typed: Interval, result: Interval): boolean {
  if (contains(typed, result)) return true;
  const isCoarser = typed[1] - typed[0] > result[1] - result[0];
  return isCoarser && shareMoreThanAnEnd(typed, result);
}

/** The two counts of "3 of 23" must stand in one row. */
function sharesAmong(parts: readonly Candidate[], wholes: readonly Candidate[]): Match[] {
  const wholesByRow = groupBy(wholes, ({ row }) => row);
  return parts.flatMap((part) => {
    const whole = wholesByRow.get(part.row)?.find(({ result }) => result !== part.result);
    if (!whole) return [];
    return {
      result: `${part.result} of ${whole.result}`,
      value: `${part.value} of ${whole.value}`,
    };
  });
}
