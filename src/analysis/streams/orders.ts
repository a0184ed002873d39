// Which task order each run had, and which order is the default.
import { distinct } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { listOf, quote, suggest } from "../../model/text.js";
import { isBaseline, sequenceOf, type StreamRun } from "./stream-cells.js";

/** A run whose input may not state its order. */
export type UnorderedRun = Omit<StreamRun, "order"> & { order?: string };

/** Each task's place in an order. */
type Ranks = Map<string, number>;

const DEFAULT_ORDER = "default";

/** Runs that state no order share one if they took their tasks in the same sequence. */
export function withOrders(runs: readonly UnorderedRun[]): StreamRun[] {
  const unstated = runs.filter(({ order }) => order === undefined);
  // Baselines come first, so that theirs is the default order.
  unstated.sort((a, b) => Number(isBaseline(b)) - Number(isBaseline(a)));

  const orders: Ranks[] = [];
  const derivedOrders = new Map<UnorderedRun, string>();
  for (const run of unstated) {
    const index = placeAmong(
      orders,
      sequenceOf(run).map(({ task }) => task),
    );
    derivedOrders.set(run, index === 0 ? DEFAULT_ORDER : `order-${index + 1}`);
  }
  return runs.map((run) => ({ ...run, order: run.order ?? derivedOrders.get(run)! }));
}

/** The index of the first order that a sequence follows. If it follows none, it is added as a new one. */
function placeAmong(orders: Ranks[], sequence: readonly string[]): number {
  const ranks: Ranks = new Map(sequence.map((task, rank) => [task, rank]));
  const index = orders.findIndex((order) => follows(sequence, order));
  if (index < 0) {
    orders.push(ranks);
    return orders.length - 1;
  }
  // An order is known by its longest sequence.
  if (sequence.length > orders[index]!.size) orders[index] = ranks;
  return index;
}

/** Only the tasks that both have can disagree, so a run with gaps keeps its order. */
function follows(sequence: readonly string[], order: Ranks): boolean {
  const ranks = sequence.flatMap((task) => order.get(task) ?? []);
  return ranks.every((rank, index) => index === 0 || rank > ranks[index - 1]!);
}

/** The order given, or else the only one, the one called "default", or the baseline's only one. */
export function defaultOrderOf(
  runs: readonly StreamRun[],
  given: string | undefined,
  place: string,
  warn: Warn,
): string | undefined {
  const orders = distinct(runs.map(({ order }) => order));
  if (given !== undefined) {
    if (orders.includes(given)) return given;
    throw new InputError(place, `no run has the order ${quote(given)}.`, suggest(given, orders));
  }
  if (orders.length === 1) return orders[0];
  if (orders.includes(DEFAULT_ORDER)) return DEFAULT_ORDER;
  const baselineOrders = distinct(runs.filter(isBaseline).map(({ order }) => order));
  if (baselineOrders.length === 1) return baselineOrders[0];
  warn(
    "no-default-order",
    `Nothing says which order is the default (${listOf(orders)}), so no order effect is given. ` +
      "Name it with --default-order (defaultOrder in a plan).",
  );
  return undefined;
}
