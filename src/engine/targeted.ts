// What directedness and spread share: which attempts count, and which runs can be pooled.
import { distinct, groupBy } from "../model/collections.js";
import type { Warn } from "../model/problems.js";
import type { Draw, Revision } from "../model/run.js";
import { compareText } from "../model/text.js";
import { analysisSetOf, type AnalysisSet, type Exclusion } from "./eligibility.js";
import type { Selector } from "./filter.js";
import type { Subject } from "./subject.js";

/** `descriptive` where targets were not drawn at random, so that no p-value is a test. */
export type Interpretation = "test" | "descriptive";

export interface TargetedPart {
  name: string;
  /** Absent where the filter left nothing of the run. */
  draw?: Draw;
}

/** Visits every attempt of a run with its analysis set, or the reason that it has none. */
export function eachAttempt(
  { run, draw, grader }: Subject,
  selects: Selector,
  visit: (revision: Revision, set: AnalysisSet | Exclusion) => void,
): void {
  for (const revision of grader?.run.revisions ?? []) {
    visit(
      revision,
      selects(run, revision) ? analysisSetOf(revision, grader!, draw) : "filteredOut",
    );
  }
}

export function partOf({ run, draw }: Subject, selects: Selector): TargetedPart {
  const selected =
    run.kind === "counts" ? selects(run) : run.revisions.some((r) => selects(run, r));
  return { name: run.name, draw: selected ? draw : undefined };
}

/** How results over these runs may be read, or why there can be none. */
export function interpret(
  parts: readonly TargetedPart[],
  warn: Warn,
): { interpretation: Interpretation; reason?: undefined } | { reason: string } {
  const all = distinct(parts.map((part) => part.draw));
  const draws = all.filter((draw) => draw !== "none");
  if (all.length === 0) return { reason: "The plan's filter leaves no attempt." };
  if (draws.length === 0) return { reason: "No targets were drawn." };
  if (draws.length > 1) {
    const reason = `The runs drew their targets in different ways (${draws.join(", ")}).`;
    warn("mixed-draws", `${reason} To pool directedness and spread, give runs of one kind.`);
    return { reason };
  }
  return { interpretation: draws[0] === "not-random" ? "descriptive" : "test" };
}

/** One result for each cause, where the parents' failures have causes. */
export function byCause<Item extends { cause: string }, Result>(
  items: readonly Item[],
  summarize: (items: Item[], cause: string) => Result,
): { byCause?: ({ cause: string } & Result)[] } {
  const groups = [...groupBy(items, (item) => item.cause)].sort(([a], [b]) => compareText(a, b));
  if (groups.length === 0) return {};
  return { byCause: groups.map(([cause, own]) => ({ cause, ...summarize(own, cause) })) };
}
