// Estimates and their intervals in rows, against one horizontal axis.
import { fixed, interval } from "../number-text.js";
import { AXIS_MARGIN, channelOf, extentOf, type Channel } from "./channel.js";
import {
  fromData,
  layer,
  SYMBOL_MARK,
  symbolFields,
  textLayer,
  type DrawnPlot,
  type Layer,
  type LegendKey,
  type PlacedText,
} from "./layers.js";
import { FAINT, GREY, INK, PALE, type Look } from "./look.js";
import type { Mark, RowsPlot } from "./plot.js";
import {
  heightOf,
  layOutRows,
  rowLabelOf,
  type MarkStyles,
  type PlacedMark,
  type PlacedRow,
} from "./row-layout.js";
import { DOT_PITCH, swarmOf } from "./swarm.js";

const TICK_SHAPE = "M0,-1.5V1.5";

export function drawRows(
  plot: RowsPlot,
  width: number,
  look: Look,
  givenHeight?: number,
): DrawnPlot {
  const styles: MarkStyles = {
    series: look.styles(plot.marks.map((mark) => mark.series)),
    variants: look.styles(plot.marks.map((mark) => mark.variant)).named,
  };
  const { height, rows, marks } = layOutRows(plot, width, styles, look, givenHeight);

  // The axis gets the room between the labels at the left and the notes at the right.
  const notes = notesOf(marks, width);
  const left = look.widthOf(rows.flatMap((row) => row.lines)) + 6;
  const notesWidth = look.widthOf(notes.flatMap((note) => note.lines));
  const right = width - Math.max(AXIS_MARGIN, notesWidth + 5);
  const labels = rows.map(({ lines, middle }) => ({ lines, x: left - 5, y: middle }));

  const values = plot.marks.flatMap(valuesOf);
  if (!plot.axis.fitted) values.push(0);
  const x = channelOf(plot.axis, values, [Math.max(left, AXIS_MARGIN), right], look);
  // A swarm's bin is as wide as a dot. Where all values are the same, any width will do.
  const [low, high] = extentOf(values);
  const binWidth = (DOT_PITCH * (high - low)) / (right - left) || 1;

  const layers = [
    stripeLayer(rows, width),
    bandLayer(marks, x),
    plot.axis.fitted ? [] : zeroLayer(x),
    centreLayer(marks, x),
    swarmLayers(marks, binWidth, x),
    intervalLayer(marks, x),
    estimateLayer(marks, x, look),
    textLayer(labels, { align: "right" }),
    textLayer(notes, { align: "right", color: GREY }),
  ].flat();
  return { height, keys: legendKeysOf(plot, styles), layers };
}

/** Every value of a mark that the axis must have room for. */
function valuesOf(mark: Mark): number[] {
  return [mark.estimate ?? [], mark.interval ?? [], mark.each ?? [], mark.band ?? []].flat();
}

function notesOf(marks: readonly PlacedMark[], width: number): PlacedText[] {
  return marks.flatMap(({ mark, middle }) => {
    if (mark.note === undefined) return [];
    return { lines: [mark.note], x: width - 1, y: middle };
  });
}

function legendKeysOf(plot: RowsPlot, styles: MarkStyles): LegendKey[] {
  const keys: LegendKey[] = [];
  for (const name of styles.series.named) {
    const { colour, shape } = styles.series.of(name);
    keys.push({ name, colour, shape });
  }
  for (const [index, name] of styles.variants.entries()) {
    keys.push({ name, colour: GREY, shape: "circle", open: index === 1 });
  }
  if (plot.bandName) keys.push({ name: plot.bandName, colour: PALE });
  if (plot.centreName) keys.push({ name: plot.centreName, colour: INK, shape: TICK_SHAPE });
  return keys;
}

/** Places a mark at its `value`. */
function atValue(x: Channel): object {
  return { x: { ...x, field: "value" } };
}

/** Stretches a mark from its `low` to its `high`. */
function fromLowToHigh(x: Channel): object {
  return { x: { ...x, field: "low" }, x2: { field: "high" } };
}

