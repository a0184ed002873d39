// Estimates and their intervals in rows, against one horizontal axis.
import { extentOf, firstOccurrences } from "../../model/collections.js";
import { fixed, interval, scoreText } from "../number-text.js";
import { AXIS_MARGIN, channelOf, type Channel } from "./channel.js";
import {
  boxLayer,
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
import { BOLD_FONT, FAINT, GREY, INK, LINE_HEIGHT, PALE, type Look } from "./look.js";
import { valuesInRows } from "./one-scale.js";
import type { Mark, RowsPlot } from "./plot.js";
import {
  layOutRows,
  type MarkStyles,
  type PlacedMark,
  type PlacedRow,
  type RowLayout,
} from "./row-layout.js";
import { DOT_PITCH, swarmOf } from "./swarm.js";

const TICK_SHAPE = "M0,-1.5V1.5";
/** The areas of a swarm's dot, and of an estimate in a crowd. */
const DOT_SIZE = 6;
const CROWD_SYMBOL_SIZE = 1.2;

type Print = (value: number) => string;

export function drawRows(
  plot: RowsPlot,
  width: number,
  look: Look,
  givenHeight?: number,
): DrawnPlot {
  const styles: MarkStyles = {
    series: look.styles(plot.marks.map((mark) => mark.series)),
    variants: look.sorted(firstOccurrences(plot.marks.map((mark) => mark.variant)), (name) => [
      name,
    ]),
  };
  const layout = layOutRows(plot, width, styles, look, givenHeight);
  const { height, rows, marks } = layout;

  // The axis gets the room between the labels at the left and the notes at the right.
  const notes = notesOf(marks, width);
  const noteHeadings =
    plot.noteName && notes.length > 0
      ? [{ lines: look.wrapLabel(plot.noteName, width, 1), x: width - 1, y: -LINE_HEIGHT / 2 }]
      : [];
  const left = layout.labelsWidth + 6;
  const notesWidth = look.widthOf(notes.flatMap((note) => note.lines));
  const right = width - Math.max(AXIS_MARGIN, notesWidth + 5);

  const values = valuesInRows(plot);
  const x = channelOf(plot.axis, values, [Math.max(left, AXIS_MARGIN), right], look);
  // A swarm's bin is as wide as a dot. Where all values are the same, any width will do.
  const [low, high] = plot.axis.domain ?? extentOf(values);
  const binWidth = (DOT_PITCH * (high - low)) / (right - left) || 1;
  // One decimal suits points, but could print every value in a score's own unit as 0.0.
  const print = low > -1 && high < 1 ? scoreText : (value: number): string => fixed(value, 1);

  const layers = [
    stripeLayer(rows, width),
    poolRuleLayer(layout, width),
    bandLayer(marks, x),
    plot.axis.fitted ? [] : zeroLayer(x),
    centreLayer(marks, x),
    swarmLayers(marks, binWidth, x),
    intervalLayer(marks, x),
    estimateLayer(marks, x, look, print),
    labelLayers(layout, left),
    textLayer(notes, { align: "right", color: GREY }),
    textLayer(noteHeadings, { align: "right", color: GREY }),
  ].flat();
  const headroom = LINE_HEIGHT * noteHeadings.length;
  return { height, headroom, keys: legendKeysOf(plot, styles, look), layers };
}

/** Labels lie against the axis, unless they are indented under headings. */
function labelLayers({ rows, headings }: RowLayout, left: number): Layer[] {
  const align = headings.length > 0 ? "left" : "right";
  const labelsOf = (someRows: readonly PlacedRow[]): PlacedText[] =>
    someRows.map(({ lines, indent, middle }) => ({
      lines,
      x: align === "left" ? indent : left - 5,
      y: middle,
    }));
  return [
    ...textLayer(labelsOf(rows.filter((row) => !row.isBold)), { align }),
    ...textLayer([...headings, ...labelsOf(rows.filter((row) => row.isBold))], {
      ...BOLD_FONT,
      align,
    }),
  ];
}

function poolRuleLayer({ poolRule }: RowLayout, width: number): Layer[] {
  if (poolRule === undefined) return [];
  return boxLayer({ type: "rect", color: INK, x: 0, x2: width, y: poolRule, y2: poolRule + 0.5 });
}

function notesOf(marks: readonly PlacedMark[], width: number): PlacedText[] {
  return marks.flatMap(({ mark, middle }) => {
    if (mark.note === undefined) return [];
    return { lines: [mark.note], x: width - 1, y: middle };
  });
}

function legendKeysOf(plot: RowsPlot, styles: MarkStyles, look: Look): LegendKey[] {
  const keys: LegendKey[] = [];
  for (const name of styles.series.named) {
    const { colour, shape } = styles.series.of(name);
    keys.push({ name, colour, shape, factor: plot.seriesFactor });
  }
  for (const name of styles.variants) {
    const factor = plot.variantFactor;
    keys.push({ name, colour: GREY, shape: "circle", open: look.isOpen(name), factor });
  }
  // Where colour tells series apart, the keys to the kinds of mark have none.
  const colour = styles.series.named.length > 0 ? GREY : styles.series.of().colour;
  if (plot.eachName && plot.marks.some((mark) => mark.each)) {
    keys.push({ name: plot.eachName, colour, shape: "circle", size: DOT_SIZE / 2 });
  }
  if (plot.estimateName) {
    const dash = plot.marks.some((mark) => mark.interval) ? [] : undefined;
    keys.push({ name: plot.estimateName, colour, shape: "circle", dash });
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
    .filter(({ marks }, index) => index % 2 === 1 && !marks[0]!.pooled)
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
  const bands = marks.flatMap(({ mark, middle, height }) => {
    if (!mark.band) return [];
    const [low, high] = mark.band;
    return { low, high, y: middle - height / 2, y2: middle + height / 2 };
  });
  return layer(bands, { type: "rect", color: PALE, ...fromData("y", "y2") }, fromLowToHigh(x));
}

function zeroLayer(x: Channel): Layer[] {
  return layer([{ value: 0 }], { type: "rule", color: GREY, strokeWidth: 0.5 }, atValue(x));
}

function centreLayer(marks: readonly PlacedMark[], x: Channel): Layer[] {
  const ticks = marks.flatMap(({ mark, y, height }) => {
    if (mark.centre === undefined) return [];
    return { value: mark.centre, y: y - height / 2, y2: y + height / 2 };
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
  const dotMark = { type: "circle", size: DOT_SIZE, opacity: 0.6, ...fromData("y", "color") };
  const barMark = { type: "rule", strokeWidth: 1.6, opacity: 0.6, ...fromData("y", "y2", "color") };
  return [...layer(dots, dotMark, atValue(x)), ...layer(bars, barMark, atValue(x))];
}

function intervalLayer(marks: readonly PlacedMark[], x: Channel): Layer[] {
  const intervals = marks.flatMap(({ mark, style, y, height }) => {
    if (!mark.interval) return [];
    const [low, high] = mark.interval;
    const opacity = mark.crowd ? 0.35 : 1;
    return { low, high, y, color: style.colour, strokeWidth: Math.min(1, height), opacity };
  });
  const rule = { type: "rule", ...fromData("y", "color", "strokeWidth", "opacity") };
  return layer(intervals, rule, fromLowToHigh(x));
}

function estimateLayer(
  marks: readonly PlacedMark[],
  x: Channel,
  look: Look,
  print: Print,
): Layer[] {
  // A crowd is sorted by its first series, so that one is drawn on top.
  const inCrowds = marks.filter(({ mark }) => mark.crowd).reverse();
  const estimates = [...inCrowds, ...marks.filter(({ mark }) => !mark.crowd)].flatMap(
    ({ mark, style, y }) => {
      if (mark.estimate === undefined) return [];
      const tip = estimateTip(mark, look, print);
      const size = mark.crowd ? CROWD_SYMBOL_SIZE : SYMBOL_MARK.size;
      return { value: mark.estimate, y, size, ...symbolFields(style), tip };
    },
  );
  return layer(estimates, { ...SYMBOL_MARK, ...fromData("y", "size") }, atValue(x));
}

/** Such as "swe_dgm, Target: 5.3 [0.1, 26.0]". */
function estimateTip(mark: Mark, look: Look, print: Print): string {
  const names = (mark.crowd ?? mark).label.map((part) => look.label(part));
  if (mark.series) names.push(look.label(mark.series));
  if (mark.variant) names.push(look.label(mark.variant));
  const numbers = [print(mark.estimate!)];
  if (mark.interval) numbers.push(interval(mark.interval, print));
  return `${names.join(", ")}: ${numbers.join(" ")}`;
}
