import type * as z from "zod";
import type { Context } from "../engine/context.js";
import type { Entry } from "../engine/core-results.js";
import type { Dataset } from "../engine/dataset.js";
import type { Mode } from "../model/failure-modes.js";
import type { Presenter } from "../report/view.js";
import type { PathOf, Resampled } from "./resampled.js";

/** Verdicts and scores come from runs. Episodes and memories come from streams. */
export type Need = "verdicts" | "scores" | "episodes" | "memories";

/** A kind of analysis, as its folder's `define.ts` describes it. */
export interface Analysis<Schema extends z.ZodType, Result extends Entry> {
  kind: Result["kind"];
  /** The one source of the request's type, flags, plan keys and JSON Schema. */
  request: Schema;
  needs: readonly Need[];
  compute(request: z.input<Schema>, data: Dataset, context: Context): Result;
  /** The values that carry Monte Carlo error, which an audit and a check of claims allow for. */
  resampled: Resampled<NoInfer<PathOf<Result>>>;
  /** The failure modes that must be looked for in transcripts, while the inputs are read. */
  modesToFind?(request: z.input<Schema>): Mode[];
  presenter: Presenter<NoInfer<Result>>;
}

/** Checks the parts of a definition against each other, and keeps their exact types. */
export function defineAnalysis<Schema extends z.ZodType, Result extends Entry>(
  analysis: Analysis<Schema, Result>,
): Analysis<Schema, Result> {
  return analysis;
}
