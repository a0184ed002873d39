// The `results_<time>.json` that lm-evaluation-harness writes beside its `samples_<benchmark>_<time>.jsonl`.
import { baseName, join, parentOf, type Source } from "../../io/source.js";
import { groupBy } from "../../model/collections.js";
import { openAccount, type LogAccount } from "../log-account.js";
import { meanOfScores, scoresUnder, type Evaluation, type LogContext } from "./harness-log.js";
import { listAt, numberAt, objectAt, textAt } from "./log-fields.js";
import { readTotalsFile } from "./totals-file.js";

const SAMPLES_NAME = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d:.-]+)\.jsonl$/;

/** The harness averages these unless a benchmark says otherwise. Others, such as perplexity, it doesn't. */
const AVERAGED_BY_DEFAULT = ["acc", "acc_norm", "exact_match"];

/** One summary may serve thousands of benchmarks, so it is read once. */
const summariesBySource = new WeakMap<Source, Map<string, unknown>>();

interface BenchmarkTotals {
  summary: unknown;
  benchmark: string | undefined;
  evaluations: readonly Evaluation[];
}

/** The benchmark's name is only in the file's name. */
export function benchmarkOf(path: string): string | undefined {
  return SAMPLES_NAME.exec(baseName(path))?.[1];
}

/** Undefined if the samples have no summary beside them. */
export async function summaryBeside(
  source: Source,
  samplesPath: string,
  context: LogContext,
): Promise<unknown> {
  const time = timeOf(baseName(samplesPath));
  if (time === undefined) return undefined;
  const folder = parentOf(samplesPath);
  const summaries = summariesBySource.get(source) ?? new Map<string, unknown>();
  summariesBySource.set(source, summaries);
  const key = join(folder, time);
  if (!summaries.has(key)) {
    const name = summaryName(source.list(folder).files, time);
    summaries.set(key, name && (await readTotalsFile(source, join(folder, name), context)));
  }
  return summaries.get(key);
}

/** Checks that a folder has the samples of each benchmark that their summary lists. */
export async function reconcileSamplesFiles(
  source: Source,
  folder: string,
  files: readonly string[],
  context: LogContext,
): Promise<void> {
  for (const [time, names] of groupBy(files, timeOf)) {
    if (time === undefined) continue;
    const summary = await summaryBeside(source, join(folder, names[0]!), context);
    const listed = Object.keys(objectAt(summary, "n-samples"));
    if (listed.length === 0) continue;
    const present = new Set(names.map(benchmarkOf));
    const account = openAccount(context, source.label(join(folder, summaryName(files, time)!)));
    account.found("benchmarks", listed.length);
    for (const benchmark of listed) {
      if (present.has(benchmark)) account.used("benchmarks");
      else account.leftOut("benchmarks", "without samples");
    }
    account.reconcile("benchmarks", listed.length, present.size);
  }
}

/** The stated mean under each filter, with that filter's rows, in the order of the filters' names. */
export function statedMeansOf(
  { summary, benchmark = "", evaluations }: BenchmarkTotals,
  metric = "",
): { mean: number | undefined; rows: Evaluation[] }[] {
  if (!isAveraged(summary, benchmark, metric)) return [];
  const results = objectAt(summary, "results", benchmark);
  const keys = Object.keys(results).filter((key) => key.startsWith(`${metric},`));
  const rowsByFilter = groupBy(evaluations, ({ scoring }) => scoring);
  // Rows that don't name their filters have them in the summary's order.
  const keyOf = (filter: string | undefined, index: number): string =>
    keys.find((key) => key === `${metric},${filter}`) ?? keys[index] ?? "";
  const means = new Map(
    [...rowsByFilter].map(([filter, rows], index) => [
      filter,
      { mean: numberAt(results, keyOf(filter, index)), rows },
    ]),
  );
  return [...means.keys()].sort().map((filter) => means.get(filter)!);
}

export function reconcileBenchmark(
  account: LogAccount,
  totals: BenchmarkTotals,
  metric: string,
): void {
  const { summary, benchmark = "", evaluations } = totals;
  const documents = numberAt(summary, "n-samples", benchmark, "effective");
  const rowsByFilter = groupBy(evaluations, ({ scoring }) => scoring);
  for (const rows of rowsByFilter.values()) account.reconcile("documents", documents, rows.length);

  const statedKeys = Object.keys(objectAt(summary, "results", benchmark));
  const filters = statedKeys.filter((key) => key.startsWith(`${metric},`)).length;
  if (filters > 1) account.reconcile("filters", filters, rowsByFilter.size);
  for (const { mean, rows } of statedMeansOf(totals, metric)) {
    account.reconcile("mean", mean, meanOfScores(scoresUnder(metric, rows)));
  }
}

function isAveraged(summary: unknown, benchmark: string, metric: string): boolean {
  const metrics = listAt(summary, "configs", benchmark, "metric_list");
  const settings = metrics.find((entry) => textAt(entry, "metric") === metric);
  const aggregation = textAt(settings, "aggregation");
  return aggregation === undefined ? AVERAGED_BY_DEFAULT.includes(metric) : aggregation === "mean";
}

function timeOf(samplesName: string): string | undefined {
  return SAMPLES_NAME.exec(samplesName)?.[2];
}

/** The user may have chosen the start of its name. */
function summaryName(files: readonly string[], time: string): string | undefined {
  return files.find((name) => name.endsWith(`_${time}.json`));
}
