// Lines, bands and dots against two axes.
import { groupBy } from "../../model/collections.js";
import { printable } from "../number-text.js";
import { AXIS_MARGIN, channelOf } from "./channel.js";
import {
  layer,
  SYMBOL_MARK,
  symbolFields,
  textLayer,
  type DrawnPlot,
  type Layer,
  type LegendKey,
} from "./layers.js";
import { GREY, LINE_HEIGHT, PALE, type Look, type SeriesStyles } from "./look.js";
import { xValuesOf, yValuesOf } from "./one-scale.js";
import { MOST_POINTS, type Axis, type Line, type LinesPlot } from "./plot.js";

const USUAL_HEIGHT = 105;
const RULE_DASH = [3, 2];
const WHISKER_SHAPE = "M-0.8,-1.5H0.8M0,-1.5V1.5M-0.8,1.5H0.8";
const FAINT_OPACITY = 0.4;
/** More lines than this would run together at that opacity. */
const MANY_LINES = 50;
const FAINTEST_OPACITY = 0.12;

/** The part of a plot that lies between its axes. Its top is at 0. */
interface Frame {
  left: number;
  right: number;
  height: number;
  /** The names of the vertical axis's categories, each wrapped. */
  rowNames: string[][];
}

/** The encoding that places a value by its `x` and `y`. */
interface Position {
  x: object;
  y: object;
}

export function drawLines(
  fullPlot: LinesPlot,
  width: number,
  look: Look,
  givenHeight?: number,
): DrawnPlot {
  const plot = { ...fullPlot, lines: fullPlot.lines.map(thinned) };
  const styles = look.styles(plot.series ?? plot.lines.map((line) => line.series));
  const frame = frameOf(plot, width, look, givenHeight);
  const position = positionOf(plot, frame, look);
  const layers = [
    plot.lines.flatMap((line) => bandLayer(line, position)),
    ruleLayer(plot, frame, position),
    whiskerLayers(plot, position),
    strokeLayers(plot.lines, styles, position),
    dotLayer(plot, styles, frame, position, look),
    rowNameLayer(frame),
    columnNameLayer(plot.x, frame, look),
  ].flat();
  return { height: frame.height, keys: legendKeysOf(plot, styles), layers };
}

/** Keeps evenly spaced points of a long line, and always its last. */
function thinned(line: Line): Line {
  const stride = Math.ceil(line.points.length / MOST_POINTS);
  const isKept = (_: unknown, index: number): boolean =>
    index % stride === 0 || index === line.points.length - 1;
  return { ...line, points: line.points.filter(isKept), band: line.band?.filter(isKept) };
}

function frameOf(plot: LinesPlot, width: number, look: Look, givenHeight?: number): Frame {
  const wrapName = (name: string): string[] => look.wrapLabel(name, 0.42 * width, 1);
  const rowNames = (plot.y.categories ?? []).map(wrapName);
  const alignedNames = (plot.alignWith ?? []).map(wrapName);
  const height =
    rowNames.length > 0
      ? (LINE_HEIGHT + 1) * rowNames.length
      : Math.ceil(givenHeight ?? plot.height ?? USUAL_HEIGHT);
  const namesWidth = look.widthOf([...rowNames, ...alignedNames].flat());
  const left = Math.max(verticalAxisWidth(plot.y, height, look), namesWidth + 5);
  return { left, right: width - AXIS_MARGIN, height, rowNames };
}

/** The room that the vertical axis needs for its ticks and its title. */
function verticalAxisWidth(axis: Axis, height: number, look: Look): number {
  if (axis.categories) return AXIS_MARGIN;
  const ticksWidth = axis.log ? 36 : 28;
  return ticksWidth + LINE_HEIGHT * look.wrapLabel(axis.title, height).length;
}

function positionOf(plot: LinesPlot, { left, right, height }: Frame, look: Look): Position {
  const x = channelOf(plot.x, xValuesOf(plot), [left, right], look);
  const y = channelOf(plot.y, yValuesOf(plot), [height, 0], look);
  // Vega would draw the vertical axis at the plot's edge, so it is moved in to the frame.
  const verticalAxis = y.axis && { ...y.axis, offset: -left };
  return { x: { ...x, field: "x" }, y: { ...y, field: "y", axis: verticalAxis } };
}

function legendKeysOf(plot: LinesPlot, styles: SeriesStyles): LegendKey[] {
  const keys = styles.named.map((name) => {
    // A fixed list may name a series that has no line here, so each key then shows what any line has.
    const lines = plot.series ? plot.lines : plot.lines.filter((line) => line.series === name);
    const { colour, shape, dash } = styles.of(name);
    const key: LegendKey = { name, colour, factor: plot.seriesFactor };
    if (lines.some((line) => line.dots)) key.shape = shape;
    if (lines.some(isStroked)) key.dash = dash;
    return key;
  });
  if (plot.bandName) keys.push({ name: plot.bandName, colour: PALE });
  if (plot.whisker)
    keys.push({ name: plot.whisker.name, colour: GREY, shape: WHISKER_SHAPE, open: true });
  if (plot.rule?.name) keys.push({ name: plot.rule.name, colour: GREY, dash: RULE_DASH });
  return keys;
}

function isStroked(line: Line): boolean {
  return line.dots !== "only";
}

function interpolationOf(line: Line): string {
  return line.step ? "step-after" : "linear";
}

