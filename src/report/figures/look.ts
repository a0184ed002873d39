// Every length in a figure is in printer's points.
import type { FigureSettings } from "../../model/figure-settings.js";
import { printable } from "../number-text.js";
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
export const LABEL_FONT = { fontSize: 7.5 };
export const LINE_HEIGHT = 9;
export const POINTS_PER_MILLIMETRE = 72 / 25.4;

export interface Style {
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
  private readonly order: string[] | undefined;
  /** The height of each plot, if the plan sets one. */
  readonly plotHeight: number | undefined;

  constructor(
    settings: Omit<FigureSettings, "id">,
    readonly typeface: Typeface,
  ) {
    this.labels = new Map(Object.entries(settings.labels ?? {}));
    this.colours = new Map(Object.entries(settings.colours ?? {}));
    this.order = settings.order;
    this.plotHeight = settings.height && settings.height * POINTS_PER_MILLIMETRE;
  }

  /** What the figure prints for a name. */
  label(name: string): string {
    return printable(this.labels.get(name) ?? name);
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
   * Sorts items by the plan's order, comparing their names a part at a time. Names that the plan
   * doesn't list follow in the order in which they came.
   */
  sorted<T>(items: readonly T[], partsOf: (item: T) => readonly string[]): T[] {
    if (!this.order) return [...items];
    const names = new Set([...this.order, ...items.flatMap(partsOf)]);
    const ranks = new Map([...names].map((name, rank) => [name, rank]));
    const rankOf = (item: T, part: number): number => ranks.get(partsOf(item)[part]!) ?? -1;
    return items.toSorted((a, b) => {
      const differences = partsOf(a).map((_, part) => rankOf(a, part) - rankOf(b, part));
      return differences.find((difference) => difference !== 0) ?? 0;
    });
  }

  /** Gives each series a style. With more series than colours, all get the first style and no legend. */
  styles(seriesNames: readonly (string | undefined)[]): SeriesStyles {
    const distinctNames = [...new Set(seriesNames)].filter((name) => name !== undefined);
    const sortedNames = this.sorted(distinctNames, (name) => [name]);
    const named = sortedNames.length <= PALETTE.length ? sortedNames : [];
    return {
      named,
      of: (series) => {
        const index = Math.max(0, named.indexOf(series!));
        const colour = this.colours.get(series ?? "default") ?? PALETTE[index]!;
        return { colour, shape: SHAPES[index]!, dash: DASHES[index]! };
      },
    };
  }
}
