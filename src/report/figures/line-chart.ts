import { groupBy } from "../../model/collections.js";
import { printable } from "../number-text.js";
import {
  channelOf,
  EDGE,
  layer,
  SMALL,
  SYMBOL,
  symbolOf,
  textLayer,
  widthOf,
  type Drawn,
} from "./layers.js";
import { GREY, LINE, PALE, type Look } from "./look.js";
import type { Line, LinesPlot } from "./plot.js";
import { wrapText } from "./text-metrics.js";

/** A line is thinned to this many points, which is more than print can tell apart. */
const MOST_POINTS = 600;
const RULE_DASH = [3, 2];

export function drawLines(plot: LinesPlot, width: number, look: Look, given?: number): Drawn {
  const { rule, bandName } = plot;
  const lines = plot.lines.map(thinned);
  const styles = look.styles(plot.series ?? lines.map((line) => line.series));
  const wrap = (names: readonly string[] = []): string[][] =>
    names.map((name) => wrapText(look.label(name), 0.42 * width, SMALL, 1));
  const rowNames = wrap(plot.y.categories);
  const height = Math.ceil(
    rowNames.length > 0 ? (LINE + 1) * rowNames.length : (given ?? plot.height ?? 105),
  );
  const titleLines = wrapText(look.label(plot.y.title), height, SMALL).length;
  const left = Math.max(
    plot.y.categories ? EDGE : (plot.y.log ? 36 : 28) + LINE * titleLines,
    widthOf([...rowNames, ...wrap(plot.alignWith)].flat()) + 5,
  );
  const right = width - EDGE;

  const ys = lines.flatMap((line) => [
    ...line.points.map(([, y]) => y),
    ...(line.band?.flat() ?? []),
  ]);
  const x = channelOf(
    plot.x,
    lines.flatMap((line) => line.points.map(([x]) => x)),
    [left, right],
    look,
  );
  const y = channelOf(plot.y, rule ? [rule.y, ...ys] : ys, [height, 0], look) as {
    axis: object | null;
  };
  const at = {
    x: { ...x, field: "x" },
    y: { ...y, field: "y", axis: y.axis && { ...y.axis, offset: -left } },
  };
  const names = plot.x.categories ?? [];
  const column = (right - left) / names.length;
  const columnNames = names.map((name) => wrapText(look.label(name), column - 4, SMALL));
  const below = LINE * Math.max(...columnNames.map((own) => own.length));
  const used = (name: string, has: (line: Line) => unknown): boolean =>
    lines.some((line) => (line.series === name || plot.series) && has(line));
  const alike = groupBy(
    lines.filter((line) => line.dots !== "only"),
    ({ series, step, faint }) => JSON.stringify([series, step, faint]),
  );
  const dots = lines.flatMap((line) =>
    (line.dots === "last" ? line.points.slice(-1) : line.dots ? line.points : []).map(([x, y]) => ({
      x,
      y,
      ...symbolOf(styles.of(line.series)),
      opacity: line.faint ? 0.4 : 1,
      tip:
        (line.tip && printable(line.tip)) ??
        `${line.series ? `${look.label(line.series)}: ` : ""}${Number(y.toPrecision(3))} at ${look.label(names[x] ?? String(x))}`,
    })),
  );

  return {
    height,
    keys: [
      ...styles.named.map((name) => {
        const { colour, shape, dash } = styles.of(name);
        return {
          name,
          colour,
          ...(used(name, (own) => own.dots) && { shape }),
          ...(used(name, (own) => own.dots !== "only") && { dash }),
        };
      }),
      ...(bandName ? [{ name: bandName, colour: PALE }] : []),
      ...(rule?.name ? [{ name: rule.name, colour: GREY, dash: RULE_DASH }] : []),
    ],
    layers: [
      ...lines.flatMap(({ band, points, step }) =>
        layer(
          band?.map(([y, high], i) => ({ x: points[i]![0], y, high })) ?? [],
          { type: "area", color: PALE, opacity: 0.7, interpolate: step ? "step-after" : "linear" },
          { ...at, y2: { field: "high" } },
        ),
      ),
      ...layer(
        rule ? [{ y: rule.y }] : [],
        { type: "rule", color: GREY, strokeWidth: 0.7, strokeDash: RULE_DASH, x: left, x2: right },
        { y: at.y },
      ),
      ...[...alike.values()].flatMap((own) => {
        const { series, step, faint } = own[0]!;
        const { colour, dash } = styles.of(series);
        const crowded = faint ?? (series !== undefined && styles.named.length === 0);
        return layer(
          own.flatMap(({ points }, line) => points.map(([x, y], order) => ({ x, y, line, order }))),
          {
            type: "line",
            color: colour,
            strokeDash: dash,
            strokeWidth: 1.1,
            opacity: crowded ? 0.4 : 1,
            interpolate: step ? "step-after" : "linear",
          },
          {
            ...at,
            detail: { field: "line", type: "nominal" },
            order: { field: "order", type: "quantitative" },
          },
        );
      }),
      ...layer(
        dots,
        {
          ...SYMBOL,
          size: Math.max(
            2,
            Math.min(12, ((right - left) / new Set(dots.map((dot) => dot.x)).size) ** 2),
          ),
          opacity: { expr: "datum.opacity" },
        },
        at,
      ),
      ...textLayer(
        rowNames.map((own, i) => ({
          lines: own,
          x: left - 4,
          y: ((i + 0.5) * height) / rowNames.length,
        })),
        { align: "right" },
      ),
      ...textLayer(
        [
          ...columnNames.map((own, i) => ({
            lines: own,
            x: left + (i + 0.5) * column,
            y: height + 3 + below / 2,
          })),
          ...(names.length > 0
            ? [
                {
                  lines: wrapText(look.label(plot.x.title), right - left, SMALL, 1),
                  x: (left + right) / 2,
                  y: height + below + 10,
                },
              ]
            : []),
        ],
        { align: "center" },
      ),
    ],
  };
}

function thinned(line: Line): Line {
  const every = Math.ceil(line.points.length / MOST_POINTS);
  const keep = (_: unknown, i: number): boolean => i % every === 0 || i === line.points.length - 1;
  return { ...line, points: line.points.filter(keep), band: line.band?.filter(keep) };
}
