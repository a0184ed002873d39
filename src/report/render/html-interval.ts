// An estimate and its interval, drawn small. No effect is always in the middle, so that rows line up.
import type { DrawnInterval } from "../document.js";

const WIDTH = 180;
const HEIGHT = 22;
const MIDDLE = WIDTH / 2;
const LEVEL = HEIGHT / 2;
/** How far from the middle the furthest finite value is drawn. An unbounded end goes beyond it. */
const REACH = 72;
/** Beside an unbounded end the reach is less, lest the two arms of the bar look alike. */
const REACH_BESIDE_OPEN_END = 30;
const EDGE = MIDDLE - 2;
const ARROW = 5;

interface IntervalPositions {
  /** Absent if the estimate lies at infinity on its scale, as an odds ratio of 0 does. */
  estimate: number | undefined;
  low: number;
  high: number;
}

/** Signed distances from the line of no effect. An unbounded end lies at the drawing's edge. */
export function positionsOf(interval: DrawnInterval): IntervalPositions {
  const transform = interval.scale === "log" ? Math.log : (value: number): number => value;
  const distanceOf = (value: number): number => transform(value) - transform(interval.reference);
  const estimate = distanceOf(interval.estimate);
  const low = interval.low === null ? -Infinity : distanceOf(interval.low);
  const high = interval.high === null ? Infinity : distanceOf(interval.high);
  const furthest = Math.max(0, ...[estimate, low, high].filter(Number.isFinite).map(Math.abs)) || 1;
  const reach = Number.isFinite(high - low) ? REACH : REACH_BESIDE_OPEN_END;
  const place = (distance: number): number =>
    Number.isFinite(distance) ? (distance / furthest) * reach : Math.sign(distance) * EDGE;
  return {
    estimate: Number.isFinite(estimate) ? place(estimate) : undefined,
    low: place(low),
    high: place(high),
  };
}

/** The label beside it says the same, so a screen reader skips the drawing. */
export function renderInterval(interval: DrawnInterval): string {
  const { estimate, low, high } = positionsOf(interval);
  const arrows = [low, high].filter((end) => Math.abs(end) === EDGE).map(arrowAt);
  const marks = [
    `<path class="no-effect" d="M${MIDDLE} 0V${HEIGHT}"/>`,
    `<path class="range" d="M${xOf(low)} ${LEVEL}H${xOf(high)}${arrows.join("")}"/>`,
    estimate === undefined ? "" : `<circle cx="${xOf(estimate)}" cy="${LEVEL}" r="4.5"/>`,
  ];
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">${marks.join("")}</svg>`;
}

function arrowAt(end: number): string {
  const tail = xOf(end - Math.sign(end) * ARROW);
  return `M${tail} ${LEVEL - ARROW}L${xOf(end)} ${LEVEL}L${tail} ${LEVEL + ARROW}`;
}

function xOf(position: number): string {
  return (MIDDLE + position).toFixed(1);
}
