// What a figure's caption says: its marks, what each panel draws, and what it leaves out.
import { listOf } from "../../model/text.js";
import { MOST_SERIES } from "./levels.js";
import {
  factorsIn,
  labelFor,
  levelOf,
  MOST_POINTS,
  RUN,
  seriesIn,
  type Figure,
  type Panel,
  type PanelNote,
} from "./plot.js";

/** Panels are lettered from a to z, and numbered after that. */
export function letterOf(index: number): string {
  return index < 26 ? String.fromCharCode(97 + index) : String(index + 1);
}

/** "Not pre-specified: (a) amended; (c) exploratory", without letters if all panels are alike. */
export function statusMarkOf(panels: readonly Panel[]): string | undefined {
  const lettered = panels.flatMap(({ departure }, index) =>
    departure === undefined ? [] : `(${letterOf(index)}) ${departure}`,
  );
  if (lettered.length === 0) return undefined;
  const first = panels[0]!.departure;
  const areAlike = panels.every(({ departure }) => departure === first);
  return `Not pre-specified: ${areAlike ? first : lettered.join("; ")}`;
}

/** A plan's own caption replaces the description, but never the marks. */
export function captionOf(
  panels: readonly Panel[],
  marks: readonly (string | undefined)[],
  { caption, labels = {} }: Figure["settings"],
  crowdNote: readonly string[],
): string {
  const labelsByName = new Map(Object.entries(labels));
  const noteText = ({ before, names, after }: PanelNote): string =>
    before + listOf(names.map((name) => labelFor(name, labelsByName))) + after;
  const descriptions = panels.map((panel, index) => {
    const notes = (panel.notes ?? []).map(noteText);
    const text = [labelledCaption(panel, labelsByName), ...notes].join(" ");
    return panels.length > 1 ? `(${letterOf(index)}) ${text}` : text;
  });
  // One sentence covers the crowds of all the panels.
  descriptions.push(...crowdNote);
  const warnings = marks.flatMap((mark) => (mark ? `${mark}.` : []));
  return [...warnings, caption ?? descriptions.join(" ")].join(" ");
}

function labelledCaption(
  { caption, captionNames = [] }: Panel,
  labels: ReadonlyMap<string, string>,
): string {
  return captionNames.reduce((text, { lead, names }) => {
    const labelled = names.map((name) => labelFor(name, labels));
    return text.replace(lead + names.join(" and "), () => lead + labelled.join(" and "));
  }, caption);
}

/** A panel that shows runs says which it lacks, and whether they are too many to name. */
export function withRunNotes(panel: Panel, runs: readonly string[]): Panel {
  const drawn = new Set(panel.plots.flatMap((plot) => factorsIn(plot).get(RUN) ?? []).map(levelOf));
  if (drawn.size === 0) return panel;
  const missing = runs.filter((run) => !drawn.has(levelOf(run)));
  const isUnnamed = panel.plots.some(
    (plot) =>
      plot.kind === "lines" && plot.seriesFactor === RUN && seriesIn(plot).length > MOST_SERIES,
  );
  const caption = isUnnamed
    ? `${panel.caption} The runs are too many to name, and stand out more where they overlap.`
    : panel.caption;
  if (missing.length === 0) return { ...panel, caption };
  const note = { before: "The panel has nothing to draw for ", names: missing, after: "." };
  return { ...panel, caption, notes: [...(panel.notes ?? []), note] };
}

/** A thinned line looks as it did, but a reader would take its dots for all that there are. */
export function withThinningNote(panel: Panel): Panel {
  const lines = panel.plots.flatMap((plot) => (plot.kind === "lines" ? plot.lines : []));
  const lacksDots = lines.some(
    ({ dots, points }) => (dots === "all" || dots === "only") && points.length > MOST_POINTS,
  );
  if (!lacksDots) return panel;
  const note = `Of a series with more than ${MOST_POINTS} dots, an evenly spaced sample is drawn.`;
  return { ...panel, caption: `${panel.caption} ${note}` };
}
