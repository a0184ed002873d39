// The pieces of Vega-Lite that every plot is built from. A plot's labels lie inside its own width,
// so a figure's width is known before it is drawn.
import type { TopLevelSpec } from "vega-lite";
import { INK, LINE, TEXT, type Look } from "./look.js";
import type { Axis } from "./plot.js";
import { textWidth, wrapText } from "./text-metrics.js";

export type Layer = Extract<TopLevelSpec, { layer: unknown }>["layer"][number];

/** An entry of a legend: a symbol, a line or a patch. */
export interface Key {
  name: string;
  colour: string;
  shape?: string;
  open?: boolean;
  dash?: number[];
}

export interface Drawn {
  layers: Layer[];
  height: number;
  keys: Key[];
}

export const SMALL = { fontSize: TEXT };
/** Room for half of the last tick's label. */
export const EDGE = 11;

export const widthOf = (lines: readonly string[]): number =>
  lines.reduce((most, line) => Math.max(most, textWidth(SMALL, line)), 0);

/** Sets each of these mark properties from the datum's field of the same name. */
export function fromData(...names: string[]): Record<string, { expr: string }> {
  return Object.fromEntries(names.map((name) => [name, { expr: `datum.${name}` }]));
}

/** No layer for no values, which Vega would complain of. Marks with a `tip` can be pointed at. */
export function layer(values: readonly object[], mark: object, encoding: object = {}): Layer[] {
  if (values.length === 0) return [];
  const described = "tip" in values[0]!;
  const channels = { ...encoding, ...(described && { description: { field: "tip" } }) };
  return [
    {
      data: { values },
      mark: { ...mark, ...(!described && { aria: false }) },
      encoding: channels,
    } as Layer,
  ];
}

export interface Text {
  lines: string[];
  x: number;
  /** Of the middle of all its lines. */
  y: number;
}

export function textLayer(texts: readonly Text[], mark: object = {}): Layer[] {
  const values = texts.flatMap(({ lines, x, y }) =>
    lines.map((text, i) => ({ text, x, y: y + LINE * (i - (lines.length - 1) / 2) })),
  );
  return layer(
    values,
    {
      type: "text",
      align: "left",
      baseline: "middle",
      color: INK,
      ...SMALL,
      ...fromData("x", "y"),
      ...mark,
    },
    { text: { field: "text" } },
  );
}

export const SYMBOL = {
  type: "point",
  size: 20,
  strokeWidth: 0.9,
  opacity: 1,
  ...fromData("shape", "stroke", "fill"),
};

export function symbolOf({ colour, shape, open }: Omit<Key, "name">): object {
  return { shape, stroke: colour, fill: open ? "white" : colour };
}

/** The channel for one axis, over `range`, wide enough for `values`. */
export function channelOf(
  axis: Axis,
  values: readonly number[],
  range: [number, number],
  look: Look,
): object {
  const length = Math.abs(range[1] - range[0]);
  const type = "quantitative";
  if (axis.categories?.length) {
    const ends = [-0.5, axis.categories.length - 0.5];
    return {
      type,
      axis: null,
      scale: {
        domain: range[0] > range[1] ? ends.reverse() : ends,
        range,
        nice: false,
        zero: false,
      },
    };
  }
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const title = wrapText(look.label(axis.title), length, SMALL);
  if (axis.log) {
    const first = Math.floor(Math.log10(low));
    const last = Math.ceil(Math.log10(high) + 0.1);
    const power = (exponent: number): number => Number(`1e${exponent}`);
    const exponents = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    const ticks = exponents
      .filter((exponent) => exponent % Math.ceil((last - first) / 6) === 0)
      .map(power);
    return {
      type,
      title,
      scale: { type: "log", domain: [power(first), power(last)], range, nice: false },
      axis: { values: ticks, format: "~g" },
    };
  }
  const domain =
    axis.domain ?? (low < high ? [low, high] : [(values[0] ?? 0) - 1, (values[0] ?? 0) + 1]);
  const tickCount = Math.max(
    2,
    Math.min(Math.round(length / 32), axis.whole ? domain[1] - domain[0] : Infinity),
  );
  return {
    type,
    title,
    scale: { domain, range, zero: false, nice: false, padding: 4 },
    axis: axis.categories ? null : { tickCount, ...(axis.whole && { format: ",d" }) },
  };
}

/** A legend from `top` downwards, wrapped to the width. */
export function legendOf(
  keys: readonly Key[],
  width: number,
  look: Look,
): { height: number; at: (top: number) => Layer[] } {
  let x = 0;
  let y = 0;
  let tallest = 0;
  const placed = keys.map((key) => {
    const swatch = key.dash ? 17 : 9;
    const lines = wrapText(look.label(key.name), width - swatch - 3, SMALL, 2);
    const size = swatch + 2 + widthOf(lines);
    if (x > 0 && x + size > width) [x, y, tallest] = [0, y + tallest, 0];
    tallest = Math.max(tallest, LINE * lines.length + 1);
    const place = { key, lines, swatch, left: x, top: y };
    x += size + 8;
    return place;
  });
  const at = (top: number): Layer[] => {
    const own = placed.map((place) => ({ ...place, y: top + place.top + LINE / 2 }));
    const lines = own
      .filter(({ key }) => key.dash)
      .map(({ key, left, y }) => ({ x: left + 8.5, y, stroke: key.colour, strokeDash: key.dash }));
    const symbols = own
      .filter(({ key }) => key.shape ?? !key.dash)
      .map(({ key, left, swatch, y }) => ({
        x: left + swatch / 2,
        y,
        ...symbolOf({ shape: "M-1.3,-1H1.3V1H-1.3Z", ...key }),
      }));
    return [
      ...layer(lines, {
        type: "point",
        shape: "M-1,0H1",
        size: 200,
        strokeWidth: 1.1,
        opacity: 1,
        ...fromData("x", "y", "stroke", "strokeDash"),
      }),
      ...layer(symbols, { ...SYMBOL, ...fromData("x", "y") }),
      ...textLayer(
        own.map(({ lines, left, swatch, y }) => ({
          lines,
          x: left + swatch + 2,
          y: y + (LINE * (lines.length - 1)) / 2,
        })),
      ),
    ];
  };
  return { height: y + tallest, at };
}
