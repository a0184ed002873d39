import { isTextList, type JsonObject } from "../../io/json.js";
import { idAt, scalarScores, type Entry } from "./log.js";

/** The task's name is nowhere but in the file's. */
const FILE_NAME = /(?:^|[\\/])samples_([^\\/]+)_\d{4}-\d\d-\d\dT[\d:.-]+\.jsonl$/;

export function isLmEvalRow(row: JsonObject): boolean {
  return "doc_id" in row;
}

/** `doc_id` restarts in each file, so a task's id is `<task>/<doc_id>`. */
export function lmEvalEntry(row: JsonObject, file: string, line: number): Entry {
  const category = FILE_NAME.exec(file)?.[1];
  const id = idAt(row, "doc_id", `${file}, line ${line}`);
  // Old versions don't list their metrics, which are then any other top-level number.
  const metrics = isTextList(row.metrics)
    ? row.metrics
    : Object.keys(row).filter((key) => key !== "doc_id" && key !== "target");
  return {
    task: category === undefined ? id : `${category}/${id}`,
    category,
    scores: scalarScores(metrics.map((metric) => [metric, row[metric]])),
    scoring: typeof row.filter === "string" ? row.filter : undefined,
    fingerprint: typeof row.doc_hash === "string" ? row.doc_hash : undefined,
  };
}
