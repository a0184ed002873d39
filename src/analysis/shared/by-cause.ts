import { distinct, groupBy } from "../../model/collections.js";

/** One result for each cause, in the order of their names. Undefined where failures have no causes. */
export function byCause<Item extends { cause: string }, Result>(
  items: readonly Item[],
  summarize: (items: Item[], cause: string) => Result,
): ({ cause: string } & Result)[] | undefined {
  if (items.length === 0) return undefined;
  const groups = groupBy(items, (item) => item.cause);
  return distinct(groups.keys()).map((cause) => ({
    cause,
    ...summarize(groups.get(cause)!, cause),
  }));
}
