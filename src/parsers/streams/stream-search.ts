// Reads one run or file of an input, so that a bad one leaves nothing behind.
import { sumBy } from "../../model/collections.js";
import type { StreamData } from "../../model/stream-data.js";
import type { SkippedParts } from "../skipped-parts.js";
import type { WalkableSource } from "../walk.js";
import type { StreamContext } from "./stream-context.js";

/** A search under way in one input. */
export interface StreamSearch {
  source: WalkableSource;
  context: StreamContext;
  skipped: SkippedParts;
}

/** Undefined if the part is bad. It is then named among the skipped, and the data is as it was. */
export async function attemptPart<Result>(
  { context, skipped }: StreamSearch,
  read: (context: StreamContext) => Promise<NonNullable<Result>>,
): Promise<Result | undefined> {
  const lists = listsOf(context.data);
  const lengths = lists.map(({ length }) => length);
  const result = await skipped.attempt(context, read);
  if (result === undefined) {
    for (const [index, list] of lists.entries()) list.length = lengths[index]!;
  }
  return result;
}

export function recordsIn(data: StreamData): number {
  return sumBy(listsOf(data), (list) => list.length);
}

function listsOf(data: StreamData): unknown[][] {
  const { episodes, totals, tasks, workflows, trajectories, banks, patches } = data;
  return [episodes, totals, tasks, workflows, trajectories, banks, patches];
}
