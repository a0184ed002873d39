// Questions about the list of analyses, for code that treats every kind alike.
import type * as z from "zod";
import type { Entry } from "../engine/core-results.js";
import type { Mode } from "../model/failure-modes.js";
import type { Analysis } from "./analysis.js";
import { ANALYSES } from "./index.js";
import type { Resampled } from "./resampled.js";

export type AnalysisRequest = z.input<(typeof ANALYSES)[number]["request"]>;

/** An analysis of a kind that is known only when the program runs. */
export interface AnyAnalysis extends Omit<
  Analysis<z.ZodType<unknown, AnalysisRequest>, Entry>,
  "resampled"
> {
  resampled: Resampled;
}

export function analysisOf(kind: AnalysisRequest["kind"]): AnyAnalysis {
  return ANALYSES.find((analysis) => analysis.kind === kind)!;
}

export function needsStreams({ kind }: AnalysisRequest): boolean {
  return analysisOf(kind).needs.some((need) => need === "episodes" || need === "memories");
}

export function modesToFind(request: AnalysisRequest): Mode[] {
  return analysisOf(request.kind).modesToFind?.(request) ?? [];
}
