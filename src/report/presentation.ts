// What a report is made from: the results, and all that is to be said of them.
import type { CoreResults, AnyEntry, Requested } from "../engine/core-results.js";
import type { MethodSteps } from "./paper/method-step.js";
import type { NextStep, Table } from "./document.js";
import type { Compared, Presenter, View } from "./view.js";

/** The presenter of every kind of analysis, by the kind's name. */
export type Presenters = ReadonlyMap<string, Presenter<AnyEntry>>;

export interface Presentation {
  results: CoreResults;
  presenters: Presenters;
  /** The paragraphs of a paper's methods that belong to the hypotheses and the analyses. */
  methodSteps: () => MethodSteps[];
  overview: Overview;
  /** Absent if the plan states none. */
  hypotheses?: HypothesesView;
}

/** What a report says that belongs to no single kind of analysis. */
export interface Overview {
  /** The report's title, unless the plan gives one. */
  title: string;
  /** Says so where the runs aren't shown to be of one benchmark. */
  poolingNote?: string;
  /** These follow the analyses' own steps. */
  next: NextStep[];
  /** How targets were drawn. Absent if no analysis depends on that. */
  drawNote?: string;
  /** These follow the methods. */
  tables: Table[];
  /** What the methods of several analyses share. */
  methods: string[];
}

/** The hypotheses share their tables and panels, but each has an answer of its own. */
export interface HypothesesView extends View {
  answers: (Pick<Requested, "id" | "status"> & { text: string })[];
}

/** The presenters of the kinds that the results hold, each once, in the plan's order. */
export function presentersInUse(
  results: CoreResults,
  presenters: Presenters,
): Presenter<AnyEntry>[] {
  const kinds = new Set(results.analyses.map(({ kind }) => kind));
  return [...kinds].map((kind) => presenters.get(kind)!);
}

/** What the analyses and the hypotheses compare. Every hypothesis is a contrast. */
export function comparedIn(results: CoreResults, presenters: Presenters): Set<Compared> {
  const compared = new Set<Compared>();
  if (results.hypotheses) compared.add("contrasts");
  for (const entry of results.analyses) {
    const comparison = presenters.get(entry.kind)!.compares?.(entry);
    if (comparison) compared.add(comparison);
  }
  return compared;
}
