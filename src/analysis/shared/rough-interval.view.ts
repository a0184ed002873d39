// How an interval that may cover less often than 95% is marked.
import { groupBy } from "../../model/collections.js";
import { listOf } from "../../model/text.js";
import type { Labelled } from "../../report/row-labels.js";

interface MaybeRough {
  roughInterval?: string;
}

/** A table's note for each reason. It names the rows unless the reason holds for all. */
export function roughNotes(rows: readonly Labelled<MaybeRough>[], subject = "interval"): string[] {
  const roughRows = rows.filter(({ result }) => result.roughInterval !== undefined);
  return [...groupBy(roughRows, ({ result }) => result.roughInterval!)].map(([reason, members]) => {
    if (members.length === rows.length) return `Each ${subject} is rough. ${reason}`;
    // Brackets keep a label of several levels apart from the next in the list.
    const labels = members.map(({ label }) => (label.includes(",") ? `(${label})` : label));
    return `The ${subject} is rough for ${listOf(labels, 3)}. ${reason}`;
  });
}

/** A sentence to end a caption with, or nothing. */
export function roughCaption(results: readonly MaybeRough[]): string {
  const rough = results.filter(({ roughInterval }) => roughInterval !== undefined).length;
  if (rough === 0) return "";
  return ` ${rough === results.length ? "The" : "Some"} intervals are rough, and may be too narrow.`;
}
