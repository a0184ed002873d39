// The output of promptfoo, as JSON or JSON Lines. Each pair of prompt and provider is an agent.
import { groupBy } from "../../model/collections.js";
import { openAccount, type LogAccount } from "../log-account.js";
import {
  modelName,
  type Evaluation,
  type HarnessLog,
  type JsonHarness,
  type LogContext,
  type RowReader,
} from "./harness-log.js";
import { listAt, malformed, noTask, numberAt, textAt, valueAt } from "./log-fields.js";
import { taskNumbers, testRunOf, type TestRun } from "./promptfoo-repeats.js";

/** The `failureReason` of a test that errored, rather than failed an assertion. */
const ERROR_REASON = 2;

/** For each verdict, the key of its count in the whole output and in one prompt's metrics. */
const STATED_COUNTS = [
  { verdict: "passes", ofAll: "successes", ofPrompt: "testPassCount" },
  { verdict: "failures", ofAll: "failures", ofPrompt: "testFailCount" },
  { verdict: "errors", ofAll: "errors", ofPrompt: "testErrorCount" },
] as const;

interface ResultRow extends TestRun {
  prompt: number;
  provider: string | undefined;
  verdict: (typeof STATED_COUNTS)[number]["verdict"];
}

export const promptfoo: JsonHarness = (json, file, context) => {
  const results = valueAt(json, "results", "results");
  if (!Array.isArray(results)) return undefined;
  if (results.length === 0) throw noTask(file);
  const account = openAccount(context, file);
  account.found("rows", results.length);
  const rows = results.map((result, index) => toResultRow(result, `${file}, result ${index + 1}`));
  return toLogs(rows, json, account, context);
};

export function promptfooReader(file: string, context: LogContext): RowReader {
  const account = openAccount(context, file);
  const rows: ResultRow[] = [];
  return {
    add(row, place) {
      account.found("rows");
      rows.push(toResultRow(row, place));
    },
    finish: () => toLogs(rows, undefined, account, context),
  };
}

function toResultRow(result: unknown, place: string): ResultRow {
  const success = valueAt(result, "success");
  if (typeof success !== "boolean") throw malformed(place, "success");
  const failure = valueAt(result, "failureReason") === ERROR_REASON ? "errors" : "failures";
  return {
    ...testRunOf(result, indexAt(result, "testIdx", place)),
    prompt: indexAt(result, "promptIdx", place),
    provider: modelName(textAt(result, "provider", "label") || textAt(result, "provider", "id")),
    verdict: success ? "passes" : failure,
  };
}

function indexAt(result: unknown, key: string, place: string): number {
  const index = numberAt(result, key);
  if (index === undefined) throw malformed(place, key);
  return index;
}

function toLogs(
  rows: ResultRow[],
  output: unknown,
  account: LogAccount,
  { metrics = [] }: LogContext,
): HarnessLog[] {
  rows.sort((a, b) => a.prompt - b.prompt || a.index - b.index);
  const rowsByPrompt = groupBy(rows, ({ prompt }) => prompt);
  reconcileVerdicts(account, output, rowsByPrompt);
  const numbers = taskNumbers(rows, numberAt(output, "runtimeOptions", "repeat"));
  const wanted = metrics.find((metric) => rows.some(({ prompt }) => metricOf(prompt) === metric));

  const logs: HarnessLog[] = [];
  for (const [prompt, promptRows] of rowsByPrompt) {
    const metric = metricOf(prompt);
    if (wanted !== undefined && metric !== wanted) {
      account.leftOut("rows", "of another prompt", promptRows.length);
      continue;
    }
    const passed =
      rowsByPrompt.size === 1
        ? numberAt(output, "results", "stats", "successes")
        : numberAt(promptMetrics(output, prompt), "testPassCount");
    logs.push({
      file: account.place,
      harness: "promptfoo",
      model: [promptRows[0]!.provider, metric].filter(Boolean).join("/"),
      evaluations: promptRows.map((row) => toEvaluation(row, numbers.get(row.index)!)),
      account,
      recordKind: "rows",
      stated: () => ({ passed }),
    });
  }
  return logs;
}

function toEvaluation({ prompt, verdict, variables }: ResultRow, taskNumber: number): Evaluation {
  const errored = verdict === "errors";
  return {
    task: String(taskNumber),
    scores: new Map([[metricOf(prompt), errored ? NaN : Number(verdict === "passes")]]),
    errored,
    fingerprint: variables,
  };
}

function metricOf(prompt: number): string {
  return `prompt-${prompt}`;
}

function promptMetrics(output: unknown, prompt: number): unknown {
  return valueAt(listAt(output, "results", "prompts")[prompt], "metrics");
}

function reconcileVerdicts(
  account: LogAccount,
  output: unknown,
  rowsByPrompt: ReadonlyMap<number, ResultRow[]>,
): void {
  for (const { verdict, ofAll, ofPrompt } of STATED_COUNTS) {
    let total = 0;
    for (const [prompt, rows] of rowsByPrompt) {
      const amount = rows.filter((row) => row.verdict === verdict).length;
      const stated = numberAt(promptMetrics(output, prompt), ofPrompt);
      account.reconcile(`${verdict} of ${metricOf(prompt)}`, stated, amount);
      total += amount;
    }
    account.reconcile(verdict, numberAt(output, "results", "stats", ofAll), total);
  }
}
