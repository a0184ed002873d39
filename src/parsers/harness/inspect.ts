import { InputError, type Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import { isObject, readJson } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { at, idAt, malformed, numberAt, type Entry, type JsonHarness, type Log } from "./log.js";

const WORDS = new Map(
  Object.entries({ c: 1, i: 0, p: 0.5, n: 0, yes: 1, no: 0, true: 1, false: 0 }),
);

type Sample = Entry & { epoch: number };

export const inspectJson: JsonHarness = (json, file) => {
  if (at(json, "eval", "task") === undefined || !("status" in json)) return undefined;
  if (!Array.isArray(json.samples)) throw malformed(file, "samples");
  const name = idAt(json.eval, "task", file);
  const samples = json.samples.map((sample, i) =>
    toSample(sample, name, `${file}, sample ${i + 1}`),
  );
  return toLog(json, samples, file);
};

/** An `.eval` file is a zip. Only a run that has ended has header.json. */
export async function inspectEval(zip: Source, warn: Warn): Promise<Log | undefined> {
  const { files, folders } = zip.list("");
  if (!folders.includes("_journal") && !folders.includes("samples")) return undefined;
  const headerPath = files.includes("header.json") ? "header.json" : "_journal/start.json";
  if (headerPath !== "header.json" && !zip.list("_journal").files.includes("start.json"))
    return undefined;

  let header: unknown;
  await readJson(zip, [headerPath], warn, (json) => (header = json));
  const name = idAt(at(header, "eval"), "task", zip.label(headerPath));
  const samples: Sample[] = [];
  const paths = zip.list("samples").files.map((file) => `samples/${file}`);
  await readJson(zip, paths, warn, (json, path) =>
    samples.push(toSample(json, name, zip.label(path))),
  );
  return toLog(header, samples, zip.label(""));
}

/** Sample ids restart in each task, so a task's id is `<task>/<id>`. */
function toSample(sample: unknown, name: string, place: string): Sample {
  const scores = new Map<string, number>();
  const given = at(sample, "scores");
  for (const [scorer, score] of Object.entries(isObject(given) ? given : {})) {
    const value = at(score, "value");
    const parts: [string, unknown][] = isObject(value)
      ? Object.entries(value).map(([key, part]) => [`${scorer}.${key}`, part])
      : [[scorer, value]];
    for (const [metric, part] of parts) {
      if (part !== null && part !== undefined) scores.set(metric, toNumber(part, metric, place));
    }
  }
  return {
    task: `${name}/${idAt(sample, "id", place)}`,
    category: name,
    epoch: numberAt(sample, "epoch") ?? 1,
    errored: Boolean(at(sample, "error")),
    scores,
  };
}

function toNumber(value: unknown, metric: string, place: string): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  if (typeof value === "string") {
    const number = WORDS.get(value.toLowerCase()) ?? (value.trim() === "" ? NaN : Number(value));
    if (Number.isFinite(number)) return number;
  }
  throw new InputError(
    place,
    `the value ${JSON.stringify(value)} of ${quote(metric)} is not C, I, P, N or a number.`,
    "Write the scores as a table.",
  );
}

function toLog(header: unknown, samples: Sample[], file: string): Log {
  const status = at(header, "status") ?? "started";
  const scores = at(header, "results", "scores");
  // With several epochs, the log's accuracy depends on its reducer.
  const comparable = samples.every((sample) => sample.epoch === 1 && !sample.errored);
  return {
    file,
    harness: "inspect",
    entries: samples.sort((a, b) => a.epoch - b.epoch),
    unfinished: status === "success" ? undefined : JSON.stringify(status),
    stated(metric) {
      const list: unknown[] = comparable && Array.isArray(scores) ? scores : [];
      const own = list.find((score) => at(score, "name") === metric);
      return { mean: numberAt(own, "metrics", "accuracy", "value") };
    },
  };
}
