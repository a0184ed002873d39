import { classify } from "../engine/attempts.js";
import { checkDesign } from "../engine/design-checks.js";
import { tally } from "../engine/eligibility.js";
import { factorsOf } from "../engine/filter.js";
import { gridOf } from "../engine/outcome-grid.js";
import { summarizeRun, type RunSummary } from "../engine/inventory.js";
import { layoutOf } from "../engine/study-layout.js";
import { warnOfOrigin } from "../engine/subject.js";
import { distinct, sumBy } from "../model/collections.js";
import type { Progress } from "../model/progress.js";
import { quote } from "../model/text.js";
import { VERSION } from "../model/version.js";
import { WarningLog } from "../model/warning-log.js";
import type { Hashes } from "../io/hashed-source.js";
import { readInputs, type Input } from "../node/read-inputs.js";
import { RESAMPLER_VERSION } from "../stats/random.js";
import { analyze } from "../plan/analyses.js";
import { testHypotheses } from "../analysis/hypotheses/compute.js";
import { readData } from "./read-data.js";
import { analysesOf, type Plan } from "../plan/plan.js";
import type {
  AnalysisEntry,
  Answers,
  Inspection,
  PooledResult,
  Results,
} from "../analysis/results.js";
import { inputHashes } from "../review/data-hashes.js";
import { provenanceOf } from "../review/provenance.js";
import { Dataset } from "../engine/dataset.js";

export interface Execution {
  progress?: Progress;
  /** Whether to record the provenance, and label each result against the plan's lock. */
  recorded?: boolean;
}

/** The whole pipeline, for a plan that has been checked. */
export async function execute(
  plan: Plan,
  { progress, recorded }: Execution = {},
): Promise<Results> {
  const log = new WarningLog();
  const hashes = recorded ? new Map<Input, Hashes>() : undefined;
  const data = await readData(plan, log, { progress, hashes });
  const record = hashes && (await provenanceOf(plan, inputHashes(hashes), log.general));
  return resultsOf(new Dataset(data, plan, log, progress), record);
}

/** The analyses alone, for data that is already in memory. */
export function resultsOf(
  dataset: Dataset,
  record?: Awaited<ReturnType<typeof provenanceOf>>,
): Results {
  const { plan, log, data } = dataset;
  const labelled = <T extends { id: string }>(own: T): T => ({
    ...own,
    status: record?.statusOf(own.id),
  });
  const summaries = describe(dataset);
  const hypotheses = testHypotheses(dataset)?.map(labelled);
  const analyses = analysesOf(plan).map((request) => labelled(analyze(request, dataset)));
  dataset.warnOfScorings();
  const graders = dataset.subjects.flatMap(({ grader }) => grader ?? []);
  const design = graders.filter(({ run }) => factorsOf([run]).length > 0).map(layoutOf);
  return plain({
    schemaVersion: 1,
    tool: { name: "directedness", version: VERSION, resampler: RESAMPLER_VERSION },
    title: plan.title,
    description: plan.description,
    options: dataset.options,
    where: plan.where,
    heldOut: dataset.heldOut,
    runs: summaries.map((summary, index) => ({ ...summary, ...answers(analyses, index) })),
    pooled: {
      ...pool(summaries),
      simulated: data.streams?.simulated || summaries.some((run) => run.simulated),
      ...answers(analyses),
    },
    cells: analyses.find((entry) => entry.kind === "streams")?.cells,
    hypotheses,
    warnings: log.list(),
    provenance: record?.provenance,
    logs: data.logs,
    analyses,
    design: design.length > 0 ? design : undefined,
    grids: graders.map((grader) =>
      gridOf(grader, plan.figures?.map(({ revision }) => revision) ?? []),
    ),
    figures: plan.figures,
  });
}

/** Reads the inputs and accounts for every attempt, computing no statistic. */
export async function inspectInputs(inputs: readonly Input[]): Promise<Inspection> {
  const log = new WarningLog();
  const { runs, logs } = await readInputs(inputs, log, { looseLogs: true });
  const dataset = new Dataset({ runs }, {}, log);
  const inspected = describe(dataset).map((summary, index) => {
    const { attempts, complete } = classify(
      dataset.subjects[index]!,
      () => true,
      log.about(summary.run),
    );
    const eligible = attempts.filter((attempt) => attempt.counts).length;
    const excluded = complete ? tally(attempts.map((attempt) => attempt.excluded)) : undefined;
    return { run: { ...summary, eligible, excluded }, attempts };
  });
  dataset.warnOfScorings();
  return plain({
    schemaVersion: 1,
    runs: inspected.map(({ run }) => run),
    logs,
    warnings: log.list(),
    attempts: inspected.flatMap(({ attempts }) => attempts),
  });
}

/** What each run holds, and what is wrong with it, before any result. */
function describe({ subjects, heldOut, log, data }: Dataset): RunSummary[] {
  if (data.streams?.simulated)
    log.general(
      "simulated-data",
      "The streams are simulated, and are no evidence about any real agent.",
    );
  return subjects.map((subject) => {
    const warn = log.about(subject.run.name);
    warnOfOrigin(subject.run, warn);
    if (subject.grader) checkDesign(subject.grader, heldOut, warn);
    return summarizeRun(subject, warn);
  });
}

/** For the run at `index`, or else pooled. */
function answers(analyses: readonly AnalysisEntry[], index?: number): Answers {
  const reason = "The plan doesn't ask for it.";
  const pick = <T>(entry?: { runs: { result: T }[]; pooled: T }): T | undefined =>
    index === undefined ? entry?.pooled : entry?.runs[index]?.result;
  return {
    directedness: pick(analyses.find((a) => a.kind === "directedness")) ?? { reason },
    spread: pick(analyses.find((a) => a.kind === "spread")) ?? { reason },
    netChange: pick(analyses.find((a) => a.kind === "net-change")) ?? { reason },
  };
}

function pool(runs: readonly RunSummary[]): Omit<PooledResult, keyof Answers | "simulated"> {
  const shared = <T extends string>(values: T[]): T | undefined =>
    distinct(values).length === 1 ? values[0] : undefined;
  const total = (key: "attempts" | "viable"): number | undefined =>
    runs.length > 0 && runs.every((run) => run[key] !== undefined)
      ? sumBy(runs, (run) => run[key]!)
      : undefined;
  return {
    run: "pooled",
    format: shared(runs.map((run) => run.format)),
    draw: shared(runs.map((run) => run.draw)),

    attempts: total("attempts"),
    viable: total("viable"),
  };
}

/** Exactly what reading the JSON back gives. A NaN would become null, so it stops the run. */
function plain<T>(value: T): T {
  const json = JSON.stringify(value, (key, item: unknown) => {
    if (typeof item !== "number" || Number.isFinite(item)) return item;
    throw new Error(`The result ${quote(key)} came out as ${item}.`);
  });
  return JSON.parse(json) as T;
}
