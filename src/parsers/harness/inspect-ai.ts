// The logs of the Inspect framework, as one JSON document or as an `.eval` zip.
import { isObject, readJson } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { Evaluation, HarnessLog, JsonHarness } from "./harness-log.js";
import { idAt, malformed, numberAt, objectAt, valueAt } from "./log-fields.js";

/** The letters stand for correct, incorrect, partly correct and no answer. */
const WORD_SCORES = new Map(
  Object.entries({ c: 1, i: 0, p: 0.5, n: 0, yes: 1, no: 0, true: 1, false: 0 }),
);

interface Sample extends Evaluation {
  epoch: number;
}

export const inspectJson: JsonHarness = (json, file) => {
  if (valueAt(json, "eval", "task") === undefined || !("status" in json)) return undefined;
  if (!Array.isArray(json.samples)) throw malformed(file, "samples");
  const evalName = idAt(json.eval, "task", file);
  const samples = json.samples.map((sample, index) =>
    toSample(sample, evalName, `${file}, sample ${index + 1}`),
  );
  return toLog(json, samples, file);
};

/** Undefined if the zip is not Inspect's. */
export async function inspectEval(zip: Source, warn: Warn): Promise<HarnessLog | undefined> {
  const headerPath = headerPathIn(zip);
  if (headerPath === undefined) return undefined;
  let header: unknown;
  await readJson(zip, [headerPath], warn, (json) => {
    header = json;
  });
  const evalName = idAt(valueAt(header, "eval"), "task", zip.label(headerPath));

  const samples: Sample[] = [];
  const paths = zip.list("samples").files.map((file) => `samples/${file}`);
  await readJson(zip, paths, warn, (json, path) => {
    samples.push(toSample(json, evalName, zip.label(path)));
  });
  return toLog(header, samples, zip.label(""));
}

/** Only a run that has ended has header.json. Until then, the journal's start stands in. */
function headerPathIn(zip: Source): string | undefined {
  const { files, folders } = zip.list("");
  if (!folders.includes("_journal") && !folders.includes("samples")) return undefined;
  if (files.includes("header.json")) return "header.json";
  return zip.list("_journal").files.includes("start.json") ? "_journal/start.json" : undefined;
}

/** Sample ids restart in each eval, so a task's id is `<eval>/<id>`. */
function toSample(sample: unknown, evalName: string, place: string): Sample {
  const scores = new Map<string, number>();
  for (const [metric, value] of metricValues(sample)) {
    if (value !== null && value !== undefined) scores.set(metric, toScore(value, metric, place));
  }
  return {
    task: `${evalName}/${idAt(sample, "id", place)}`,
    category: evalName,
    epoch: numberAt(sample, "epoch") ?? 1,
    errored: Boolean(valueAt(sample, "error")),
    scores,
  };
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

function toScore(value: unknown, metric: string, place: string): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (typeof value === "string" && value.trim() !== "") {
    const score = WORD_SCORES.get(value.toLowerCase()) ?? Number(value);
    if (Number.isFinite(score)) return score;
  }
  throw new InputError(
    place,
    `the value ${JSON.stringify(value)} of ${quote(metric)} is not C, I, P, N or a number.`,
    "Write the scores as a table.",
  );
}

function toLog(header: unknown, samples: Sample[], file: string): HarnessLog {
  const status = valueAt(header, "status") ?? "started";
  const results = valueAt(header, "results", "scores");
  // With several epochs or an error, the stated accuracy need not be the mean of the samples.
  const isComparable = samples.every((sample) => sample.epoch === 1 && !sample.errored);
  const statedResults: unknown[] = isComparable && Array.isArray(results) ? results : [];
  return {
    file,
    harness: "inspect",
    evaluations: samples.sort((a, b) => a.epoch - b.epoch),
    unfinished: status === "success" ? undefined : JSON.stringify(status),
    stated(metric) {
      const metricResult = statedResults.find((result) => valueAt(result, "name") === metric);
      return { mean: numberAt(metricResult, "metrics", "accuracy", "value") };
    },
  };
}
