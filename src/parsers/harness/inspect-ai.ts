// The logs of the Inspect framework, as one JSON document or as an `.eval` zip.
import { isObject, readJson, readJsonFile } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import { count, quote } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import {
  modelName,
  type Evaluation,
  type HarnessLog,
  type JsonHarness,
  type LogContext,
} from "./harness-log.js";
import { reconcileMetric, reconcileSampleCounts, statedMeanOf } from "./inspect-totals.js";
import { idAt, listAt, noTask, numberAt, objectAt, textAt, valueAt } from "./log-fields.js";

/** The letters stand for correct, incorrect, partly correct and no answer. */
const WORD_SCORES = new Map(
  Object.entries({ c: 1, i: 0, p: 0.5, n: 0, yes: 1, no: 0, true: 1, false: 0 }),
);

/** A large sample is a folder, whose other files hold its messages and events. */
const CHUNKED_SAMPLE = /_epoch_\d+$/;
const SAMPLE_SHELL = "sample.json";

interface Sample extends Evaluation {
  epoch: number;
  /** Someone marked it as one to run again. */
  invalidated: boolean;
}

/** A log while its samples are read. */
interface Draft {
  header: unknown;
  evalName: string;
  found: number;
  samples: Sample[];
  refusals: Map<string, InputError>;
}

export const inspectJson: JsonHarness = (json, file, context) => {
  if (valueAt(json, "eval", "task") === undefined || !("status" in json)) return undefined;
  const samples = listAt(json, "samples");
  // The samples hold every message, so the header is kept without them.
  const draft = startDraft({ ...json, samples: undefined }, samples.length, file);
  for (const [index, sample] of samples.entries()) {
    addSample(draft, sample, `${file}, sample ${index + 1}`);
  }
  return [toLog(draft, file, context)];
};

export async function inspectEval(zip: Source, context: LogContext): Promise<HarnessLog> {
  const headerPath = headerPathIn(zip);
  const header = await readJsonFile(zip, headerPath, context.warn);
  const paths = samplePathsIn(zip);
  const draft = startDraft(header, paths.length, zip.label(headerPath));
  await readJson(zip, paths, context.warn, (json, path) => addSample(draft, json, zip.label(path)));
  return toLog(draft, zip.label(""), context);
}

/** Only a run that has ended has header.json. Until then, the journal's start stands in. */
function headerPathIn(zip: Source): string {
  if (zip.list("").files.includes("header.json")) return "header.json";
  if (zip.list("_journal").files.includes("start.json")) return "_journal/start.json";
  throw new InputError(
    zip.label(""),
    "it lacks the header of an Inspect log.",
    "Restore it, or move it away.",
  );
}

/** An entry is named after the sample's id, and each `/` in an id makes a folder. */
function samplePathsIn(zip: Source): string[] {
  const paths: string[] = [];
  const foldersToList = ["samples"];
  for (const folder of foldersToList) {
    const { files, folders } = zip.list(folder);
    if (CHUNKED_SAMPLE.test(folder) && files.includes(SAMPLE_SHELL)) {
      paths.push(join(folder, SAMPLE_SHELL));
      continue;
    }
    for (const name of files) paths.push(join(folder, name));
    for (const name of folders) foldersToList.push(join(folder, name));
  }
  return paths;
}

function startDraft(header: unknown, found: number, place: string): Draft {
  const evalName = idAt(valueAt(header, "eval"), "task", place);
  return { header, evalName, found, samples: [], refusals: new Map() };
}

/** Sample ids restart in each eval, so a task's id is `<eval>/<id>`. */
function addSample({ evalName, samples, refusals }: Draft, sample: unknown, place: string): void {
  const scores = new Map<string, number>();
  for (const [metric, value] of metricValues(sample)) {
    if (value === null || value === undefined) continue;
    const score = toScore(value);
    scores.set(metric, score);
    if (Number.isNaN(score) && !refusals.has(metric)) {
      refusals.set(metric, notAScore(value, metric, place));
    }
  }
  samples.push({
    task: `${evalName}/${idAt(sample, "id", place)}`,
    category: evalName,
    epoch: numberAt(sample, "epoch") ?? 1,
    errored: Boolean(valueAt(sample, "error")),
    invalidated: Boolean(valueAt(sample, "invalidation")),
    startedAt: textAt(sample, "started_at"),
    fingerprint: fingerprintOf(sample),
    scores,
  });
}

/**
 * Samples without ids are numbered in order, perhaps after a shuffle. The input can't tell them
 * apart, since it may hold an agent's prompt, and nor can the letter of a shuffled choice.
 */
function fingerprintOf(sample: unknown): string | undefined {
  const choices = listAt(sample, "choices");
  if (choices.length > 0) return JSON.stringify(choices.toSorted());
  const target = valueAt(sample, "target");
  return target ? JSON.stringify(target) : undefined;
}

/** A scorer gives one value, or several by name, each of which is a metric. */
function* metricValues(sample: unknown): Generator<[metric: string, value: unknown]> {
  for (const [scorer, score] of Object.entries(objectAt(sample, "scores"))) {
    const value = valueAt(score, "value");
    if (isObject(value)) {
      for (const [name, part] of Object.entries(value)) yield [`${scorer}.${name}`, part];
    } else {
      yield [scorer, value];
    }
  }
}

/** NaN if the value is no score, such as a label or a list. */
function toScore(value: unknown): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (typeof value !== "string" || value.trim() === "") return NaN;
  const score = WORD_SCORES.get(value.toLowerCase()) ?? Number(value);
  return Number.isFinite(score) ? score : NaN;
}

function notAScore(value: unknown, metric: string, place: string): InputError {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return new InputError(
    place,
    `the value ${quote(text)} of ${quote(metric)} is not C, I, P, N or a number.`,
    "Name another metric, or write the scores as a table.",
  );
}

function toLog(
  { header, found, samples, refusals }: Draft,
  file: string,
  context: LogContext,
): HarnessLog {
  if (found === 0) throw noTask(file, "Run the evaluation again, without --no-log-samples.");
  const account = openAccount(context, file);
  account.found("samples", found);
  const invalidated = samples.filter((sample) => sample.invalidated).length;
  account.leftOut("samples", "invalidated", invalidated);
  reconcileSampleCounts(account, header, samples);
  return {
    file,
    harness: "inspect",
    model: modelName(textAt(header, "eval", "model")),
    evaluations: samples.filter((sample) => !sample.invalidated).sort((a, b) => a.epoch - b.epoch),
    account,
    recordKind: "samples",
    refusals,
    unfinished: whyUnfinished(header, invalidated),
    stated: (metric) => ({ mean: statedMeanOf(header, metric) }),
    reconcile: (metric) => reconcileMetric(account, header, samples, metric),
  };
}

function whyUnfinished(header: unknown, invalidated: number): string | undefined {
  const status = valueAt(header, "status") ?? "started";
  if (status !== "success") return JSON.stringify(status);
  return invalidated > 0 ? `${count(invalidated, "sample")} invalidated` : undefined;
}
