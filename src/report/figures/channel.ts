// An axis of a plot, as a Vega-Lite channel.
import { extentOf } from "../../model/collections.js";
import type { Look } from "./look.js";
import type { Axis, Range } from "./plot.js";

/** Room beside an axis for half of its last tick's label. */
export const AXIS_MARGIN = 11;
const POINTS_PER_TICK = 32;
const MOST_TICKS = 8;
const MOST_LOG_STEPS = 6;

/** Where an axis starts and ends in its plot. A vertical axis starts at the bottom, so it runs backwards. */
type Reach = [start: number, end: number];

export interface Channel {
  type: "quantitative";
  title?: string[];
  scale: object;
  /** Null hides it. */
  axis: object | null;
}

/** The channel for an axis that lies along `range` and has room for all of `values`. */
export function channelOf(
  axis: Axis,
  values: readonly number[],
  range: Reach,
  look: Look,
): Channel {
  if (axis.categories?.length) return categoryChannel(axis.categories.length, range);
  const title = look.wrapLabel(axis.title, lengthOf(range));
  return axis.log
    ? logChannel(axis, title, values, range)
    : linearChannel(axis, title, values, range);
}

function lengthOf([start, end]: Reach): number {
  return Math.abs(end - start);
}

/** Categories run from the left or from the top. The plot writes their names itself. */
function categoryChannel(count: number, range: Reach): Channel {
  const domain = [-0.5, count - 0.5];
  if (range[0] > range[1]) domain.reverse();
  return { type: "quantitative", axis: null, scale: { domain, range, nice: false, zero: false } };
}

/** Runs from one power of ten to another, with some room above the greatest value. */
function logChannel(axis: Axis, title: string[], values: readonly number[], range: Reach): Channel {
  const [low, high] = axis.domain ?? extentOf(values);
  const first = Math.floor(Math.log10(low));
  const last = Math.ceil(Math.log10(high) + 0.1);
  const step = Math.ceil((last - first) / MOST_LOG_STEPS);
  const exponents = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const ticks = exponents.filter((exponent) => exponent % step === 0).map(powerOfTen);
  return {
    type: "quantitative",
    title,
    scale: { type: "log", domain: [powerOfTen(first), powerOfTen(last)], range, nice: false },
    axis: { values: ticks, format: "~g" },
  };
}

/** `10 ** exponent` can be off in its last digit, and parsing can't. */
function powerOfTen(exponent: number): number {
  return Number(`1e${exponent}`);
}

function linearChannel(
  axis: Axis,
  title: string[],
  values: readonly number[],
  range: Reach,
): Channel {
  const domain = axis.domain ?? domainAround(values);
  return {
    type: "quantitative",
    title,
    scale: { domain, range, zero: false, nice: false, padding: 4 },
    axis: axis.categories ? null : ticksOf(axis, domain, lengthOf(range)),
  };
}

/** Values that are all the same get one unit on either side. */
function domainAround(values: readonly number[]): Range {
  const [low, high] = extentOf(values);
  if (low < high) return [low, high];
  const onlyValue = values[0] ?? 0;
  return [onlyValue - 1, onlyValue + 1];
}

function ticksOf(axis: Axis, [low, high]: Range, length: number): object {
  const roomFor = Math.min(MOST_TICKS, Math.round(length / POINTS_PER_TICK));
  if (!axis.whole) return { tickCount: Math.max(2, roomFor) };
  // More ticks than whole steps would fall between them, and print one number twice.
  const steps = Math.max(1, Math.floor(high - low));
  return { tickCount: Math.min(Math.max(2, roomFor), steps), format: ",d" };
}
