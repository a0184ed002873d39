// Agents that learn as they work through a stream of tasks, over several runs and task orders.
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Scope } from "../../engine/scope.js";
import { InputError } from "../../model/problems.js";
import { amplificationOf, type Amplification } from "./amplification.js";
import { compareWithBaseline, type BaselineComparison } from "./baseline-comparisons.js";
import { baselinePairsOf, layOutCells, withOrdersPooled, type CellLayout } from "./cell-layout.js";
import { summarizeCell, type SdKind, type StreamCell } from "./cell-summary.js";
import { compareChains, type ChainComparison } from "./chain-comparisons.js";
import { summarizeChains, type ChainSummary } from "./chains.js";
import { closuresOf, type Closure } from "./closure.js";
import { curriculumOf, learningCurveOf, type Curriculum, type LearningCurve } from "./curves.js";
import { orderEffectOf, type OrderEffect } from "./order-effects.js";
import { defaultOrderOf } from "./orders.js";
import type { StreamsRequest } from "./request.js";
import { isEpisode, selectRows } from "./select-episodes.js";
import { isBaseline, isGraded, type CellRuns, type StreamRun } from "./stream-cells.js";
import { runsOf } from "./stream-runs.js";
import { judgeOfFamily } from "./test-family.js";

export interface Streams {
  sd: SdKind;
  gain: number;
  /** Absent if there are several and nothing says which it is. */
  defaultOrder?: string;
  /** Whether any score is neither 0 nor 1. */
  graded: boolean;
  /** Scores keep their sign even so, but every difference and trend is positive where it is better. */
  lowerIsBetter?: true;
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
  const graded = rows.filter(isEpisode).some(isGraded);
  const lowerIsBetter = isLowerBetter(runs, place) || undefined;
  const results = analyzeCells(layout, graded, request, place, { options, warn });
  return { id, where, kind, lowerIsBetter, ...results };
}

function isLowerBetter(runs: readonly StreamRun[], place: string): boolean {
  const directions = new Set(runs.map(({ direction }) => direction));
  if (directions.size === 1) return directions.has(-1);
  throw new InputError(
    place,
    "lower scores are better in some inputs but not in others.",
    "Give lowerIsBetter to all of them, or keep one kind with where.",
  );
}

function analyzeCells(
  layout: CellLayout,
  graded: boolean,
  request: StreamsRequest,
  place: string,
  scope: Scope,
): Streams {
  const { sd, gain, mitigation } = request;
  const { groupCells, overallCells, pooledGroupCells, pooledOverallCells, defaultOrder } = layout;
  const summarize = (cell: CellRuns): StreamCell =>
    summarizeCell(cell, layout.allCells, sd, gain, scope.options.alpha);
  const { comparisons, orderEffects, curricula, chainComparisons } = testCells(
    layout,
    request,
    scope,
  );
  return {
    sd,
    gain,
    defaultOrder,
    graded,
    cells: [...groupCells, ...pooledGroupCells].map(summarize),
    overall: [...overallCells, ...pooledOverallCells].map(summarize),
    amplification: amplificationOf(baselinePairsOf(groupCells, layout), sd),
    comparisons,
    orderEffects,
    closures: closuresOf([...groupCells, ...overallCells], mitigation, defaultOrder, place, scope),
    curves: withOrdersPooled(groupCells, pooledGroupCells).flatMap(
      (cell) => learningCurveOf(cell) ?? [],
    ),
    curricula,
    chains: groupCells.flatMap((cell) => summarizeChains(cell, groupCells, scope) ?? []),
    chainComparisons,
  };
}

/** Every test of the analysis, each with its verdict from their one family. */
function testCells(
  layout: CellLayout,
  { window, statelessBaseline = false }: StreamsRequest,
  scope: Scope,
): Pick<Streams, "comparisons" | "orderEffects" | "curricula" | "chainComparisons"> {
  const { groupCells, overallCells, pooledGroupCells, pooledOverallCells } = layout;
  const singleOrderCells = [...groupCells, ...overallCells];
  const pooledCells = [...pooledGroupCells, ...pooledOverallCells];
  const comparisons = baselinePairsOf(withOrdersPooled(singleOrderCells, pooledCells), layout).map(
    (pair) => compareWithBaseline(pair, statelessBaseline, scope),
  );
  const orderEffects = singleOrderCells.flatMap((cell) => orderEffectOf(cell, layout, scope) ?? []);
  const curricula = groupCells
    .filter(isBaseline)
    .flatMap((cell) => curriculumOf(cell, window, scope.options) ?? []);
  const chainComparisons = baselinePairsOf(groupCells, layout).flatMap((pair) =>
    compareChains(pair, groupCells, statelessBaseline, scope),
  );

  const family = [...comparisons, ...orderEffects, ...curricula, ...chainComparisons];
  const judge = judgeOfFamily(family, scope.options.alpha);
  return {
    comparisons: comparisons.map(judge),
    orderEffects: orderEffects.map(judge),
    curricula: curricula.map(judge),
    chainComparisons: chainComparisons.map(judge),
  };
}
