import type * as z from "zod";
import type { Context } from "../engine/context.js";
import type { AnyEntry, CoreResults } from "../engine/core-results.js";
import type { Dataset } from "../engine/dataset.js";
import type { Mode } from "../model/failure-modes.js";
import type { OptionTable } from "../model/options.js";
import type { MethodSteps } from "../report/paper/method-step.js";
import type { Presenter } from "../report/view.js";
import type { PathOf, Resampled } from "./resampled.js";

export type RequestSchema = z.ZodType & { shape: OptionTable };

/** What an analysis reads. Verdicts and scores come from runs, and episodes and memories from streams. */
export type Need = "verdicts" | "scores" | "episodes" | "memories";

/** A kind of analysis, as its folder's `define.ts` describes it. */
export interface Analysis<Schema extends RequestSchema, Result extends AnyEntry> {
  kind: Result["kind"];
  /** The one source of the request's type, flags, plan keys and JSON Schema. */
  request: Schema;
  needs: readonly Need[];
  compute(request: z.output<Schema>, data: Dataset, context: Context): Result;
  /** The values that carry Monte Carlo error, which an audit and a check of claims allow for. */
  resampled: Resampled<NoInfer<PathOf<Result>>>;
  /** The failure modes that must be looked for in transcripts, while the inputs are read. */
  modesToFind?(request: z.output<Schema>): Mode[];
  presenter: Presenter<NoInfer<Result>>;
  /** What was done to get this result, for a paper's methods. Without it, they only name the analysis. */
  methodSteps?(entry: NoInfer<Result>, results: CoreResults): MethodSteps;
}

/** Checks the parts of a definition against each other, and keeps their exact types. */
export function defineAnalysis<Schema extends RequestSchema, Result extends AnyEntry>(
  analysis: Analysis<Schema, Result>,
): Analysis<Schema, Result> {
  return analysis;
}
