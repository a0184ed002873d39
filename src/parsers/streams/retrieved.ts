// The `retrieved` column, which holds either ids, or yes and no.
import { UNNAMED, type Episode } from "../../model/stream-data.js";

const NO = /^(false|f|no|n|0|0\.0)$/i;
const YES = /^(true|t|yes|y|1|1\.0)$/i;

/** Ids joined by `|`, or a list as Python and JSON print it. */
export function idsIn(text: string): string[] {
  const list = /^\[(.*)\]$/s.exec(text)?.[1];
  const ids =
    list?.split(",").map((id) => id.trim().replace(/^(["'])(.*)\1$/, "$2")) ?? text.split("|");
  return ids
    .map((id) => id.trim())
    .filter((id) => id !== "" && !/^(false|no|none|null)$/i.test(id));
}

/** 0 and 1 are also the ids of tasks, so they mean no and yes only in a table that names nothing else. */
export function settleFlags(episodes: readonly Episode[]): void {
  const isFlag = ({ retrieved = [] }: Episode): boolean =>
    retrieved.length < 2 && retrieved.every((id) => NO.test(id) || YES.test(id));
  if (!episodes.every(isFlag)) return;
  for (const episode of episodes)
    episode.retrieved &&= episode.retrieved.filter((id) => YES.test(id)).map(() => UNNAMED);
}
