import { groupBy, sumBy } from "../../model/collections.js";
import {
  fromData,
  layer,
  SYMBOL_MARK,
  symbolFields,
  textLayer,
  type Layer,
  type LegendKey,
  type PlacedText,
  type Strip,
} from "./layers.js";
import { BOLD_FONT, LINE_HEIGHT, type Look } from "./look.js";

const LINE_SWATCH_WIDTH = 17;
const SYMBOL_SWATCH_WIDTH = 9;
const SPACE_BETWEEN_KEYS = 8;
const SPACE_BETWEEN_FACTORS = 16;
const SPACE_AFTER_TITLE = 4;
const PATCH_SHAPE = "M-1.3,-1H1.3V1H-1.3Z";

interface SizedKey {
  key: LegendKey;
  /** Its name, wrapped. */
  lines: string[];
  swatchWidth: number;
  width: number;
}

interface Place {
  left: number;
  /** Measured from the top of the legend. */
  top: number;
}

type PlacedKey = SizedKey & Place;

/** Places things from left to right, in as many rows as the width requires. */
class Flow {
  private left = 0;
  private top = 0;
  private rowHeight = 0;

  constructor(private readonly width: number) {}

  get height(): number {
    return this.top + this.rowHeight;
  }

  makeRoomFor(width: number): void {
    if (this.left === 0 || this.left + width <= this.width) return;
    this.left = 0;
    this.top += this.rowHeight;
    this.rowHeight = 0;
  }

  place(width: number, lineCount: number, spaceAfter: number): Place {
    this.makeRoomFor(width);
    const place = { left: this.left, top: this.top };
    this.rowHeight = Math.max(this.rowHeight, LINE_HEIGHT * lineCount + 1);
    this.left += width + spaceAfter;
    return place;
  }
}

/** The keys of a factor follow its name, and start a new row unless they all fit in this one. */
export function legendOf(keys: readonly LegendKey[], width: number, look: Look): Strip {
  const flow = new Flow(width);
  const placedKeys: PlacedKey[] = [];
  const titles: PlacedText[] = [];
  for (const [factor, factorKeys] of groupBy(keys, (key) => key.factor)) {
    const sizedKeys = factorKeys.map((key) => sized(key, width, look));
    const keysWidth =
      sumBy(sizedKeys, (key) => key.width + SPACE_BETWEEN_KEYS) - SPACE_BETWEEN_KEYS;
    if (factor === undefined) {
      flow.makeRoomFor(keysWidth);
    } else {
      const lines = look.typeface.wrap(`${look.factorLabel(factor)}:`, width, BOLD_FONT, 1);
      const titleWidth = look.typeface.widthOf(lines[0]!, BOLD_FONT);
      flow.makeRoomFor(titleWidth + SPACE_AFTER_TITLE + keysWidth);
      const { left, top } = flow.place(titleWidth, 1, SPACE_AFTER_TITLE);
      titles.push({ lines, x: left, y: top + LINE_HEIGHT / 2 });
    }
    for (const key of sizedKeys) {
      const spaceAfter = key === sizedKeys.at(-1) ? SPACE_BETWEEN_FACTORS : SPACE_BETWEEN_KEYS;
      placedKeys.push({ ...key, ...flow.place(key.width, key.lines.length, spaceAfter) });
    }
  }
  return {
    height: flow.height,
    layersAt: (legendTop) => [
      ...textLayer(
        titles.map((title) => ({ ...title, y: legendTop + title.y })),
        BOLD_FONT,
      ),
      ...lineSwatches(placedKeys, legendTop),
      ...symbolSwatches(placedKeys, legendTop),
      ...keyNames(placedKeys, legendTop),
    ],
  };
}

function sized(key: LegendKey, legendWidth: number, look: Look): SizedKey {
  const swatchWidth = key.dash ? LINE_SWATCH_WIDTH : SYMBOL_SWATCH_WIDTH;
  const lines = look.wrapLabel(key.name, legendWidth - swatchWidth - 3, 2);
  return { key, lines, swatchWidth, width: swatchWidth + 2 + look.widthOf(lines) };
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
      size: placed.key.size ?? SYMBOL_MARK.size,
      ...symbolFields({ ...placed.key, shape: placed.key.shape ?? PATCH_SHAPE }),
    }));
  return layer(swatches, { ...SYMBOL_MARK, ...fromData("x", "y", "size") });
}

function keyNames(placedKeys: readonly PlacedKey[], legendTop: number): Layer[] {
  const names = placedKeys.map((placed) => ({
    lines: placed.lines,
    x: placed.left + placed.swatchWidth + 2,
    y: swatchY(placed, legendTop) + (LINE_HEIGHT * (placed.lines.length - 1)) / 2,
  }));
  return textLayer(names);
}
