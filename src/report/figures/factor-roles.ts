// Gives a factor the role that a plan chooses for it: the colour, or a plot for each level.
import { firstOccurrences } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { quote, suggest } from "../../model/text.js";
import { refuseFigure } from "./figure-checks.js";
import { MOST_SERIES } from "./levels.js";
import { onOneScale } from "./one-scale.js";
import { factorsIn, type Mark, type Panel, type Plot, type RowsPlot } from "./plot.js";

const MOST_FACETS = 12;

/** A panel that lacks the factor stays as it is. */
export function withRoles(panels: readonly Panel[], settings: FigureSettings): Panel[] {
  const { colour, facet } = settings;
  checkRole(panels, settings, "colour", MOST_SERIES);
  checkRole(panels, settings, "facet", MOST_FACETS);
  return panels.map((panel) => {
    const plots = panel.plots.map((plot) => (colour ? colouredBy(plot, colour) : plot));
    return { ...panel, plots: facet ? plots.flatMap((plot) => facetsOf(plot, facet)) : plots };
  });
}

/** The factors that can take a role. One that already tells plots apart can't have the colour. */
function factorsFor(role: "colour" | "facet", panels: readonly Panel[]): [string, string[]][] {
  const plots = panels.flatMap((panel) => panel.plots);
  return plots.flatMap((plot) =>
    [...factorsIn(plot)].filter(([factor]) => role === "facet" || factor !== plot.factor),
  );
}

function checkRole(
  panels: readonly Panel[],
  settings: FigureSettings,
  role: "colour" | "facet",
  mostLevels: number,
): void {
  const { id, [role]: factor } = settings;
  if (factor === undefined) return;
  const factors = factorsFor(role, panels);
  const levelCounts = factors.flatMap(([name, levels]) => (name === factor ? levels.length : []));
  if (levelCounts.length === 0) {
    const names = firstOccurrences(factors.map(([name]) => name));
    const cure = names.length > 0 ? suggest(factor, names) : `Leave out ${role}.`;
    refuseFigure(id, `it has no factor ${quote(factor)} for its ${role}.`, cure);
  }
  const levelCount = Math.max(...levelCounts);
  if (levelCount > mostLevels) {
    refuseFigure(
      id,
      `${quote(factor)} has ${levelCount} levels, and a ${role} can show ${mostLevels}.`,
      `Choose another factor, or leave out ${role}.`,
    );
  }
}

/** What had the colour before joins the rows' labels, or takes the fill if that falls free. */
function colouredBy(plot: Plot, factor: string): Plot {
  if (plot.kind !== "rows" || !factorsIn(plot).has(factor)) return plot;
  if (factor === plot.seriesFactor || factor === plot.factor) return plot;
  const formerSeries = firstOccurrences(plot.marks.map((mark) => mark.series));
  const freesFill = factor === plot.variantFactor;
  const takesFill = freesFill && formerSeries.length === 2;
  const marks = plot.marks.map((mark): Mark => {
    const relabelled = takesFill || formerSeries.length < 2 ? mark : withSeriesInLabel(mark, plot);
    const variantIfFreed = takesFill ? mark.series : undefined;
    return {
      ...withoutFactorIfNamed(relabelled, factor),
      series: levelIn(mark, plot, factor),
      variant: freesFill ? variantIfFreed : mark.variant,
    };
  });
  const factorIfFreed = takesFill ? plot.seriesFactor : undefined;
  const variantFactor = freesFill ? factorIfFreed : plot.variantFactor;
  return { ...plot, marks, seriesFactor: factor, variantFactor };
}

function withSeriesInLabel(mark: Mark, { seriesFactor = "" }: RowsPlot): Mark {
  const { label, factors = [], series } = mark;
  if (series === undefined) return mark;
  return {
    ...mark,
    label: label.toSpliced(factors.length, 0, series),
    factors: [...factors, seriesFactor],
  };
}

function facetsOf(plot: Plot, factor: string): Plot[] {
  const levels = factorsIn(plot).get(factor);
  if (!levels || factor === plot.factor) return [plot];
  const facets = levels.map((level): Plot => {
    const heading = plot.heading === undefined ? level : `${plot.heading}, ${level}`;
    return {
      ...onlyLevel(plot, factor, level),
      heading,
      factor: plot.heading ? undefined : factor,
    };
  });
  return onOneScale(facets);
}

/** What has no level of the factor is in every facet. */
function onlyLevel(plot: Plot, factor: string, level: string): Plot {
  if (plot.kind === "lines") {
    return { ...plot, lines: plot.lines.filter(({ series = level }) => series === level) };
  }
  if (plot.kind !== "rows") return plot;
  const marks = plot.marks.filter((mark) => (levelIn(mark, plot, factor) ?? level) === level);
  return { ...plot, marks: marks.map((mark) => withoutFactor(mark, factor)) };
}

function levelIn(mark: Mark, plot: RowsPlot, factor: string): string | undefined {
  if (factor === plot.seriesFactor) return mark.series;
  if (factor === plot.variantFactor) return mark.variant;
  return mark.label[mark.factors?.indexOf(factor) ?? -1];
}

/** A row that takes its colour from its last factor keeps it, so that it still has a name. */
function withoutFactorIfNamed(mark: Mark, factor: string): Mark {
  return mark.factors?.length === 1 ? mark : withoutFactor(mark, factor);
}

function withoutFactor(mark: Mark, factor: string): Mark {
  const { label, factors = [], pooled } = mark;
  const part = factors.indexOf(factor);
  if (part < 0) return mark;
  return {
    ...mark,
    label: label.toSpliced(part, 1),
    factors: factors.toSpliced(part, 1),
    // The first part is the one that names the pool.
    pooled: part === 0 ? undefined : pooled,
  };
}
