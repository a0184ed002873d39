// The `samples_*.jsonl` files of lm-evaluation-harness.
import { isTextList, type JsonObject } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { groupBy } from "../../model/collections.js";
import { openAccount } from "../log-account.js";
import {
  modelName,
  scalarScores,
  type Evaluation,
  type LogContext,
  type RowReader,
} from "./harness-log.js";
import { benchmarkOf, reconcileBenchmark, statedMeansOf, summaryBeside } from "./lm-eval-totals.js";
import { idAt, textAt } from "./log-fields.js";

interface SampleRow extends Evaluation {
  /** The model's answers, where the row doesn't name its filter. */
  answers?: string;
}

export function lmEvalReader(source: Source, path: string, context: LogContext): RowReader {
  const file = source.label(path);
  const benchmark = benchmarkOf(path);
  const account = openAccount(context, file);
  const rows: SampleRow[] = [];
  return {
    add(row, place) {
      account.found("rows");
      rows.push(toSampleRow(row, benchmark, place));
    },
    async finish() {
      const evaluations = withFiltersNamed(rows);
      const summary = await summaryBeside(source, path, context);
      const totals = { summary, benchmark, evaluations };
      return [
        {
          file,
          harness: "lm-evaluation-harness",
          model: modelName(textAt(summary, "model_name")),
          evaluations,
          account,
          recordKind: "rows",
          stated: (metric) => ({ mean: statedMeansOf(totals, metric)[0]?.mean }),
          reconcile: (metric) => reconcileBenchmark(account, totals, metric),
        },
      ];
    },
  };
}

/** `doc_id` restarts in each file, so a task's id is `<category>/<doc_id>`. */
function toSampleRow(row: JsonObject, category: string | undefined, place: string): SampleRow {
  const id = idAt(row, "doc_id", place);
  // Old versions don't list their metrics, which are then any other top-level number.
  const metrics = isTextList(row.metrics)
    ? row.metrics
    : Object.keys(row).filter((key) => key !== "doc_id" && key !== "target");
  const scoring = textAt(row, "filter");
  return {
    task: category === undefined ? id : `${category}/${id}`,
    category,
    scores: scalarScores(metrics.map((metric) => [metric, row[metric]])),
    scoring,
    fingerprint: textAt(row, "doc_hash"),
    answers: scoring === undefined ? JSON.stringify(row.resps) : undefined,
  };
}

/**
 * Old versions also write a row for each filter, but don't name it. Such rows score the same
 * answers, which tells them from repeats.
 */
function withFiltersNamed(rows: readonly SampleRow[]): Evaluation[] {
  const byTask = [...groupBy(rows, ({ task }) => task).values()];
  const sharesAnswers = (taskRows: SampleRow[]): boolean =>
    taskRows.every(({ answers }) => answers !== undefined && answers === taskRows[0]!.answers);
  if (byTask.length < rows.length && byTask.every(sharesAnswers)) {
    for (const taskRows of byTask) {
      for (const [index, row] of taskRows.entries()) row.scoring = `filter-${index + 1}`;
    }
  }
  return rows.map((row) => ({ ...row, answers: undefined }));
}
