// What the views of the three quantities share.
import type { CoreResults, Grouped, PooledSummary } from "../../engine/core-results.js";
import type { RunSummary } from "../../engine/inventory.js";
import type { Analysed } from "../../engine/quantity.js";
import { groupBy } from "../../model/collections.js";
import type { Status } from "../../model/provenance.js";
import { listOf, sliceLabel } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import { sliceColumns } from "../../report/slice-labels.js";
import { unanswered, type Compared, type View } from "../../report/view.js";
import type { Judged } from "./findings.view.js";
import { keepsRunsApart } from "./headlined.js";
import { runFindings } from "./run-findings.view.js";
import { cantTellText, verdictWords } from "./verdict.view.js";

/** Results repeat each quantity beside every run and the pool. `Answer` holds that key. */
export interface ResultsWith<Answer> extends CoreResults {
  runs: (RunSummary & Answer)[];
  pooled: PooledSummary & Answer;
}

interface AnalysedQuantity extends Analysed<Judged> {
  scoring?: string;
  groups?: Grouped<Judged>[];
  status?: Status;
}

/** The table names the rest. */
const MOST_GROUPS_NAMED = 3;

/** What a caption calls the interval for a mean. */
export function intervalName(bootstrapped: boolean): string {
  return bootstrapped ? "bootstrap interval" : "skew-adjusted t interval";
}

export function isBootstrapped({ options }: CoreResults): boolean {
  return options.bootstrap !== "none";
}

/** Adds which data the answer is about, and shows no table where there is no estimate. */
export function quantityView(entry: AnalysedQuantity, results: CoreResults, view: View): View {
  const hasEstimates = (entry.groups ?? entry.runs).some(isEstimated);
  if (!hasEstimates) return { ...view, unanswerable: true, tables: [], scope: scopeOf(entry) };
  const tables = view.tables.map((table) => headedByGroup(table, entry));
  if (keepsRunsApart(results)) {
    const scope = [...scoringScope(entry), ...(view.scope ?? [])];
    return { ...view, answer: runsAnswer(entry), tables, scope };
  }
  const { reason } = entry.pooled;
  const pooledAnswer = reason
    ? `There is no pooled answer. ${reason} The table gives each apart.`
    : view.answer;
  return {
    ...view,
    answer: isGrouped(entry) ? `${groupsAnswer(entry)} ${pooledAnswer}` : pooledAnswer,
    tables,
    scope: [...scopeOf(entry), ...(view.scope ?? [])],
  };
}

/** Each verdict once, with its runs. The tables have their numbers. */
function runsAnswer({ runs, pooled }: AnalysedQuantity): string {
  const byText = groupBy(runs, ({ result: { reason, verdict } }) => {
    if (reason !== undefined) return unanswered(reason);
    return verdict?.answer === "cant-tell" ? cantTellText(verdict) : `${verdictWords(verdict)}.`;
  });
  const sentences = [...byText].map(([text, alike]) => {
    const subject =
      alike.length === runs.length ? "Every run" : listOf(alike.map(({ run }) => run));
    return `${subject}: ${text}`;
  });
  if (pooled.reason !== undefined) return runFindings(sentences);
  return `${runFindings(sentences)} A pooled row mixes benchmarks, and is no answer for any of them.`;
}

/** A plan that asks within groups gets their answers first, and didn't register the pooled one. */
function groupsAnswer({ groups, status, pooled }: AnalysedQuantity): string {
  const byVerdict = groupBy(
    groups!,
    ({ result }) => verdictWords(result.verdict) ?? "No single verdict",
  );
  const sentences = [...byVerdict].map(([words, alike]) => {
    if (alike.length === groups!.length) return `${words} in every group.`;
    const isMany = alike.length > MOST_GROUPS_NAMED;
    return `${words} in ${isMany ? `${alike.length} groups` : alike.map(sliceLabel).join("; ")}.`;
  });
  const together = verdictWords(pooled.verdict);
  if (together && pooled.verdict!.answer !== "cant-tell" && !byVerdict.has(together)) {
    sentences.push("A group alone has less data than all together, so the answers can differ.");
  }
  const isRegistered = status !== undefined && status !== "exploratory";
  const standing = isRegistered ? ", which is exploratory, since the plan asks within groups" : "";
  return `${sentences.join(" ")} With all groups together${standing}:`;
}

/** Several scorings also make groups, but ones without keys. */
function isGrouped({ groups }: AnalysedQuantity): boolean {
  return Object.keys(groups?.[0]?.group ?? {}).length > 0;
}

/** The scope of a quantity that is a test only if targets were drawn at random. */
export function drawScope({ runs }: CoreResults): string[] {
  return runs.some((run) => run.drawAssumed) ? ["random draw assumed"] : [];
}

export function comparesGroups({ groups }: AnalysedQuantity): Compared | undefined {
  return groups ? "groups" : undefined;
}

function isEstimated({ result }: { result: { reason?: string } }): boolean {
  return result.reason === undefined;
}

function scopeOf(entry: AnalysedQuantity): string[] {
  const pooledRuns = entry.runs.filter(isEstimated).length;
  const pooling = pooledRuns > 1 && !entry.pooled.reason ? [`${pooledRuns} runs pooled`] : [];
  return [...pooling, ...scoringScope(entry)];
}

function scoringScope({ scoring }: AnalysedQuantity): string[] {
  return scoring ? [`scoring ${scoring}`] : [];
}

/** The first column names a run, unless the plan asks for groups. Their keys then head it. */
function headedByGroup(table: Table, { groups }: AnalysedQuantity): Table {
  if (!groups) return table;
  const keys = sliceColumns(groups.slice(0, 1)).headers;
  return { ...table, headers: table.headers.with(0, keys.join(", ")) };
}
