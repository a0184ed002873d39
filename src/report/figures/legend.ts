import {
  fromData,
  layer,
  SYMBOL_MARK,
  symbolFields,
  textLayer,
  type Layer,
  type LegendKey,
  type Strip,
} from "./layers.js";
import { LINE_HEIGHT, type Look } from "./look.js";

const LINE_SWATCH_WIDTH = 17;
const SYMBOL_SWATCH_WIDTH = 9;
const SPACE_BETWEEN_KEYS = 8;
const PATCH_SHAPE = "M-1.3,-1H1.3V1H-1.3Z";

interface PlacedKey {
  key: LegendKey;
  /** Its name, wrapped. */
  lines: string[];
  swatchWidth: number;
  left: number;
  /** Measured from the top of the legend. */
  top: number;
}

/** A legend whose keys flow from left to right, in as many rows as the width requires. */
export function legendOf(keys: readonly LegendKey[], width: number, look: Look): Strip {
  const placedKeys: PlacedKey[] = [];
  let left = 0;
  let top = 0;
  let rowHeight = 0;
  for (const key of keys) {
    const swatchWidth = key.dash ? LINE_SWATCH_WIDTH : SYMBOL_SWATCH_WIDTH;
    const lines = look.wrapLabel(key.name, width - swatchWidth - 3, 2);
    const keyWidth = swatchWidth + 2 + look.widthOf(lines);
    if (left > 0 && left + keyWidth > width) {
      left = 0;
      top += rowHeight;
      rowHeight = 0;
    }
    placedKeys.push({ key, lines, swatchWidth, left, top });
    rowHeight = Math.max(rowHeight, LINE_HEIGHT * lines.length + 1);
    left += keyWidth + SPACE_BETWEEN_KEYS;
  }
  return {
    height: top + rowHeight,
    layersAt: (legendTop) => [
      ...lineSwatches(placedKeys, legendTop),
      ...symbolSwatches(placedKeys, legendTop),
      ...keyNames(placedKeys, legendTop),
    ],
  };
}

/** The middle of a key's first line. */
function swatchY({ top }: PlacedKey, legendTop: number): number {
  return legendTop + top + LINE_HEIGHT / 2;
}

function lineSwatches(placedKeys: readonly PlacedKey[], legendTop: number): Layer[] {
  const swatches = placedKeys
    .filter(({ key }) => key.dash)
    .map((placed) => ({
      x: placed.left + LINE_SWATCH_WIDTH / 2,
      y: swatchY(placed, legendTop),
      stroke: placed.key.colour,
      strokeDash: placed.key.dash,
    }));
  return layer(swatches, {
    type: "point",
    shape: "M-1,0H1",
    size: 200,
    strokeWidth: 1.1,
    opacity: 1,
    ...fromData("x", "y", "stroke", "strokeDash"),
  });
}

function symbolSwatches(placedKeys: readonly PlacedKey[], legendTop: number): Layer[] {
  const swatches = placedKeys
    .filter(({ key }) => key.shape !== undefined || !key.dash)
    .map((placed) => ({
      x: placed.left + placed.swatchWidth / 2,
      y: swatchY(placed, legendTop),
      ...symbolFields({ ...placed.key, shape: placed.key.shape ?? PATCH_SHAPE }),
    }));
  return layer(swatches, { ...SYMBOL_MARK, ...fromData("x", "y") });
}

function keyNames(placedKeys: readonly PlacedKey[], legendTop: number): Layer[] {
  const names = placedKeys.map((placed) => ({
    lines: placed.lines,
    x: placed.left + placed.swatchWidth + 2,
    y: swatchY(placed, legendTop) + (LINE_HEIGHT * (placed.lines.length - 1)) / 2,
  }));
  return textLayer(names);
}
