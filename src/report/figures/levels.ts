// A level has one place in the order, one colour, one shape and one fill in all of a report's figures.
import { firstOccurrences, groupBy } from "../../model/collections.js";
import { factorsIn, levelOf, seriesIn, type Levels, type Plot } from "./plot.js";

/** There are this many colours, shapes and dashes. */
export const MOST_SERIES = 6;

/** The names in `preferred` are the first to get a style, and a filled symbol. */
export function levelsOf(plots: readonly Plot[], preferred: readonly string[]): Levels {
  // The longest list of a factor's levels is likeliest to be whole, so it settles their order.
  const lists = plots.flatMap((plot) => [seriesIn(plot), ...factorsIn(plot).values()]);
  const order = firstOccurrences(
    lists.sort((a, b) => b.length - a.length).flatMap((list) => list.map(levelOf)),
  );
  const byPriority = firstOccurrences([...preferred.map(levelOf), ...order]);
  return {
    order,
    styleIndexes: styleIndexesOf(plots, byPriority),
    open: openLevelsOf(plots, byPriority),
  };
}

/** Series that share a plot must differ. The other levels of their factor differ while styles last. */
function styleIndexesOf(
  plots: readonly Plot[],
  byPriority: readonly string[],
): Map<string, number> {
  const legends = plots
    .map((plot) => ({
      factor: "seriesFactor" in plot ? plot.seriesFactor : undefined,
      names: seriesIn(plot).map(levelOf),
    }))
    .filter(({ names }) => names.length <= MOST_SERIES);
  const styleIndexes = new Map<string, number>();
  const unusedBy = (others: typeof legends): number | undefined => {
    const used = new Set(
      others.flatMap(({ names }) => names.map((name) => styleIndexes.get(name))),
    );
    return [...Array(MOST_SERIES).keys()].find((index) => !used.has(index));
  };
  for (const name of byPriority) {
    const withName = legends.filter(({ names }) => names.includes(name));
    if (withName.length === 0) continue;
    const factors: unknown[] = firstOccurrences(withName.map(({ factor }) => factor));
    const ofFactors = legends.filter(({ factor }) => factor && factors.includes(factor));
    const index = unusedBy([...withName, ...ofFactors]) ?? unusedBy(withName);
    if (index !== undefined) styleIndexes.set(name, index);
  }
  return styleIndexes;
}

/** Of two variants that share a factor, the later is open. */
function openLevelsOf(plots: readonly Plot[], byPriority: readonly string[]): Set<string> {
  const rowPlots = plots.filter((plot) => plot.kind === "rows");
  const byFactor = groupBy(rowPlots, (plot) => plot.variantFactor);
  const open = [...byFactor.values()].flatMap((alike) => {
    const variants = new Set(alike.flatMap(({ marks }) => marks.map((mark) => mark.variant)));
    return byPriority.filter((name) => variants.has(name)).slice(1, 2);
  });
  return new Set(open);
}
