// Within the outcomes, two spellings are two tasks. These are the ones that may be meant as one.
import { distinct, groupBy } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import type { FullRun, Task } from "../../model/run.js";
import { listOf, quote } from "../../model/text.js";
import { likenessOf, mayBeRetyped, withoutFloatNotation } from "./spellings.js";

/** Ids that differ only in case, or as 7 and 7.0 do, are more often one task than two. */
export function warnOfSimilarIds(run: FullRun, file: string, warn: Warn): void {
  const bySpelling = groupBy(run.tasks, ({ id }) => withoutFloatNotation(id.toLowerCase()));
  const alike = [...bySpelling.values()].filter((group) => group.length > 1);
  const reported = new Set(alike.flat());
  const retyped = retypedTasks(run).filter((group) => !group.every((task) => reported.has(task)));
  const similar = [...alike, ...retyped];
  if (similar.length === 0) return;
  const phrases = similar.map((group) => group.map(({ id }) => quote(id)).join(" and "));
  warn(
    "similar-ids",
    "Ids that differ only in their spelling, as when a tool has retyped some, were read as " +
      "different tasks. If they are the same, spell them alike.",
    `${file} (${listOf(phrases, 2)})`,
  );
}

/** Tasks such as 007 and 7 that both have outcomes. An agent with both shows that they are two tasks. */
function retypedTasks({ tasks, agents }: FullRun): Task[][] {
  const outcomes = [...agents.values()].map((agent) => agent.outcomes.task);
  // Most runs have an agent with every task, and need no further look.
  const fullest = outcomes.reduce(
    (most, next) => (next.length > most.length ? next : most),
    new Uint32Array(),
  );
  if (new Set(fullest).size === tasks.length) return [];

  const likenesses = tasks.map(({ id }) => likenessOf(id));
  if (new Set(likenesses).size === tasks.length) return [];

  const scored = new Set<number>();
  const toldApart = new Set<string>();
  for (const held of outcomes) {
    const seen = new Set<string>();
    for (const task of new Set(held)) {
      const likeness = likenesses[task]!;
      if (seen.has(likeness)) toldApart.add(likeness);
      seen.add(likeness);
      scored.add(task);
    }
  }
  const suspects = tasks.filter((_, task) => scored.has(task) && !toldApart.has(likenesses[task]!));
  const groups = [...groupBy(suspects, ({ id }) => likenessOf(id)).values()];
  return groups.filter((group) => group.some(({ id }) => mayBeRetyped(id, group[0]!.id)));
}

/** A category or a split that was typed in two ways would part its tasks. */
export function warnOfSimilarTraits({ name, tasks }: FullRun, warn: Warn): void {
  for (const trait of ["category", "split"] as const) {
    const labels = distinct(tasks.map((task) => task[trait]));
    const bySpelling = groupBy(labels, (label) => label.toLowerCase().replace(/[\s_-]+/g, " "));
    const alike = [...bySpelling.values()].filter((group) => group.length > 1);
    if (alike.length === 0) continue;
    const phrases = alike.map((group) => group.map(quote).join(" and "));
    warn(
      "similar-ids",
      `Names of a ${trait} that differ only in case, spaces or hyphens were read as different. If ` +
        "they are the same, spell them alike.",
      `${name} (${listOf(phrases, 2)})`,
    );
  }
}