function bandLayer(line: Line, position: Position): Layer[] {
  if (!line.band) return [];
  const values = line.band.map(([low, high], i) => ({ x: line.points[i]![0], y: low, high }));
  const area = { type: "area", color: PALE, opacity: 0.7, interpolate: interpolationOf(line) };
  return layer(values, area, { ...position, y2: { field: "high" } });
}

function ruleLayer({ rule }: LinesPlot, { left, right }: Frame, position: Position): Layer[] {
  if (!rule) return [];
  return layer(
    [{ y: rule.y }],
    { type: "rule", color: GREY, strokeWidth: 0.7, strokeDash: RULE_DASH, x: left, x2: right },
    { y: position.y },
  );
}

function whiskerLayers({ whisker }: LinesPlot, position: Position): Layer[] {
  if (!whisker) return [];
  const { x, range } = whisker;
  const stem = { type: "rule", color: GREY, strokeWidth: 0.9 };
  const cap = {
    type: "point",
    shape: "M-1,0H1",
    size: 16,
    stroke: GREY,
    strokeWidth: 0.9,
    opacity: 1,
  };
  return [
    ...layer([{ x, y: range[0], high: range[1] }], stem, { ...position, y2: { field: "high" } }),
    ...layer(
      range.map((y) => ({ x, y })),
      cap,
      position,
    ),
  ];
}

/** Lines that look alike share a layer, since Vega is slow with many layers. */
function strokeLayers(lines: readonly Line[], styles: SeriesStyles, position: Position): Layer[] {
  const linesByLook = groupBy(lines.filter(isStroked), ({ series, step, faint }) =>
    JSON.stringify([styles.of(series), series === undefined, step, faint]),
  );
  const encoding = {
    ...position,
    detail: { field: "line", type: "nominal" },
    order: { field: "order", type: "quantitative" },
  };
  return [...linesByLook.values()].flatMap((alikeLines) => {
    const values = alikeLines.flatMap(({ points }, line) =>
      points.map(([x, y], order) => ({ x, y, line, order })),
    );
    return layer(values, strokeMark(alikeLines[0]!, styles, lines.length), encoding);
  });
}

function strokeMark(line: Line, styles: SeriesStyles, lineCount: number): object {
  const { colour, dash } = styles.of(line.series);
  // Series that are too many to have a colour each are faint, so that their overlap shows.
  const isUnnamed = line.series !== undefined && styles.named.length === 0;
  const isFaint = line.faint ?? isUnnamed;
  const faintOpacity = isUnnamed && lineCount > MANY_LINES ? FAINTEST_OPACITY : FAINT_OPACITY;
  return {
    type: "line",
    color: colour,
    strokeDash: dash,
    strokeWidth: 1.1,
    opacity: isFaint ? faintOpacity : 1,
    interpolate: interpolationOf(line),
  };
}

function dotLayer(
  plot: LinesPlot,
  styles: SeriesStyles,
  { left, right }: Frame,
  position: Position,
  look: Look,
): Layer[] {
  const dots = plot.lines.flatMap((line) =>
    dottedPoints(line).map(([x, y]) => ({
      x,
      y,
      ...symbolFields(styles.of(line.series)),
      opacity: line.faint ? FAINT_OPACITY : 1,
      tip: dotTip(line, plot.x.categories?.[x] ?? String(x), y, look),
    })),
  );
  // Dots shrink as they crowd together. Their size is an area.
  const roomForEach = (right - left) / new Set(dots.map((dot) => dot.x)).size;
  const size = Math.max(2, Math.min(12, roomForEach ** 2));
  return layer(dots, { ...SYMBOL_MARK, size, opacity: { expr: "datum.opacity" } }, position);
}

function dottedPoints({ points, dots }: Line): Line["points"] {
  if (dots === undefined) return [];
  return dots === "last" ? points.slice(-1) : points;
}

function dotTip(line: Line, xName: string, y: number, look: Look): string {
  if (line.tip !== undefined) return printable(line.tip);
  const reading = `${Number(y.toPrecision(3))} at ${look.label(xName)}`;
  return line.series ? `${look.label(line.series)}: ${reading}` : reading;
}

function rowNameLayer({ rowNames, left, height }: Frame): Layer[] {
  const names = rowNames.map((lines, row) => ({
    lines,
    x: left - 4,
    y: ((row + 0.5) * height) / rowNames.length,
  }));
  return textLayer(names, { align: "right" });
}

/** The names of the horizontal axis's categories, with its title beneath them. */
function columnNameLayer(axis: Axis, { left, right, height }: Frame, look: Look): Layer[] {
  if (!axis.categories?.length) return [];
  const columnWidth = (right - left) / axis.categories.length;
  const wrappedNames = axis.categories.map((name) => look.wrapLabel(name, columnWidth - 4));
  const namesHeight = LINE_HEIGHT * Math.max(...wrappedNames.map((lines) => lines.length));
  const names = wrappedNames.map((lines, column) => ({
    lines,
    x: left + (column + 0.5) * columnWidth,
    y: height + 3 + namesHeight / 2,
  }));
  const title = {
    lines: look.wrapLabel(axis.title, right - left, 1),
    x: (left + right) / 2,
    y: height + namesHeight + 10,
  };
  return textLayer([...names, title], { align: "center" });
}
