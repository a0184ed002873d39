import type { FigureSettings } from "../../model/figure-settings.js";
import { printable } from "../number-text.js";

/** From Okabe and Ito's palette, darks and lights in turn. Shapes and dashes repeat what colour says. */
export const PALETTE = ["#0072b2", "#e69f00", "#222222", "#56b4e9", "#009e73", "#cc79a7"];
const SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross"];
const DASHES = [[], [4, 1.5], [1, 1.5], [5, 1.5, 1, 1.5], [2.5, 2.5], [8, 2]];
export const INK = "#222222";
export const GREY = "#666666";
export const PALE = "#d4d4d4";
export const FAINT = "#f3f3f3";

/** Arial and Liberation Sans have Arimo's metrics, so the layout holds where it isn't installed. */
export const FONT = "Arimo, Arial, Liberation Sans, Helvetica, sans-serif";
/** Every length in a figure is in printer's points. */
export const TEXT = 7.5;
export const LINE = 9;
export const PER_MILLIMETRE = 72 / 25.4;

export interface Style {
  colour: string;
  shape: string;
  dash: number[];
}

/** A plan's settings for one figure, applied. */
export class Look {
  private readonly labels: Map<string, string>;
  private readonly colours: Map<string, string>;
  /** Of each plot. */
  readonly height: number | undefined;

  constructor(private readonly settings: Omit<FigureSettings, "id">) {
    this.labels = new Map(Object.entries(settings.labels ?? {}));
    this.colours = new Map(Object.entries(settings.colours ?? {}));
    this.height = settings.height && settings.height * PER_MILLIMETRE;
  }

  readonly label = (name: string): string => printable(this.labels.get(name) ?? name);

  /** By the plan's order, a part of the name at a time, and otherwise as they came. */
  sorted<T>(items: readonly T[], partsOf: (item: T) => readonly string[]): T[] {
    const { order } = this.settings;
    if (!order) return [...items];
    const ranks = new Map(
      [...new Set([...order, ...items.flatMap(partsOf)])].map((name, rank) => [name, rank]),
    );
    const rankOf = (item: T, i: number): number => ranks.get(partsOf(item)[i]!) ?? -1;
    return items.toSorted((a, b) =>
      partsOf(a).reduce((sign, _, i) => sign || rankOf(a, i) - rankOf(b, i), 0),
    );
  }

  /** Each series' style. More series than colours all get the default, and no legend. */
  styles(names: readonly (string | undefined)[]): {
    named: string[];
    of: (series?: string) => Style;
  } {
    const all = this.sorted(
      [...new Set(names)].filter((name) => name !== undefined),
      (name) => [name],
    );
    const named = all.length <= PALETTE.length ? all : [];
    const of = (series?: string): Style => {
      const index = Math.max(0, named.indexOf(series!));
      const colour = this.colours.get(series ?? "default") ?? PALETTE[index]!;
      return { colour, shape: SHAPES[index]!, dash: DASHES[index]! };
    };
    return { named, of };
  }
}
