// Every length in a figure is in printer's points.
import { firstOccurrences } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { capital, printable } from "../number-text.js";
import { labelFor, levelOf, type Levels } from "./plot.js";
import type { Typeface } from "./typeface.js";

/** From Okabe and Ito's palette, darks and lights in turn. Shapes and dashes repeat what colour says. */
export const PALETTE = ["#0072b2", "#e69f00", "#222222", "#56b4e9", "#009e73", "#cc79a7"];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross"];
const DASHES = [[], [4, 1.5], [1, 1.5], [5, 1.5, 1, 1.5], [2.5, 2.5], [8, 2]];
export const INK = "#222222";
export const GREY = "#666666";
export const PALE = "#d4d4d4";
export const FAINT = "#f3f3f3";

/** Arial and Liberation Sans have Arimo's metrics, so the layout holds where it isn't installed. */
export const FONT_FAMILY = "Arimo, Arial, Liberation Sans, Helvetica, sans-serif";
/** No text in a figure is smaller. */
export const LABEL_FONT = { fontSize: 7.5 };
export const BOLD_FONT = { ...LABEL_FONT, fontWeight: "bold" };
export const LINE_HEIGHT = 9;
export const POINTS_PER_MILLIMETRE = 72 / 25.4;

interface Style {
  colour: string;
  shape: string;
  dash: number[];
}

export interface SeriesStyles {
  /** The series that have a style to themselves, in the legend's order. */
  named: string[];
  of(series?: string): Style;
}

/** How one figure looks: a plan's settings for it, and the font that its text is set in. */
export class Look {
  private readonly labels: Map<string, string>;
  private readonly colours: Map<string, string>;
  private readonly order: string[];
  /** The height of each plot, if the plan sets one. */
  readonly plotHeight: number | undefined;

  constructor(
    settings: Omit<FigureSettings, "id">,
    readonly typeface: Typeface,
    private readonly levels: Levels,
    readonly zoom: number,
  ) {
    this.labels = new Map(Object.entries(settings.labels ?? {}));
    this.colours = new Map(Object.entries(settings.colours ?? {}));
    this.order = [...(settings.order ?? []).map(levelOf), ...levels.order];
    this.plotHeight = settings.height && (settings.height * POINTS_PER_MILLIMETRE) / zoom;
  }

  /** What the figure prints for a name. */
  label(name: string): string {
    return printable(labelFor(name, this.labels));
  }

  /** What a legend prints for a factor. */
  factorLabel(factor: string): string {
    return printable(this.labels.get(factor) ?? capital(factor));
  }

  isOpen(variant: string | undefined): boolean {
    return variant !== undefined && this.levels.open.has(variant);
  }

  /** Breaks text in the labels' font into lines. */
  wrap(text: string, width: number, mostLines?: number): string[] {
    return this.typeface.wrap(text, width, LABEL_FONT, mostLines);
  }

  /** What the figure prints for a name, broken into lines. */
  wrapLabel(name: string, width: number, mostLines?: number): string[] {
    return this.wrap(this.label(name), width, mostLines);
  }

  /** The width of the widest of these lines, in the labels' font. */
  widthOf(lines: readonly string[]): number {
    const widths = lines.map((line) => this.typeface.widthOf(line, LABEL_FONT));
    return widths.reduce((widest, width) => Math.max(widest, width), 0);
  }

  /**
   * Sorts items by their names, a part at a time. Names that the plan orders come first, then the
   * report's levels, and then the others as they came.
   */
  sorted<T>(items: readonly T[], partsOf: (item: T) => readonly string[]): T[] {
    const names = new Set([...this.order, ...items.flatMap(partsOf).map(levelOf)]);
    const ranks = new Map([...names].map((name, rank) => [name, rank]));
    const ranked = items.map((item) => ({
      item,
      parts: partsOf(item).map((name) => ranks.get(levelOf(name))!),
    }));
    ranked.sort((a, b) => {
      const differences = a.parts.map((rank, part) => rank - (b.parts[part] ?? -1));
      return differences.find((difference) => difference !== 0) ?? a.parts.length - b.parts.length;
    });
    return ranked.map(({ item }) => item);
  }

  /** Gives each series its style. With more series than colours, all get the first style and no legend. */
  styles(seriesNames: readonly (string | undefined)[]): SeriesStyles {
    const sortedNames = this.sorted(firstOccurrences(seriesNames), (name) => [name]);
    const named = sortedNames.length <= PALETTE.length ? sortedNames : [];
    const indexes = named.map((name) => this.levels.styleIndexes.get(levelOf(name)));
    // A report can run out of styles, and a series then takes one that is free in this plot.
    for (const [position, index] of indexes.entries()) {
      if (index !== undefined && indexes.indexOf(index) === position) continue;
      indexes[position] = [...PALETTE.keys()].find((free) => !indexes.includes(free));
    }
    return {
      named,
      of: (series) => {
        const index = indexes[named.indexOf(series!)] ?? 0;
        const name = series ?? "default";
        const colour = this.colours.get(name) ?? this.colours.get(levelOf(name)) ?? PALETTE[index]!;
        return { colour, shape: SHAPES[index]!, dash: DASHES[index]! };
      },
    };
  }
}
