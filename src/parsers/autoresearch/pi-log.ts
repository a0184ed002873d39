// pi-autoresearch's log: a line of configuration, and then a line for each experiment.
import { isObject, parseJson, type JsonObject } from "../../io/json.js";
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import { warnOfLines, type Experiment, type Segment } from "./experiment.js";
import { statusOf, unknownStatus } from "./statuses.js";

export interface PiResult {
  id: string;
  line: number;
  record: JsonObject;
  /** The latest line of configuration above it. */
  config?: JsonObject;
  description: string;
}

export interface PiLog {
  results: PiResult[];
  /** Lines that are neither results nor configuration, such as those of hooks. */
  others: { line: number; record: JsonObject }[];
  cutLine?: number;
}

export function splitPiLog(text: string, file: string): PiLog {
  const log: PiLog = { results: [], others: [] };
  const lines = text.split(/\r\n|\r|\n/);
  let config: JsonObject | undefined;
  for (const [index, typed] of lines.entries()) {
    const line = index + 1;
    if (typed.trim() === "") continue;
    const record = parseJson(typed, file);
    if (!isObject(record)) {
      if (line === lines.length) return { ...log, cutLine: line };
      const problem = "it is cut off or is not one JSON object.";
      throw new InputError(`${file}, line ${line}`, problem, "Correct the line, or delete it.");
    }
    if (record.type === "config") {
      config = { metricName: config?.metricName, ...record };
    } else if (typeof record.run === "number") {
      const description = typeof record.description === "string" ? record.description : "";
      log.results.push({ id: String(log.results.length + 1), line, record, config, description });
    } else {
      log.others.push({ line, record });
    }
  }
  return log;
}

export function segmentsOfPiLog(log: PiLog, file: string, context: ReadContext): Segment[] {
  warnOfLines(
    context.warn,
    "A line has a status and a metric but no run number, and was left out, as pi-autoresearch " +
      "leaves it out. If it is an experiment, number it.",
    file,
    log.others.filter(({ record }) => "status" in record && "metric" in record),
  );
  const groups: PiResult[][] = [];
  for (const [index, result] of log.results.entries()) {
    const before = log.results[index - 1];
    if (!before || startsSegment(result, before)) groups.push([]);
    groups.at(-1)!.push(result);
  }
  return groups.map((results) => segmentOf(results, file, context.metrics));
}

function startsSegment(result: PiResult, before: PiResult): boolean {
  const segments = [result.record.segment, before.record.segment];
  const isRenumbered = segments.every(Number.isInteger) && segments[0] !== segments[1];
  return isRenumbered || result.config !== before.config;
}

function segmentOf(results: readonly PiResult[], file: string, wanted: readonly string[]): Segment {
  const { config, line } = results[0]!;
  const primary = (typeof config?.metricName === "string" && config.metricName) || "metric";
  const secondary = results.flatMap(({ record }) => Object.keys(secondaryMetrics(record)));
  const names = distinct([primary, ...secondary]);
  const metric = wanted.length === 0 ? primary : wanted.find((name) => names.includes(name));
  if (metric === undefined) {
    const problem = `these results have no metric ${quote(wanted.join(","))}.`;
    throw new InputError(`${file}, from line ${line}`, problem, suggest(wanted[0]!, names));
  }
  const experiments = results.map((result) => {
    const value =
      metric === primary ? result.record.metric : secondaryMetrics(result.record)[metric];
    return experimentOf(result, value, file);
  });
  return {
    metric,
    lowerIsBetter: metric === primary ? configuredDirection(config) : undefined,
    experiments,
  };
}

function secondaryMetrics({ metrics }: JsonObject): JsonObject {
  return isObject(metrics) ? metrics : {};
}

/** A log with another word, or with no configuration, was not written by pi-autoresearch itself. */
function configuredDirection(config: JsonObject | undefined): boolean | undefined {
  const direction = config && (config.bestDirection ?? config.direction ?? "lower");
  return direction === "lower" || direction === "higher" ? direction === "lower" : undefined;
}

function experimentOf({ id, line, record }: PiResult, value: unknown, file: string): Experiment {
  const place = `${file}, line ${line}`;
  const word = typeof record.status === "string" ? record.status : undefined;
  const status = statusOf(word);
  if (!status) throw unknownStatus(place, word);
  const experiment = { id, line, status, number: record.run as number };
  if (status === "crash" || status === "unsound" || value === undefined || value === null) {
    return experiment;
  }
  if (typeof value === "number") return { ...experiment, score: value };
  throw new InputError(place, "its metric is not a number.", "Write a number, or null for none.");
}