/** Shades every second row, where rows hold so much that it would be unclear what belongs together. */
function stripeLayer(rows: readonly PlacedRow[], width: number): Layer[] {
  const crowded = rows.some(({ marks }) => marks.length > 1 || marks[0]!.each);
  if (!crowded) return [];
  const stripes = rows
    .filter((_, index) => index % 2 === 1)
    .map(({ top, middle }) => ({ y: top, y2: 2 * middle - top }));
  return layer(stripes, {
    type: "rect",
    color: FAINT,
    blend: "multiply",
    x: 0,
    x2: width,
    ...fromData("y", "y2"),
  });
}

function bandLayer(marks: readonly PlacedMark[], x: Channel): Layer[] {
  const bands = marks.flatMap(({ mark, middle }) => {
    if (!mark.band) return [];
    const [low, high] = mark.band;
    const halfHeight = heightOf(mark) / 2;
    return { low, high, y: middle - halfHeight, y2: middle + halfHeight };
  });
  return layer(bands, { type: "rect", color: PALE, ...fromData("y", "y2") }, fromLowToHigh(x));
}

function zeroLayer(x: Channel): Layer[] {
  return layer([{ value: 0 }], { type: "rule", color: GREY, strokeWidth: 0.5 }, atValue(x));
}

function centreLayer(marks: readonly PlacedMark[], x: Channel): Layer[] {
  const ticks = marks.flatMap(({ mark, y }) => {
    if (mark.centre === undefined) return [];
    return { value: mark.centre, y: y - 5, y2: y + 5 };
  });
  return layer(ticks, { type: "rule", color: INK, ...fromData("y", "y2") }, atValue(x));
}

function swarmLayers(marks: readonly PlacedMark[], binWidth: number, x: Channel): Layer[] {
  const parts = marks.flatMap(({ mark, style, middle }) =>
    swarmOf(mark.each ?? [], binWidth, middle - 3).map((part) => ({
      ...part,
      color: style.colour,
    })),
  );
  const dots = parts.filter((part) => part.y2 === undefined);
  const bars = parts.filter((part) => part.y2 !== undefined);
  const dotMark = { type: "circle", size: 6, opacity: 0.6, ...fromData("y", "color") };
  const barMark = { type: "rule", strokeWidth: 1.6, opacity: 0.6, ...fromData("y", "y2", "color") };
  return [...layer(dots, dotMark, atValue(x)), ...layer(bars, barMark, atValue(x))];
}

function intervalLayer(marks: readonly PlacedMark[], x: Channel): Layer[] {
  const intervals = marks.flatMap(({ mark, style, y }) => {
    if (!mark.interval) return [];
    const [low, high] = mark.interval;
    return { low, high, y, color: style.colour };
  });
  const rule = { type: "rule", strokeWidth: 1, ...fromData("y", "color") };
  return layer(intervals, rule, fromLowToHigh(x));
}

function estimateLayer(marks: readonly PlacedMark[], x: Channel, look: Look): Layer[] {
  const estimates = marks.flatMap(({ mark, style, y }) => {
    if (mark.estimate === undefined) return [];
    const tip = estimateTip(mark, mark.estimate, look);
    return { value: mark.estimate, y, ...symbolFields(style), tip };
  });
  return layer(estimates, { ...SYMBOL_MARK, ...fromData("y") }, atValue(x));
}

/** Such as "swe_dgm, Target: 5.3 [0.1, 26.0]". */
function estimateTip(mark: Mark, estimate: number, look: Look): string {
  const names = [rowLabelOf(mark, look)];
  if (mark.series) names.push(look.label(mark.series));
  if (mark.variant) names.push(look.label(mark.variant));
  const numbers = [fixed(estimate, 1)];
  if (mark.interval) numbers.push(interval(mark.interval, (end) => fixed(end, 1)));
  return `${names.join(", ")}: ${numbers.join(" ")}`;
}
