// Which task order is the default, and what to do where orders have too few runs.
import { distinct, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { listOf, quote, suggest } from "../../model/text.js";
import type { Scope } from "../../engine/quantity.js";
import { allOf, DEFAULT_ORDER, type Cell, type StreamRun } from "./stream-cells.js";

export function defaultOrderOf(
  runs: readonly StreamRun[],
  given: string | undefined,
  place: string,
  { warn }: Scope,
): string | undefined {
  const orders = distinct(runs.map(({ order }) => order));
  if (given !== undefined && !orders.includes(given))
    throw new InputError(place, `no run has the order ${quote(given)}.`, suggest(given, orders));
  const ofBaseline = distinct(
    runs.filter(({ system, baseline }) => system === baseline).map(({ order }) => order),
  );
  const found =
    given ??
    [orders, orders.filter((order) => order === DEFAULT_ORDER), ofBaseline].find(
      ({ length }) => length === 1,
    )?.[0];
  if (found === undefined)
    warn(
      "no-default-order",
      `Nothing says which order is the default (${listOf(orders)}), so no order effect is given. Name it with --default-order.`,
    );
  return found;
}

/** For a system with several orders, some of which have one run: all its runs together. */
export function acrossOrders(cells: readonly Cell[]): Cell[] {
  const order = allOf(cells.map((cell) => cell.order));
  const groups = [
    ...groupBy(cells, ({ system, group }) => JSON.stringify([system, group])).values(),
  ];
  return groups.flatMap((own) =>
    own.length > 1 && own.some(({ runs }) => runs.length < 2)
      ? { ...own[0]!, order, runs: own.flatMap(({ runs }) => runs) }
      : [],
  );
}
