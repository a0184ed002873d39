// The pieces of Vega-Lite that every plot is built from. A plot's labels lie inside its own width,
// so a figure's width is known before it is drawn.
import type { TopLevelSpec } from "vega-lite";
import { INK, LABEL_FONT, LINE_HEIGHT } from "./look.js";

export type Layer = Extract<TopLevelSpec, { layer: unknown }>["layer"][number];

export interface SymbolStyle {
  colour: string;
  shape?: string;
  /** It is drawn as an outline. */
  open?: boolean;
}

/** An entry of a legend. It shows a symbol if it has a shape, a line if it has a dash, and else a patch. */
export interface LegendKey extends SymbolStyle {
  name: string;
  dash?: number[];
  /** The factor that it is a level of, which heads it and its fellows. */
  factor?: string;
  /** The area of its symbol, if that is not the usual one. */
  size?: number;
}

export interface DrawnPlot {
  layers: Layer[];
  height: number;
  /** How far it draws above its top. */
  headroom?: number;
  keys: LegendKey[];
}

/** Something whose height is known before its place is. */
export interface Strip {
  height: number;
  layersAt(top: number): Layer[];
}

/** Sets each of these mark properties from the datum's field of the same name. */
export function fromData(...names: string[]): Record<string, { expr: string }> {
  return Object.fromEntries(names.map((name) => [name, { expr: `datum.${name}` }]));
}

/**
 * One layer, or none if there are no values, since Vega complains of an empty one. Values with a
 * `tip` can be pointed at, and the others are hidden from screen readers.
 */
export function layer(values: readonly object[], mark: object, encoding: object = {}): Layer[] {
  if (values.length === 0) return [];
  const data = { values };
  if ("tip" in values[0]!) {
    return [{ data, mark, encoding: { ...encoding, description: { field: "tip" } } } as Layer];
  }
  return [{ data, mark: { ...mark, aria: false }, encoding } as Layer];
}

/** A layer with one mark, whose place is in `mark` and not in any data. */
export function boxLayer(mark: object): Layer[] {
  return layer([{ box: 1 }], mark);
}

export interface PlacedText {
  lines: string[];
  x: number;
  /** The middle of all its lines. */
  y: number;
}

export function textLayer(texts: readonly PlacedText[], overrides: object = {}): Layer[] {
  const values = texts.flatMap(({ lines, x, y }) =>
    lines.map((text, i) => ({ text, x, y: y + LINE_HEIGHT * (i - (lines.length - 1) / 2) })),
  );
  const mark = {
    type: "text",
    align: "left",
    baseline: "middle",
    color: INK,
    ...LABEL_FONT,
    ...fromData("x", "y"),
    ...overrides,
  };
  return layer(values, mark, { text: { field: "text" } });
}

/** The mark for values that have the fields of `symbolFields`. */
export const SYMBOL_MARK = {
  type: "point",
  size: 20,
  strokeWidth: 0.9,
  opacity: 1,
  ...fromData("shape", "stroke", "fill"),
};

export function symbolFields({ colour, shape, open }: SymbolStyle): object {
  return { shape, stroke: colour, fill: open ? "white" : colour };
}
