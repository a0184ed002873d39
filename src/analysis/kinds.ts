// Questions about the list of analyses, for code that treats every kind alike.
import type * as z from "zod";
import type { AnyEntry } from "../engine/core-results.js";
import type { Mode } from "../model/failure-modes.js";
import { withDefaults } from "../model/options.js";
import type { Analysis, RequestSchema } from "./analysis.js";
import { ANALYSES } from "./index.js";
import type { Resampled } from "./resampled.js";

/** A kind that takes no filter or groups still has those keys, as absent, so that any request can be asked for them. */
type WithSelection<Request> = Request extends unknown
  ? Request & { [Key in Exclude<"where" | "by" | "scorings", keyof Request>]?: never }
  : never;

export type AnalysisRequest = WithSelection<z.input<(typeof ANALYSES)[number]["request"]>>;

/** An analysis of a kind that is known only when the program runs. */
export interface AnyAnalysis extends Omit<
  Analysis<RequestSchema & z.ZodType<AnalysisRequest, AnalysisRequest>, AnyEntry>,
  "resampled"
> {
  resampled: Resampled;
}

export function analysisOf(kind: AnalysisRequest["kind"]): AnyAnalysis {
  return ANALYSES.find((analysis) => analysis.kind === kind) as AnyAnalysis;
}

/** A request with the defaults of its own keys. A default deeper inside it is the analysis's to apply. */
export function settled(request: AnalysisRequest): AnalysisRequest {
  return { ...request, ...withDefaults(request, analysisOf(request.kind).request.shape) };
}

export function needsStreams({ kind }: AnalysisRequest): boolean {
  return analysisOf(kind).needs.some((need) => need === "episodes" || need === "memories");
}

export function modesToFind(request: AnalysisRequest): Mode[] {
  return analysisOf(request.kind).modesToFind?.(settled(request)) ?? [];
}
