// Which panels make up which figure, and what each figure is called.
import { groupBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { namesIn, type Figure, type Panel } from "./plot.js";

/** The figures of He (2026), by number. */
const PAPER_TITLES = [
  "One revision, task by task",
  "Directedness, spread and named failure modes",
  "Score changes and viability",
  "Selection alone",
  "Repair by cause, and net change by group",
  "Planted rules and paired children",
  "Cell means",
  "Methods and loops",
];

/** Panels are lettered from a to z, and numbered after that. */
export function letterOf(index: number): string {
  return index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
}

/**
 * Gathers panels into figures: as the plan says, and the rest where they belong by default. Each
 * panel's `name` must be its full name, as a plan gives it. `mark` is printed on every figure.
 */
export function figuresOf(
  panels: readonly Panel[],
  plannedFigures: readonly FigureSettings[],
  mark?: string,
): Figure[] {
  return [...panelsByFigure(panels, plannedFigures)]
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([id, figurePanels]) => {
      const settings = plannedFigures.find((planned) => planned.id === id) ?? { id };
      checkNames(settings, figurePanels);
      const statusMark = statusMarkOf(figurePanels);
      return {
        type: "figure",
        id,
        panels: figurePanels,
        mark,
        statusMark,
        settings,
        title: titleOf(settings, figurePanels),
        caption: captionOf(figurePanels, [mark, statusMark]),
      };
    });
}

function panelsByFigure(
  panels: readonly Panel[],
  plannedFigures: readonly FigureSettings[],
): Map<string, Panel[]> {
  const plannedNames = new Set(plannedFigures.flatMap((planned) => planned.panels ?? []));
  const unplannedPanels = panels.filter(({ name }) => !plannedNames.has(name));
  const figures = groupBy(unplannedPanels, (panel) => panel.figure);

  for (const { id, panels: names } of plannedFigures) {
    const defaultPanels = figures.get(id);
    if (names) {
      // What a plan leaves out of a figure is still shown, on its own.
      if (defaultPanels) figures.set(`${id}-rest`, defaultPanels);
      const chosenPanels = names.map((name) => panelNamed(name, panels, id));
      figures.set(id, chosenPanels);
    } else if (!defaultPanels) {
      const cure = `List its panels. ${suggest(id, [...figures.keys()])}`;
      refuse(id, "these results have no such figure.", cure);
    }
  }
  return figures;
}

function panelNamed(name: string, panels: readonly Panel[], figureId: string): Panel {
  const panel = panels.find((candidate) => candidate.name === name);
  if (panel) return panel;
  const knownNames = panels.map((known) => known.name);
  refuse(figureId, `there is no panel ${quote(name)}.`, suggest(name, knownNames));
}

/** Numbered figures come first, in order. */
function rankOf(id: string): number {
  return Number(/^figure-(\d+)/.exec(id)?.[1] ?? Number.MAX_SAFE_INTEGER);
}

function titleOf({ id, title }: FigureSettings, panels: readonly Panel[]): string {
  const number = /^figure-(\d+)$/.exec(id)?.[1];
  // A figure with one panel takes that panel's title, which says more than the paper's.
  const paperTitle = panels.length > 1 ? PAPER_TITLES[Number(number) - 1] : undefined;
  return title ?? paperTitle ?? panels.map((panel) => panel.title).join("; ");
}

/** "Not pre-specified: (a) amended; (c) exploratory", without letters if all panels are alike. */
function statusMarkOf(panels: readonly Panel[]): string | undefined {
  const lettered = panels.flatMap(({ departure }, index) =>
    departure === undefined ? [] : `(${letterOf(index)}) ${departure}`,
  );
  if (lettered.length === 0) return undefined;
  const first = panels[0]!.departure;
  const areAlike = panels.every(({ departure }) => departure === first);
  return `Not pre-specified: ${areAlike ? first : lettered.join("; ")}`;
}

function captionOf(panels: readonly Panel[], marks: readonly (string | undefined)[]): string {
  const sentences = panels.map(({ caption }, index) =>
    panels.length > 1 ? `(${letterOf(index)}) ${caption}` : caption,
  );
  const warnings = marks.flatMap((mark) => (mark ? `${mark}.` : []));
  return [...warnings, ...sentences].join(" ");
}

/** A misspelt name in a plan's labels, order or colours would otherwise do nothing, silently. */
function checkNames(
  { id, labels = {}, order = [], colours = {} }: FigureSettings,
  panels: readonly Panel[],
): void {
  const colouredNames = Object.keys(colours).filter((name) => name !== "default");
  const givenNames = [...Object.keys(labels), ...order, ...colouredNames];
  if (givenNames.length === 0) return;
  const knownNames = new Set(
    panels.flatMap(({ title, plots }) => [title, ...plots.flatMap(namesIn)]),
  );
  const unknown = givenNames.find((name) => !knownNames.has(name));
  if (unknown !== undefined) {
    refuse(id, `nothing in it is called ${quote(unknown)}.`, suggest(unknown, [...knownNames]));
  }
}

function refuse(id: string, problem: string, cure: string): never {
  throw new InputError(`The plan's figure ${quote(id)}`, problem, cure);
}
