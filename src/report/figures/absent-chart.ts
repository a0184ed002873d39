// A box in place of a plot that the data can't give, with the reason.
import { printable } from "../number-text.js";
import { boxLayer, textLayer, type DrawnPlot } from "./layers.js";
import { FAINT, LINE_HEIGHT, type Look } from "./look.js";
import type { AbsentPlot } from "./plot.js";

export function drawAbsent(
  plot: AbsentPlot,
  width: number,
  look: Look,
  givenHeight?: number,
): DrawnPlot {
  const lines = look.wrap(printable(`Unavailable. ${plot.reason}`), width - 24, 6);
  const height = Math.ceil(givenHeight ?? LINE_HEIGHT * lines.length + 36);
  const box = boxLayer({ type: "rect", color: FAINT, x: 0, x2: width, y: 0, y2: height });
  const reason = textLayer([{ lines, x: width / 2, y: height / 2 }], { align: "center" });
  return { height, keys: [], layers: [...box, ...reason] };
}
