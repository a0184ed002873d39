import { escape, from, op } from "arquero";
import { groupBy, sumBy } from "../../model/collections.js";
import { fixed, interval } from "../number-text.js";
import {
  channelOf,
  EDGE,
  fromData,
  layer,
  SMALL,
  SYMBOL,
  symbolOf,
  textLayer,
  widthOf,
  type Drawn,
} from "./layers.js";
import { FAINT, GREY, INK, LINE, PALE, type Look } from "./look.js";
import type { Mark, RowsPlot } from "./plot.js";
import { wrapText } from "./text-metrics.js";

/** Above this, a mark's values are drawn as a histogram and not one by one. */
const MOST_POINTS = 150;
const SWARM = 12;

const slotOf = ({ each, band, note }: Mark): number =>
  each ? SWARM + 6 : band ? 11 : note ? 8.5 : 7.5;

export function drawRows(plot: RowsPlot, width: number, look: Look, given?: number): Drawn {
  const styles = look.styles(plot.marks.map((mark) => mark.series));
  const variants = look.styles(plot.marks.map((mark) => mark.variant)).named;
  const labelOf = (mark: Mark): string => mark.label.map(look.label).join(", ");
  const rows = look
    .sorted(
      [...groupBy(plot.marks, (mark) => JSON.stringify(mark.label)).values()],
      ([first]) => first!.label,
    )
    .map((marks) => {
      const lines = wrapText(labelOf(marks[0]!), Math.min(0.42 * width, 170), SMALL);
      const rank = ({ series, variant }: Mark): number =>
        2 * styles.named.indexOf(series!) + variants.indexOf(variant!);
      const needed = Math.max(LINE * lines.length, sumBy(marks, slotOf)) + 5;
      return { marks: marks.toSorted((a, b) => rank(a) - rank(b)), lines, needed };
    });
  const natural = sumBy(rows, (row) => row.needed);
  const height = Math.ceil(given ?? Math.max(natural, 36));
  const stretch = height / natural;

  let top = 0;
  const placedRows = rows.map((row) => ({
    ...row,
    top,
    y: (top += row.needed * stretch) - (row.needed * stretch) / 2,
  }));
  const marks = placedRows.flatMap((row) => {
    let next = row.y - (sumBy(row.marks, slotOf) * stretch) / 2;
    return row.marks.map((mark) => {
      const middle = (next += slotOf(mark) * stretch) - (slotOf(mark) * stretch) / 2;
      const style = { ...styles.of(mark.series), open: variants.indexOf(mark.variant!) === 1 };
      return { mark, style, middle, y: mark.each ? middle + SWARM / 2 : middle };
    });
  });

  const notes = marks.flatMap(({ mark, middle }) =>
    mark.note === undefined ? [] : { lines: [mark.note], x: width - 1, y: middle },
  );
  const left = widthOf(rows.flatMap((row) => row.lines)) + 6;
  const right = width - Math.max(EDGE, widthOf(notes.flatMap((note) => note.lines)) + 5);
  const zero = plot.axis.fitted ? [] : [0];
  const values = plot.marks
    .flatMap((m) => [m.estimate ?? [], m.interval ?? [], m.each ?? [], m.band ?? []].flat())
    .concat(zero);
  const x = channelOf(plot.axis, values, [Math.max(left, EDGE), right], look);
  const span = values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  const between = { x: { ...x, field: "low" }, x2: { field: "high" } };
  const at = { x: { ...x, field: "value" } };
  const tipOf = (mark: Mark): string =>
    `${[labelOf(mark), ...[mark.series, mark.variant].flatMap((name) => (name ? look.label(name) : []))].join(", ")}: ` +
    `${fixed(mark.estimate!, 1)} ${interval(mark.interval, (end) => fixed(end, 1)) ?? ""}`.trim();
  const swarms = marks.flatMap(({ mark, style, middle }) =>
    swarmOf(mark.each ?? [], (2.6 * span) / (right - left) || 1, middle - 3).map((own) => ({
      ...own,
      color: style.colour,
    })),
  );
  const striped = rows.some((row) => row.marks.length > 1 || row.marks[0]!.each);

  return {
    height,
    keys: [
      ...styles.named.map((name) => ({ name, ...styles.of(name), dash: undefined })),
      ...variants.map((name, index) => ({
        name,
        colour: GREY,
        shape: "circle",
        open: index === 1,
      })),
      ...(plot.bandName ? [{ name: plot.bandName, colour: PALE }] : []),
      ...(plot.centreName ? [{ name: plot.centreName, colour: INK, shape: "M0,-1.5V1.5" }] : []),
    ],
    layers: [
      ...layer(
        placedRows
          .filter((_, i) => striped && i % 2 === 1)
          .map((row) => ({ y: row.top, y2: 2 * row.y - row.top })),
        { type: "rect", color: FAINT, blend: "multiply", x: 0, x2: width, ...fromData("y", "y2") },
      ),
      ...layer(
        marks.flatMap(({ mark: { band }, mark, middle }) =>
          band
            ? {
                low: band[0],
                high: band[1],
                y: middle - slotOf(mark) / 2,
                y2: middle + slotOf(mark) / 2,
              }
            : [],
        ),
        { type: "rect", color: PALE, ...fromData("y", "y2") },
        between,
      ),
      ...layer(
        zero.map((value) => ({ value })),
        { type: "rule", color: GREY, strokeWidth: 0.5 },
        at,
      ),
      ...layer(
        marks.flatMap(({ mark: { centre }, y }) =>
          centre === undefined ? [] : { value: centre, y: y - 5, y2: y + 5 },
        ),
        { type: "rule", color: INK, ...fromData("y", "y2") },
        at,
      ),
      ...layer(
        swarms.filter((own) => !("y2" in own)),
        { type: "circle", size: 6, opacity: 0.6, ...fromData("y", "color") },
        at,
      ),
      ...layer(
        swarms.filter((own) => "y2" in own),
        { type: "rule", strokeWidth: 1.6, opacity: 0.6, ...fromData("y", "y2", "color") },
        at,
      ),
      ...layer(
        marks.flatMap(({ mark: { interval }, style, y }) =>
          interval ? { low: interval[0], high: interval[1], y, color: style.colour } : [],
        ),
        { type: "rule", strokeWidth: 1, ...fromData("y", "color") },
        between,
      ),
      ...layer(
        marks.flatMap(({ mark, style, y }) =>
          mark.estimate === undefined
            ? []
            : { value: mark.estimate, y, ...symbolOf(style), tip: tipOf(mark) },
        ),
        { ...SYMBOL, ...fromData("y") },
        at,
      ),
      ...textLayer(
        placedRows.map(({ lines, y }) => ({ lines, x: left - 5, y })),
        { align: "right" },
      ),
      ...textLayer(notes, { align: "right", color: GREY }),
    ],
  };
}

/** Values that fall in one bin are stacked around `middle`, as closely as the room requires. */
function swarmOf(
  values: readonly number[],
  bin: number,
  middle: number,
): { value: number; y: number; y2?: number }[] {
  if (values.length === 0) return [];
  const bins = from(values.map((value) => ({ value })))
    .derive({ bin: escape(({ value }: { value: number }) => Math.round(value / bin) + 0) })
    .groupby("bin")
    .rollup({ members: op.array_agg("value") })
    .orderby("bin")
    .objects() as { bin: number; members: number[] }[];
  const most = bins.reduce((top, own) => Math.max(top, own.members.length), 1);
  return bins.flatMap(({ bin: index, members }): ReturnType<typeof swarmOf> => {
    const reach = Math.max(0.3, ((SWARM / 2) * members.length) / most);
    if (values.length > MOST_POINTS)
      return [{ value: index * bin, y: middle - reach, y2: middle + reach }];
    const gap = Math.min(2.6, (SWARM - 2) / Math.max(1, most - 1));
    return members.map((value, i) => ({ value, y: middle + gap * (i - (members.length - 1) / 2) }));
  });
}
