// Warnings of what the design of a study can't show.
import type { Scope } from "../../engine/scope.js";
import { distinct, sumBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { count, listOf } from "../../model/text.js";
import { isSignificant } from "../../stats/power.js";
import type { Difference, OrderEffect } from "./baseline-comparisons.js";
import type { ChainSummary } from "./chains.js";
import type { Curriculum } from "./curves.js";
import type { CellKey, CellRuns } from "./stream-cells.js";

/** The results that the warnings are about. */
interface CheckedResults {
  comparisons: Difference[];
  orderEffects: OrderEffect[];
  curricula: Curriculum[];
  chains: ChainSummary[];
}

/** From fewer runs, Welch's degrees of freedom are themselves a poor guess. */
const ENOUGH_RUNS = 5;

export function warnOfDesign(
  { comparisons, orderEffects, curricula, chains }: CheckedResults,
  cells: readonly CellRuns[],
  { warn, options }: Scope,
): void {
  const differences = [...comparisons, ...orderEffects];
  const withFewRuns = differences.filter(({ runs }) => Math.min(...runs) < ENOUGH_RUNS);
  warnOfSingleRuns(cells, warn);
  warnOfConfoundedOrders(orderEffects, warn);
  warnOfUnequalRuns(withFewRuns, warn);
  warnOfFrailVerdicts(withFewRuns, options.alpha, warn);
  warnOfTrendsWithoutTemplates(curricula, warn);
  warnOfOrdersWithoutBaseline(orderEffects, warn);
  warnOfUnfinishedChains(chains, warn);
}

function listSystems(cells: readonly CellKey[]): string {
  return listOf(distinct(cells.map(({ system }) => system)), 3);
}

function warnOfSingleRuns(cells: readonly CellRuns[], warn: Warn): void {
  const single = cells.filter(({ runs }) => runs.length < 2);
  if (single.length === 0) return;
  warn(
    "single-run",
    `With one run (${listSystems(single)}), variance can't be estimated, so there is no verdict ` +
      "on any comparison with it. Run each system at least three times.",
  );
}

function warnOfConfoundedOrders(orderEffects: readonly OrderEffect[], warn: Warn): void {
  const confounded = orderEffects.filter((effect) => effect.confounded);
  if (confounded.length === 0) return;
  warn(
    "order-confounded",
    `With one run an order (${listSystems(confounded)}), order and run noise are confounded: the ` +
      "SD over all orders holds both, and no order effect can be tested. Repeat an order to tell " +
      "them apart.",
  );
}

function warnOfUnequalRuns(withFewRuns: readonly Difference[], warn: Warn): void {
  const unequal = withFewRuns.filter(({ runs, p }) => p !== undefined && runs[0] !== runs[1]);
  if (unequal.length === 0) return;
  warn(
    "unequal-runs",
    `A comparison (${listSystems(unequal)}) has under ${ENOUGH_RUNS} runs on one side and more ` +
      "on the other, where p can be too small and intervals too narrow. Give both sides as many " +
      "runs.",
  );
}

function warnOfFrailVerdicts(withFewRuns: readonly Difference[], alpha: number, warn: Warn): void {
  const frail = withFewRuns.filter(
    ({ significant, cautiousP }) => significant && !isSignificant(cautiousP!, alpha),
  );
  if (frail.length === 0) return;
  const names = frail.map(({ system, order, group }) => `[${system}, ${order}, ${group}]`);
  warn(
    "few-runs",
    `With under ${ENOUGH_RUNS} runs, Welch's p is too small if one side varies far more than the ` +
      `other, and ${count(frail.length, "significant result")} (${listOf(names, 3)}) would not ` +
      "survive allowing for that. Add runs before relying on it.",
  );
}

function warnOfTrendsWithoutTemplates(curricula: readonly Curriculum[], warn: Warn): void {
  const untemplated = curricula.filter(({ significant, byTemplate }) => significant && !byTemplate);
  if (untemplated.length === 0) return;
  warn(
    "no-templates",
    `The trend along the stream (${listSystems(untemplated)}) takes tasks as independent. If ` +
      "neighbouring tasks are variants of one template, its p is too small: give each task's " +
      "template.",
  );
}

function warnOfOrdersWithoutBaseline(orderEffects: readonly OrderEffect[], warn: Warn): void {
  const withoutBaseline = orderEffects.filter((effect) => !effect.hasBaseline);
  const orders = distinct(withoutBaseline.map(({ order }) => order));
  if (orders.length === 0) return;
  warn(
    "no-baseline-order",
    `No baseline was run in the order ${listOf(orders)}, so a change there may not be due to the ` +
      "memory. Run the baseline in it too.",
  );
}

function warnOfUnfinishedChains(chains: readonly ChainSummary[], warn: Warn): void {
  const unfinished = sumBy(chains, (summary) => summary.unfinished);
  if (unfinished === 0) return;
  warn(
    "unfinished-chains",
    `${count(unfinished, "run")} of a chain had a step without a score, and each counts as not ` +
      "solved. Step accuracy leaves those steps out. Finish them if you can.",
  );
}
