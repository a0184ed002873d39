// The totals that GEPA states, and their comparison with its records. A total in another shape than
// GEPA's is not checked, since people save the result in many ways, and no result rests on it.
import { extentOf, sumBy } from "../../model/collections.js";
import { sameScore } from "../../model/scores.js";
import type { LogAccount } from "../log-account.js";
import type { FieldReader } from "./field-reader.js";
import { isMerge, meanOf, scoreCount, type History, type StatedTotals } from "./history.js";

/** The highest score on one validation task, and the candidates that have it. */
interface FrontCell {
  score: number;
  members: number[];
}

/** A pickle, unlike JSON, keeps NaN and infinity, which state nothing. */
export function finiteNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function finiteNumbers(value: unknown): (number | undefined)[] {
  return Array.isArray(value) ? value.map(finiteNumber) : [];
}

export function statedFrontScores(
  value: unknown,
  fields: FieldReader,
): StatedTotals["frontScores"] {
  const scores = new Map<string, number>();
  for (const [id, score] of fields.entries(value)) {
    if (finiteNumber(score) !== undefined) scores.set(id, score as number);
  }
  return scores;
}

export function statedFrontMembers(
  value: unknown,
  fields: FieldReader,
): StatedTotals["frontMembers"] {
  const members = new Map<string, number[]>();
  for (const [id, list] of fields.entries(value)) {
    const items = fields.entries(list).map(([, item]) => item);
    if (items.length > 0 && items.every(Number.isInteger)) members.set(id, items as number[]);
  }
  return members;
}

export function reconcileTotals(history: History, account: LogAccount): void {
  const { candidates, stated } = history;
  account.reconcile("steps", stated.steps, history.steps);
  account.reconcile("candidates evaluated", stated.fullEvaluations, candidates.size);
  for (const [index, { statedMean, validation }] of candidates) {
    account.reconcile(`mean of candidate ${index}`, statedMean, finiteNumber(meanOf(validation)));
  }
  // A seed that was left out is still in the other totals.
  if (candidates.get(0)?.validation.size === 0) return;
  if (stated.oneCallAScore)
    account.reconcile("metric calls", stated.metricCalls, metricCallsOf(history));
  account.reconcile("best candidate", stated.best, bestOf(history));
  reconcileFront(history, account);
}

/** Undefined where a step broke off, since its calls may or may not have been counted. */
function metricCallsOf({ candidates, proposals, idleSteps }: History): number | undefined {
  const brokeOff = proposals.some((proposal) => !proposal.before && !isMerge(proposal));
  if (brokeOff || idleSteps > 0) return undefined;
  return (
    sumBy(candidates.values(), ({ validation }) => validation.size) +
    sumBy(proposals, (proposal) => proposal.mergeTasks ?? scoreCount(proposal))
  );
}

/** Of candidates that tie, the stated one will do. */
function bestOf({ candidates, stated }: History): number | undefined {
  const means = new Map(
    [...candidates].map(([index, { validation }]) => [index, meanOf(validation)]),
  );
  if (means.size === 0 || [...means.values()].some(Number.isNaN)) return undefined;
  const [, bestMean] = extentOf(means.values());
  if (sameScore(means.get(stated.best!) ?? NaN, bestMean)) return stated.best;
  return [...means.keys()].find((index) => means.get(index) === bestMean);
}

function reconcileFront(history: History, account: LogAccount): void {
  const { frontScores, frontMembers } = history.stated;
  const front = frontOf(history);
  const inWords = (members: number[]): string => members.toSorted((a, b) => a - b).join(" ");
  for (const [id, score] of frontScores ?? []) {
    const cell = front.get(id);
    if (Number.isNaN(cell?.score)) continue;
    account.reconcile<number | string>(`best score on task ${id}`, score, cell?.score ?? "none");
  }
  for (const [id, members] of frontMembers ?? []) {
    const cell = front.get(id);
    if (Number.isNaN(cell?.score)) continue;
    account.reconcile(
      `best candidates on task ${id}`,
      inWords(members),
      cell ? inWords(cell.members) : "none",
    );
  }
}

/** The score is NaN for a task on which any is, since that one may have been infinite. */
function frontOf({ candidates }: History): Map<string, FrontCell> {
  const front = new Map<string, FrontCell>();
  for (const [index, { validation }] of candidates) {
    for (const [id, score] of validation) {
      const cell = front.get(id);
      const leads = !cell || Number.isNaN(score) || score > cell.score;
      if (leads) front.set(id, { score, members: [index] });
      else if (score === cell.score) cell.members.push(index);
    }
  }
  return front;
}
