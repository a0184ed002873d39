// The `samples_*.jsonl` files of lm-evaluation-harness.
import { eachJsonLine, isTextList, type JsonObject } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { scalarScores, type Evaluation, type HarnessLog } from "./harness-log.js";
import { idAt, textAt } from "./log-fields.js";

/** The benchmark's name, which is the category, is only in the file's name. */
const FILE_NAME = /(?:^|[\\/])samples_([^\\/]+)_\d{4}-\d\d-\d\dT[\d:.-]+\.jsonl$/;

/** Undefined if the file's first line is not this harness's. */
export async function lmEvalLog(
  source: Source,
  path: string,
  warn: Warn,
): Promise<HarnessLog | undefined> {
  const file = source.label(path);
  const category = FILE_NAME.exec(file)?.[1];
  const evaluations: Evaluation[] = [];
  let isLog: boolean | undefined;
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, file, warn, (row, line) => {
      isLog ??= "doc_id" in row;
      if (isLog) evaluations.push(toEvaluation(row, category, `${file}, line ${line}`));
    }),
  );
  if (isLog === undefined) {
    throw new InputError(file, "the file is empty.", "Restore or delete it.");
  }
  return isLog ? { file, harness: "lm-evaluation-harness", evaluations } : undefined;
}

/** `doc_id` restarts in each file, so a task's id is `<category>/<doc_id>`. */
function toEvaluation(row: JsonObject, category: string | undefined, place: string): Evaluation {
  const id = idAt(row, "doc_id", place);
  // Old versions don't list their metrics, which are then any other top-level number.
  const metrics = isTextList(row.metrics)
    ? row.metrics
    : Object.keys(row).filter((key) => key !== "doc_id" && key !== "target");
  return {
    task: category === undefined ? id : `${category}/${id}`,
    category,
    scores: scalarScores(metrics.map((metric) => [metric, row[metric]])),
    scoring: textAt(row, "filter"),
    fingerprint: textAt(row, "doc_hash"),
  };
}
