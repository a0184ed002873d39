// The `retrieved` column, which holds either ids, or yes and no.
import { UNNAMED, type Episode } from "../../model/stream-data.js";

const NO = /^(false|f|no|n|0|0\.0)$/i;
const YES = /^(true|t|yes|y|1|1\.0)$/i;
const NOTHING = /^(false|no|none|null|)$/i;

/** Ids joined by `|`, or a list as Python and JSON print it. */
export function idsIn(cell: string): string[] {
  const listed = /^\[(.*)\]$/s.exec(cell)?.[1];
  const ids = listed === undefined ? cell.split("|") : listed.split(",").map(withoutQuotes);
  return ids.map((id) => id.trim()).filter((id) => !NOTHING.test(id));
}

function withoutQuotes(id: string): string {
  return id.trim().replace(/^(["'])(.*)\1$/, "$2");
}

/**
 * If one table's episodes say only yes or no, replaces those words with an unnamed id or with none.
 * The whole table decides, because 0 and 1 can also be the ids of tasks.
 */
export function settleFlags(episodes: readonly Episode[]): void {
  const isFlag = ({ retrieved = [] }: Episode): boolean =>
    retrieved.length < 2 && retrieved.every((id) => NO.test(id) || YES.test(id));
  if (!episodes.every(isFlag)) return;
  for (const episode of episodes) {
    if (!episode.retrieved) continue;
    episode.retrieved = episode.retrieved.some((id) => YES.test(id)) ? [UNNAMED] : [];
  }
}
