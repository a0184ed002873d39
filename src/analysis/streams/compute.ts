// Agents that learn as they work through a stream of tasks, over several runs and task orders.
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Scope } from "../../engine/scope.js";
import { amplificationOf } from "./amplification.js";
import {
  compareWithBaseline,
  orderEffectsOf,
  type BaselineComparison,
  type OrderEffect,
} from "./baseline-comparisons.js";
import { baselinePairsOf, layOutCells, withOrdersPooled, type CellLayout } from "./cell-layout.js";
import { compareChains, type ChainComparison } from "./chain-comparisons.js";
import { summarizeChains, type ChainSummary } from "./chains.js";
import { closuresOf, type Closure } from "./closure.js";
import { curriculumOf, learningCurveOf, type Curriculum, type LearningCurve } from "./curves.js";
import { defaultOrderOf } from "./orders.js";
import type { StreamsRequest } from "./request.js";
import { isEpisode, selectRows, type StreamRow } from "./select-episodes.js";
import { isBaseline, type CellRuns } from "./stream-cells.js";
import { runsOf } from "./stream-runs.js";
import { warnOfDesign } from "./stream-warnings.js";
import { summarizeCell, type Amplification, type SdKind, type StreamCell } from "./variance.js";

export interface Streams {
  sd: SdKind;
  gain: number;
  /** Absent if there are several and nothing says which it is. */
  defaultOrder?: string;
  /** Whether any score is neither 0 nor 1. */
  graded: boolean;
  /** With one more, of the order "all", where some of a system's orders have a single run. */
  cells: StreamCell[];
  /** Over all groups together. */
  overall: StreamCell[];
  amplification?: Amplification;
  comparisons: BaselineComparison[];
  orderEffects: OrderEffect[];
  closures: Closure[];
  curves: LearningCurve[];
  curricula: Curriculum[];
  chains: ChainSummary[];
  chainComparisons: ChainComparison[];
}

export interface StreamsEntry extends Requested, Streams {
  kind: "streams";
}

export function computeStreams(
  request: StreamsRequest,
  data: Dataset,
  { place, options, log }: Context,
): StreamsEntry {
  const { id, where, kind } = request;
  const streams = data.streams!;
  const warn = log.general;
  const rows = selectRows(streams, where ?? {}, place, warn);
  const runs = runsOf(rows, streams.tasks, request.baseline, place, warn);
  const defaultOrder = defaultOrderOf(runs, request.defaultOrder, place, warn);
  const layout = layOutCells(runs, defaultOrder);
  const graded = rows.some(isGraded);
  return { id, where, kind, ...analyzeCells(layout, graded, request, place, { options, warn }) };
}

function isGraded(row: StreamRow): boolean {
  return isEpisode(row) && row.score !== 0 && row.score !== 1 && !Number.isNaN(row.score);
}

function analyzeCells(
  layout: CellLayout,
  graded: boolean,
  request: StreamsRequest,
  place: string,
  scope: Scope,
): Streams {
  const { sd, gain, window } = request;
  const { alpha } = scope.options;
  const { groupCells, overallCells, pooledGroupCells, pooledOverallCells, defaultOrder } = layout;
  const singleOrderCells = [...groupCells, ...overallCells];
  const comparedCells = withOrdersPooled(singleOrderCells, [
    ...pooledGroupCells,
    ...pooledOverallCells,
  ]);
  const comparedGroupCells = withOrdersPooled(groupCells, pooledGroupCells);
  const groupPairs = baselinePairsOf(groupCells, layout);
  const baselineCells = groupCells.filter(isBaseline);
  const summarize = (cell: CellRuns): StreamCell =>
    summarizeCell(cell, layout.allCells, sd, gain, alpha);

  const chains = groupCells.flatMap((cell) => summarizeChains(cell, groupCells, scope) ?? []);
  const chainPairs = chains.length > 0 ? groupPairs : [];
  const streams: Streams = {
    sd,
    gain,
    defaultOrder,
    graded,
    cells: [...groupCells, ...pooledGroupCells].map(summarize),
    overall: [...overallCells, ...pooledOverallCells].map(summarize),
    amplification: amplificationOf(groupPairs, sd),
    comparisons: baselinePairsOf(comparedCells, layout).map((pair) =>
      compareWithBaseline(pair, scope),
    ),
    orderEffects: orderEffectsOf(singleOrderCells, layout, alpha),
    closures: closuresOf(singleOrderCells, request.mitigation, defaultOrder, place),
    curves: comparedGroupCells.flatMap((cell) => learningCurveOf(cell) ?? []),
    curricula: baselineCells.flatMap((cell) => curriculumOf(cell, window, scope.options) ?? []),
    chains,
    chainComparisons: chainPairs.flatMap((pair) => compareChains(pair, groupCells, scope)),
  };
  warnOfDesign(streams, comparedGroupCells, scope);
  return streams;
}
