// The results that a paper is likely to print, each with the path that a claim names it by.
import type { Results } from "../../analysis/results.js";
import { isObject, type JsonObject } from "../../io/json.js";
import { namesOf } from "../result-paths.js";
import { selectorOf } from "./lookup.js";

const COUNT_KEYS = [
  "units",
  "eligible",
  "targets",
  "revisions",
  "repaired",
  "broken",
  "tasks",
  "runs",
];
const NUMBER_KEYS = [
  "expected",
  "targetRate",
  "otherRate",
  "oddsRatio",
  "difference",
  "observed",
  "estimate",
  "meanPoints",
  "mean",
  "sd",
  "gap",
  "interval",
  "p",
  "pAdjusted",
];

export interface HeadlineValue {
  key: string;
  /** Which end of an interval it is. */
  end?: number;
  path: string;
  value: number;
  isCount: boolean;
}

/** One hypothesis, one run or group of an analysis, or one cell of streams. */
export interface HeadlineResult {
  names: string[];
  values: HeadlineValue[];
}

export function headlineResults(results: Results): HeadlineResult[] {
  const ofAnalyses = itemsOf(results.analyses, "analyses").flatMap(resultsOfAnalysis);
  return [
    ...itemsOf(results.hypotheses, "hypotheses"),
    ...ofAnalyses,
    ...itemsOf(results.cells, "cells"),
  ]
    .map(({ item, path, names }) => ({ names, values: valuesOf(item, path) }))
    .filter(({ values }) => values.length > 0);
}

interface Placed {
  item: JsonObject;
  path: string;
  names: string[];
}

function itemsOf(list: unknown, path: string): Placed[] {
  if (!Array.isArray(list)) return [];
  return list.map((item: JsonObject, index) => ({
    item,
    path: `${path}[${selectorOf(list, index)}]`,
    names: namesOf(item),
  }));
}

/** The pooled result of one run, or of no groups, is that run's or that group's too. */
function resultsOfAnalysis({ item: entry, path, names }: Placed): Placed[] {
  const ungrouped = entry.pooledStatus ? [...names, "all groups together", "exploratory"] : names;
  const pooled = isObject(entry.pooled)
    ? [{ item: entry.pooled, path: `${path}.pooled`, names: ungrouped }]
    : [];
  const parts = ["runs", "groups"].flatMap((key) => {
    const members = itemsOf(entry[key], `${path}.${key}`);
    const isRepeat =
      members.length === 1 &&
      JSON.stringify(members[0]!.item.result) === JSON.stringify(entry.pooled);
    return isRepeat ? [] : members;
  });
  const ofParts = parts.flatMap((part) =>
    isObject(part.item.result)
      ? { item: part.item.result, path: `${part.path}.result`, names: [...names, ...part.names] }
      : [],
  );
  return [...pooled, ...ofParts];
}

function valuesOf(result: JsonObject, path: string): HeadlineValue[] {
  return [...COUNT_KEYS, ...NUMBER_KEYS].flatMap((key): HeadlineValue[] => {
    const value = result[key];
    if (typeof value === "number") {
      const isCount = COUNT_KEYS.includes(key) && Number.isInteger(value);
      return [{ key, path: `${path}.${key}`, value, isCount }];
    }
    if (key !== "interval" || !Array.isArray(value)) return [];
    return value.flatMap((bound: unknown, end) =>
      typeof bound === "number"
        ? { key, end, path: `${path}.${key}[${end}]`, value: bound, isCount: false }
        : [],
    );
  });
}
