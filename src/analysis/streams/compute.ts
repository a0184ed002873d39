import type { Context } from "../../engine/context.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Requested } from "../../engine/core-results.js";
import { withDefaults } from "../../model/options.js";
import { STREAM_OPTIONS, type StreamOptions } from "./request.js";
import type { StreamsRequest } from "./request.js";
import type { StreamData } from "../../model/stream-data.js";
import type { Where } from "../../engine/filter.js";
import type { Scope } from "../../engine/quantity.js";
import { acrossGroups, cellsOf, runsOf, type Cell } from "./stream-cells.js";
import { compareChains, type ChainComparison } from "./chain-comparisons.js";
import { chainsOf, summarizeChains, type ChainSummary } from "./chains.js";
import { closuresOf, type Closure } from "./closure.js";
import {
  compareWithBaseline,
  differenceOf,
  type BaselineComparison,
  type OrderEffect,
} from "./baseline-comparisons.js";
import { curriculumOf, learningCurveOf, type Curriculum, type LearningCurve } from "./curves.js";
import { warnOfDesign } from "./stream-warnings.js";
import { acrossOrders, defaultOrderOf } from "./orders.js";
import { selectRows } from "./select-episodes.js";
import {
  amplificationOf,
  summarizeCell,
  type Amplification,
  type SdKind,
  type StreamCell,
} from "./variance.js";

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

export function analyzeStreams(
  data: StreamData,
  request: StreamOptions & { where?: Where },
  place: string,
  scope: Scope,
): Streams {
  const { sd, gain, window } = withDefaults(request, STREAM_OPTIONS);
  const { warn, options } = scope;
  const rows = selectRows(data, request.where ?? {}, place, warn);
  const runs = runsOf(rows, data.tasks, request.baseline, place, warn);
  const defaultOrder = defaultOrderOf(runs, request.defaultOrder, place, scope);
  const own = cellsOf(runs);
  const overall = cellsOf(acrossGroups(runs));
  const mixed = acrossOrders(own);
  const mixedOverall = acrossOrders(overall);
  const real = [...own, ...overall];
  const every = [...real, ...mixed, ...mixedOverall];
  const find = (
    system: string | undefined,
    order: string | undefined,
    group: string,
  ): Cell | undefined =>
    every.find((cell) => cell.system === system && cell.order === order && cell.group === group);
  const pairsOf = (cells: Cell[]): [Cell, Cell][] =>
    cells.flatMap((cell) => {
      const base =
        cell.system !== cell.baseline &&
        (find(cell.baseline, cell.order, cell.group) ??
          find(cell.baseline, defaultOrder, cell.group));
      return base ? [[cell, base]] : [];
    });
  // Where orders are pooled for want of runs, the pooled cell stands for them.
  const standing = (cells: Cell[], pooled: Cell[]): Cell[] => [
    ...cells.filter(
      (cell) =>
        cell.runs.length > 1 ||
        !pooled.some(({ system, group }) => system === cell.system && group === cell.group),
    ),
    ...pooled,
  ];
  const orderEffects = real.flatMap((cell) => {
    const usual = cell.order !== defaultOrder && find(cell.system, defaultOrder, cell.group);
    if (!usual) return [];
    const confounded = Math.min(cell.runs.length, usual.runs.length) < 2;
    return {
      ...differenceOf(cell, usual, options.alpha),
      confounded,
      hasBaseline: !!find(cell.baseline, cell.order, cell.group),
    };
  });
  const chains = own.flatMap((cell) =>
    [chainsOf(cell, own)].flatMap((found) =>
      found.length > 0 ? summarizeChains(cell, found, scope) : [],
    ),
  );
  const summarize = (cell: Cell): StreamCell => summarizeCell(cell, every, sd, gain, options.alpha);
  const result: Streams = {
    sd,
    gain,
    defaultOrder,
    graded: rows.some((row) => "score" in row && ![0, 1, NaN].includes(row.score)),
    cells: [...own, ...mixed].map(summarize),
    overall: [...overall, ...mixedOverall].map(summarize),
    amplification: amplificationOf(pairsOf(own), sd),
    comparisons: pairsOf(standing(real, [...mixed, ...mixedOverall])).map(([cell, base]) =>
      compareWithBaseline(cell, base, scope),
    ),
    orderEffects,
    closures: closuresOf(real, request.mitigation, defaultOrder, place),
    curves: standing(own, mixed).flatMap(learningCurveOf),
    curricula: own
      .filter((cell) => cell.system === cell.baseline)
      .flatMap((cell) => curriculumOf(cell, window, scope)),
    chains,
    chainComparisons:
      chains.length > 0
        ? pairsOf(own).flatMap(([cell, base]) => compareChains(cell, base, own, scope))
        : [],
  };
  warnOfDesign(result, standing(own, mixed), scope);
  return result;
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
  const scope = { options, warn: log.general };
  return { id, where, kind, ...analyzeStreams(data.streams!, request, place, scope) };
}
