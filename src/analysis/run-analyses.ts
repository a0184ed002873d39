// Runs a plan's requests over data in memory, and puts the results together.
import type { Requested } from "../engine/core-results.js";
import type { Dataset } from "../engine/dataset.js";
import { factorsOf } from "../engine/filter.js";
import type { Slice } from "../engine/groups.js";
import { asksOfLaterScores } from "../engine/later-scores.js";
import { gridOf } from "../engine/outcome-grid.js";
import type { Analysed } from "../engine/quantity.js";
import { layoutOf } from "../engine/study-layout.js";
import { gradersOf } from "../engine/subject.js";
import { poolSummaries, summarizeRuns } from "../engine/summaries.js";
import type { Where } from "../engine/where.js";
import { checkPaired } from "../engine/unpaired-scores.js";
import type { FigureSettings } from "../model/figure-settings.js";
import { asPlainJson } from "../model/plain-json.js";
import type { Progress } from "../model/progress.js";
import type { Registration } from "../model/provenance.js";
import type { ReportStyle } from "../model/report-style.js";
import type { TableSettings } from "../model/table-settings.js";
import { VERSION } from "../model/version.js";
import { RESAMPLER_VERSION } from "../stats/random.js";
import { testHypotheses } from "./hypotheses/compute.js";
import type { Family, Hypothesis } from "./hypotheses/request.js";
import { analysisOf, settled, type AnalysisRequest } from "./kinds.js";
import type { AnalysisEntry, Answers, Results } from "./results.js";

/** The keys of a plan that say what to compute, or that the results repeat. */
export interface Requests {
  title?: string;
  description?: string;
  where?: Where;
  analyses?: AnalysisRequest[];
  hypotheses?: Hypothesis[];
  families?: Family[];
  style?: ReportStyle;
  figures?: FigureSettings[];
  tables?: TableSettings[];
}

export interface Running {
  progress?: Progress;
  /** Labels each result against the plan's lock. */
  registration?: Registration;
}

/** What is asked of a plan that names neither analyses nor hypotheses. Such plans are locked, so it must not grow. */
export const QUANTITIES: AnalysisRequest[] = [
  { id: "directedness", kind: "directedness" },
  { id: "spread", kind: "spread" },
  { id: "net-change", kind: "net-change" },
];

export function analysesOf({ analyses, hypotheses }: Requests): AnalysisRequest[] {
  return analyses ?? (hypotheses ? [] : QUANTITIES);
}

export function resultsOf(
  plan: Requests,
  whole: Dataset,
  { progress = () => {}, registration }: Running = {},
): Results {
  const labelled = <Result extends Requested>(result: Result): Result => ({
    ...result,
    status: registration?.statusOf(result.id),
    pooledStatus: registration && poolsItsGroups(result) ? "exploratory" : undefined,
  });
  const data = whole.duringRuns();
  const dataFor = (request: AnalysisRequest | Hypothesis): Dataset =>
    asksOfLaterScores(request, whole) ? whole : data;
  const summaries = summarizeRuns(data);
  const hypotheses =
    plan.hypotheses && testHypotheses(plan.hypotheses, plan.families ?? [], data, dataFor);
  const analyses = analysesOf(plan).map((request) =>
    labelled(entryFor(request, dataFor(request), progress)),
  );
  data.warnOfScorings();
  checkPaired(whole);

  const graders = gradersOf(data.subjects);
  const design = graders.filter(({ run }) => factorsOf([run]).length > 0).map(layoutOf);
  const drawnRevisions = plan.figures?.map(({ revision }) => revision) ?? [];
  return asPlainJson({
    schemaVersion: 1,
    tool: { name: "directedness", version: VERSION, resampler: RESAMPLER_VERSION },
    title: plan.title,
    description: plan.description,
    options: data.options,
    where: plan.where,
    heldOut: whole.heldOut,
    runs: summaries.map((summary, index) => ({ ...summary, ...answersOf(analyses, index) })),
    pooled: { ...poolSummaries(summaries, data), ...answersOf(analyses, "pooled") },
    cells: analyses.find((entry) => entry.kind === "streams")?.cells,
    hypotheses: hypotheses?.map(labelled),
    warnings: data.log.list(),
    provenance: registration?.provenance,
    logs: data.logs,
    analyses,
    design: design.length > 0 ? design : undefined,
    grids: data.subjects.flatMap((subject) => gridOf(subject, data.heldOut, drawnRevisions) ?? []),
    style: plan.style,
    figures: plan.figures,
    tables: plan.tables,
  });
}

/** Several scorings also make groups, but ones without keys. */
function poolsItsGroups(result: object): boolean {
  const { pooled, groups } = result as { pooled?: unknown; groups?: Partial<Slice>[] };
  return pooled !== undefined && Object.keys(groups?.[0]?.group ?? {}).length > 0;
}

function entryFor(request: AnalysisRequest, data: Dataset, progress: Progress): AnalysisEntry {
  const { options, log } = data;
  const context = { options, log, progress, place: data.placeOf(request, request.id) };
  return analysisOf(request.kind).compute(settled(request), data, context) as AnalysisEntry;
}

/** The four answers, for the run at an index or for all runs together. */
function answersOf(analyses: readonly AnalysisEntry[], run: number | "pooled"): Answers {
  const resultIn = <Result>(entry: Analysed<Result> | undefined): Result | undefined =>
    run === "pooled" ? entry?.pooled : entry?.runs[run]?.result;
  const answer = <Result>(entry: Analysed<Result> | undefined): Result | { reason: string } =>
    resultIn(entry) ?? { reason: "The plan doesn't ask for it." };
  return {
    directedness: answer(analyses.find((entry) => entry.kind === "directedness")),
    spread: answer(analyses.find((entry) => entry.kind === "spread")),
    netChange: answer(analyses.find((entry) => entry.kind === "net-change")),
    gain: resultIn(analyses.find((entry) => entry.kind === "gain")),
  };
}
