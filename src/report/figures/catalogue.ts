// Which panels make up which figure, and what each figure is called.
import { groupBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import type { ReportStyle } from "../../model/report-style.js";
import { quote, suggest } from "../../model/text.js";
import { captionOf, statusMarkOf, withRunNotes, withThinningNote } from "./captions.js";
import { crowdNote, withCrowds } from "./crowds.js";
import { withRoles } from "./factor-roles.js";
import { checkFigureNames, refuseFigure } from "./figure-checks.js";
import { figureSizeOf } from "./figure-size.js";
import { levelsOf } from "./levels.js";
import type { Figure, Panel, Plot } from "./plot.js";

/** The figures of He (2026), by number. Each title holds whichever of its panels the data give. */
const PAPER_TITLES = [
  "One revision, task by task",
  "Which failures the edits repaired",
  "What the edits produced",
  "Selection alone",
  "The effects of edits, by group",
  "Children under each condition",
  "Cell means",
  "The methods compared",
];

/** What all of a report's figures share. */
interface FigureContext {
  /** It is printed on every figure. */
  mark?: string;
  style?: ReportStyle;
  /** The label of each run. */
  runs?: readonly string[];
}

/**
 * Gathers panels into figures: as the plan says, and the rest where they belong by default. Each
 * panel's `name` must be its full name, as a plan gives it.
 */
export function figuresOf(
  panels: readonly Panel[],
  plannedFigures: readonly FigureSettings[],
  { mark, style = {}, runs = [] }: FigureContext,
): Figure[] {
  const notedPanels = panels.map((panel) => withRunNotes(withThinningNote(panel), runs));
  const drafts = [...panelsByFigure(notedPanels, plannedFigures)]
    .sort(([a], [b]) => rankOf(a) - rankOf(b))
    .map(([id, figurePanels]) => {
      const planned = plannedFigures.find((figure) => figure.id === id) ?? { id };
      const arranged = withRoles(figurePanels, planned);
      checkFigureNames(planned, [...figurePanels, ...arranged]);
      const settings = overStyle(planned, style, figurePanels);
      // This refuses a font that is too large now, and not after the report is half written.
      figureSizeOf(arranged, settings);
      return { settings, panels: arranged };
    });
  const levels = levelsOf(
    drafts.flatMap((draft) => plotsOf(draft.panels)),
    [style, ...plannedFigures].flatMap(({ order = [] }) => order),
  );
  return drafts.map(({ settings, panels: fullPanels }) => {
    const figurePanels = fullPanels.map((panel) => compacted(panel, settings));
    const crowds = crowdNote(plotsOf(fullPanels), plotsOf(figurePanels));
    const statusMark = statusMarkOf(figurePanels);
    return {
      type: "figure",
      id: settings.id,
      panels: figurePanels,
      mark,
      statusMark,
      settings,
      levels,
      title: titleOf(settings, figurePanels),
      caption: captionOf(figurePanels, [mark, statusMark], settings, crowds),
    };
  });
}

function overStyle(
  settings: FigureSettings,
  style: ReportStyle,
  panels: readonly Panel[],
): FigureSettings {
  const formerNames = panels.flatMap(({ formerNames = {} }) => Object.entries(formerNames));
  const presentNames = new Map(formerNames.map(([name, former]) => [former, name]));
  const withPresent = (name: string): string[] => [name, presentNames.get(name) ?? name];
  const labels = Object.entries({ ...style.labels, ...settings.labels });
  return {
    ...settings,
    labels: Object.fromEntries(
      labels.flatMap(([given, label]) => withPresent(given).map((name) => [name, label])),
    ),
    order: [...(settings.order ?? []), ...(style.order ?? [])].flatMap(withPresent),
    colours: { ...style.colours, ...settings.colours },
    fontSize: settings.fontSize ?? style.fontSize,
  };
}

function plotsOf(panels: readonly Panel[]): Plot[] {
  return panels.flatMap((panel) => panel.plots);
}

function compacted(panel: Panel, settings: FigureSettings): Panel {
  return { ...panel, plots: panel.plots.map((plot) => withCrowds(plot, settings)) };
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
      refuseFigure(id, "these results have no such figure.", cure);
    }
  }
  return figures;
}

function panelNamed(name: string, panels: readonly Panel[], figureId: string): Panel {
  const panel = panels.find((candidate) => candidate.name === name);
  if (panel) return panel;
  const knownNames = panels.map((known) => known.name);
  refuseFigure(figureId, `there is no panel ${quote(name)}.`, suggest(name, knownNames));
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
