// Under a lock, a figure says which of its panels are not pre-specified, since it may travel alone.
import type { CoreResults, Requested } from "../../engine/core-results.js";
import { distinct } from "../../model/collections.js";

const DEPARTURES = ["amended", "exploratory"] as const;

/** "amended" if all these results are, or else "H1, H2 amended, H3 exploratory". */
export function departureOf(
  shown: readonly Requested[],
  { provenance }: CoreResults,
): string | undefined {
  if (!provenance?.lock) return undefined;
  const parts = DEPARTURES.flatMap((status) => {
    const members = shown.filter((result) => result.status === status);
    if (members.length === 0) return [];
    if (members.length === shown.length) return status;
    return `${distinct(members.map(({ id }) => id)).join(", ")} ${status}`;
  });
  return parts.length > 0 ? parts.join(", ") : undefined;
}
