// Warnings of what the design of a study can't show.
import { distinct, sumBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import { isSignificant } from "../../stats/power.js";
import type { Scope } from "../../engine/quantity.js";
import type { Cell } from "./stream-cells.js";
import type { Streams } from "./compute.js";

export function warnOfDesign(
  { comparisons, orderEffects, curricula, chains }: Streams,
  cells: readonly Cell[],
  { warn, options }: Scope,
): void {
  const systemsOf = (some: readonly { system: string }[]): string =>
    listOf(distinct(some.map(({ system }) => system)), 3);
  const single = cells.filter(({ runs }) => runs.length < 2);
  if (single.length > 0)
    warn(
      "single-run",
      `With one run (${systemsOf(single)}), variance can't be estimated, so there is no verdict on any comparison with it. Run each system at least three times.`,
    );
  const confounded = orderEffects.filter((effect) => effect.confounded);
  if (confounded.length > 0) {
    warn(
      "order-confounded",
      `With one run an order (${systemsOf(confounded)}), order and run noise are confounded: the SD over all orders holds both, and no order effect can be tested. Repeat an order to tell them apart.`,
    );
  }
  // Welch's degrees of freedom are themselves a poor guess from so few runs.
  const lopsided = [...comparisons, ...orderEffects].filter(
    ({ runs: [a, b], p }) => p !== undefined && a !== b && Math.min(a, b) < 5,
  );
  if (lopsided.length > 0)
    warn(
      "unequal-runs",
      `A comparison (${systemsOf(lopsided)}) has under 5 runs on one side and more on the other, where p can be too small and intervals too narrow. Give both sides as many runs.`,
    );
  const frail = [...comparisons, ...orderEffects].filter(
    ({ runs, significant, cautiousP }) =>
      significant && Math.min(...runs) < 5 && !isSignificant(cautiousP!, options.alpha),
  );
  if (frail.length > 0)
    warn(
      "few-runs",
      `With under 5 runs, Welch's p is too small if one side varies far more than the other, and ${count(frail.length, "significant result")} (${listOf(
        frail.map(({ system, order, group }) => `[${system}, ${order}, ${group}]`),
        3,
      )}) would not survive allowing for that. Add runs before relying on it.`,
    );
  const untemplated = curricula.filter(({ significant, byTemplate }) => significant && !byTemplate);
  if (untemplated.length > 0)
    warn(
      "no-templates",
      `The trend along the stream (${systemsOf(untemplated)}) takes tasks as independent. If neighbouring tasks are variants of one template, its p is too small: give each task's template.`,
    );
  const bare = distinct(
    orderEffects.filter((effect) => !effect.hasBaseline).map(({ order }) => order),
  );
  if (bare.length > 0)
    warn(
      "no-baseline-order",
      `No baseline was run in the order ${listOf(bare)}, so a change there may not be due to the memory. Run the baseline in it too.`,
    );
  const unfinished = sumBy(chains, (own) => own.unfinished);
  if (unfinished > 0)
    warn(
      "unfinished-chains",
      `${count(unfinished, "run")} of a chain had a step without a score, and each counts as not solved. Step accuracy leaves those steps out. Finish them if you can.`,
    );
}
