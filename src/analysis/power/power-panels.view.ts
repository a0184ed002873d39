import type { Line, Panel } from "../../report/figures/plot.js";
import { points } from "../../report/number-text.js";
import type { Power } from "./study-size.js";

export function curvePanel(result: Power): Panel {
  const units = `${unitName(result)}s`;
  const method = isExact(result) ? "computed exactly" : "from simulated studies";
  const curve: Line = { points: result.curve.map(({ size, power }) => [size, 100 * power]) };
  const chosenSize: Line = { points: [[result.size, 100 * result.power]], dots: "only" };
  return {
    name: "curve",
    figure: "power-curve",
    title: `Power for ${points(result.points)} points`,
    caption:
      `The chance of a significant result by the number of ${units}, ${method}. ` +
      `The mark is at n = ${result.size}.`,
    plots: [
      {
        kind: "lines",
        lines: [curve, chosenSize],
        x: { title: `Size (${units})`, whole: true },
        y: { title: "Power (%)", domain: [0, 100] },
      },
    ],
  };
}

/** The power for directedness is computed exactly, and that for a contrast is simulated. */
export function isExact({ design }: Power): boolean {
  return design === "directedness";
}

/** What the size counts. */
export function unitName({ design, eligibleRate = 1 }: Power): string {
  if (design === "contrast") return "paired unit";
  return eligibleRate < 1 ? "attempt" : "testable revision";
}
