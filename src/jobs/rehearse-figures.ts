// Checks a plan's figures against simulated results, and goes on past the first fault.
import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import type { PlaceOf } from "../engine/dataset.js";
import type { FigureSettings } from "../model/figure-settings.js";
import { InputError } from "../model/problems.js";
import { nearest, quote, suggest } from "../model/text.js";
import { lookAlike } from "../plan/rehearsal/lookalikes.js";
import { placeOfFigureId } from "../report/figures/figure-checks.js";
import { namesInPanel, type Figure } from "../report/figures/plot.js";
import { figuresIn } from "../report/sections/analysis-sections.js";
import type { Rehearsal } from "../review/rehearsal/rehearsal.js";

export type Notes = Pick<Rehearsal, "mistakes" | "doubts" | "rehearsed" | "unchecked">;

export interface Stage {
  results: Results;
  /** The ids of the requests that didn't run. */
  absent: readonly string[];
  /** Words that the plan uses for its data, though a figure may not show them. */
  vocabulary: readonly string[];
  placeOf: PlaceOf;
  notes: Notes;
}

/** Every data set gives these kinds the same panels. Other kinds draw what the data allows. */
const FIXED_PANEL_KINDS = ["cells", "paired", "neutralized", "loops"];

/** The settings, without whatever the simulated results can't be drawn with. */
export function rehearseFigures(
  planned: readonly FigureSettings[],
  stage: Stage,
): FigureSettings[] {
  const draw = (figures: FigureSettings[]): Figure[] =>
    figuresIn(presentationOf({ ...stage.results, figures }));
  const panelNames = draw([]).flatMap(({ panels }) => panels.map(({ name }) => name));
  const layouts = planned.map((settings) => ({
    id: settings.id,
    panels: settings.panels?.filter((name) => hasPanel(name, panelNames, settings, stage)),
  }));
  const drawn = draw(layouts.filter(({ panels }) => panels?.length));
  return planned.flatMap((settings, index) => {
    const { panels } = layouts[index]!;
    if (panels?.length === 0) return [];
    const figure = drawn.find(({ id }) => id === settings.id);
    if (!figure) {
      noteAbsentFigure(settings, drawn, stage);
      return [];
    }
    const isWhole = panels ? panels.length === settings.panels!.length : stage.absent.length === 0;
    stage.notes.rehearsed.push(settings.id);
    const usable = { ...withKnownNames(settings, figure, isWhole, stage), panels };
    return withUsableLook(usable, draw, settings, stage);
  });
}

/** Which factors a figure has, and how many levels, may depend on the data. Its room for text doesn't. */
function withUsableLook(
  usable: FigureSettings,
  draw: (figures: FigureSettings[]) => Figure[],
  planned: FigureSettings,
  stage: Stage,
): FigureSettings {
  const { colour, facet, fontSize, width, ...plain } = usable;
  const { mistakes, doubts } = stage.notes;
  const trials = [
    { look: { colour }, faults: doubts },
    { look: { facet }, faults: doubts },
    { look: { fontSize, width }, faults: mistakes },
  ];
  let settings: FigureSettings = plain;
  for (const { look, faults } of trials) {
    if (Object.values(look).every((value) => value === undefined)) continue;
    try {
      draw([{ ...settings, ...look }]);
      settings = { ...settings, ...look };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(
        error.message.replace(placeOfFigureId(usable.id), () => placeOfFigure(planned, stage)),
      );
    }
  }
  return settings;
}

function placeOfFigure(settings: FigureSettings, { placeOf }: Stage): string {
  return placeOf(settings, settings.id);
}

function hasPanel(
  name: string,
  known: readonly string[],
  settings: FigureSettings,
  stage: Stage,
): boolean {
  if (known.includes(name)) return true;
  const { absent, results, notes } = stage;
  const place = placeOfFigure(settings, stage);
  const isOf = (id: string): boolean => name.startsWith(`${id}/`);
  if (absent.some(isOf)) {
    notes.unchecked.push(`${place}: the panel ${quote(name)}, since its analysis didn't run.`);
    return false;
  }
  const owner = results.analyses.find(({ id }) => isOf(id));
  const candidates = known.filter((other) => !owner || other.startsWith(`${owner.id}/`));
  const cure = suggest(name, candidates);
  if (owner && !FIXED_PANEL_KINDS.includes(owner.kind) && !nearest(name, candidates)) {
    notes.doubts.push(
      `${place}: the simulated data gives no panel ${quote(name)}, though yours may. ${cure}`,
    );
  } else {
    notes.mistakes.push(`${place}: there is no panel ${quote(name)}. ${cure}`);
  }
  return false;
}

function noteAbsentFigure(settings: FigureSettings, drawn: readonly Figure[], stage: Stage): void {
  const place = placeOfFigure(settings, stage);
  const cure = suggest(
    settings.id,
    drawn.map(({ id }) => id),
  );
  stage.notes.doubts.push(
    `${place}: the simulated results have no such figure, though yours may. If it is your own, list its panels. ${cure}`,
  );
}

/** `isWhole` says that the figure has every panel that it will have. */
function withKnownNames(
  settings: FigureSettings,
  figure: Figure,
  isWhole: boolean,
  stage: Stage,
): FigureSettings {
  const { labels = {}, order = [], colours = {}, revision, run, ...rest } = settings;
  const { notes, vocabulary } = stage;
  const place = placeOfFigure(settings, stage);
  const known = figure.panels.flatMap(namesInPanel);
  const coloured = Object.keys(colours).filter((name) => name !== "default");
  const given = new Set([...Object.keys(labels), ...order, ...coloured]);
  const unknown = [...given].filter((name) => !known.includes(name));

  const unsettled: string[] = [];
  for (const name of unknown) {
    const meant = known.find((other) => lookAlike(name, other));
    if (meant !== undefined && !vocabulary.includes(name)) {
      notes.mistakes.push(
        `${place}: nothing in it is called ${quote(name)}. Did you mean ${quote(meant)}?`,
      );
    } else if (isWhole && !known.some(isMadeUp)) {
      notes.doubts.push(
        `${place}: nothing in it is called ${quote(name)}, unless your data has that level. ${suggest(name, [...new Set(known)])}`,
      );
    } else {
      unsettled.push(quote(name));
    }
  }
  if (unsettled.length > 0) {
    notes.unchecked.push(`${place}: ${unsettled.join(", ")}, which only your data can supply.`);
  }
  if ((revision ?? run) !== undefined)
    notes.unchecked.push(`${place}: the revision that it draws.`);

  return {
    ...rest,
    labels: withoutNames(settings.labels, unknown),
    order: settings.order?.filter((name) => !unknown.includes(name)),
    colours: withoutNames(settings.colours, unknown),
  };
}

/** Whether a name stands in for one that only the real data has. */
export function isMadeUp(name: string): boolean {
  return /\b(some-|simulated)/.test(name);
}

export function withoutNames(
  byName: Record<string, string> | undefined,
  names: readonly string[],
): Record<string, string> | undefined {
  return (
    byName && Object.fromEntries(Object.entries(byName).filter(([name]) => !names.includes(name)))
  );
}
