import { groupBy } from "../../model/collections.js";
import type { FigureSettings } from "../../model/figure-settings.js";
import { InputError } from "../../model/problems.js";
import { quote, suggest } from "../../model/text.js";
import { namesIn, type Figure, type Panel } from "./plot.js";

/** The figures of He (2026), by number. */
const TITLES = [
  "One revision, task by task",
  "Directedness, spread and named failure modes",
  "Score changes and viability",
  "Selection alone",
  "Repair by cause, and net change by group",
  "Planted rules and paired children",
  "Cell means",
  "Methods and loops",
];

export const letterOf = (index: number): string =>
  index < 26 ? String.fromCharCode(97 + index) : String(index + 1);

/** Gathers panels into figures: as the plan says, and the rest where they belong. `name` is a panel's full name. */
export function figuresOf(
  panels: readonly Panel[],
  all: readonly FigureSettings[],
  mark?: string,
): Figure[] {
  const names = panels.map((panel) => panel.name);
  const taken = new Set(all.flatMap((settings) => settings.panels ?? []));
  const groups = groupBy(
    panels.filter(({ name }) => !taken.has(name)),
    (panel) => panel.figure,
  );
  for (const { id, panels: wanted } of all) {
    const unknown = wanted?.find((name) => !names.includes(name));
    if (unknown !== undefined)
      refuse(id, `there is no panel ${quote(unknown)}.`, suggest(unknown, names));
    if (!wanted && !groups.has(id))
      refuse(
        id,
        "these results have no such figure.",
        `List its panels. ${suggest(id, [...groups.keys()])}`,
      );
    if (!wanted) continue;
    // What a plan leaves out of a figure is still shown, on its own.
    if (groups.has(id)) groups.set(`${id}-rest`, groups.get(id)!);
    groups.set(
      id,
      wanted.map((name) => panels[names.indexOf(name)]!),
    );
  }
  const numberOf = (id: string): number =>
    Number(/^figure-(\d+)/.exec(id)?.[1] ?? Number.MAX_SAFE_INTEGER);
  return [...groups]
    .sort(([a], [b]) => numberOf(a) - numberOf(b))
    .map(([id, own]) => {
      const settings = all.find((settings) => settings.id === id) ?? { id };
      checkNames(settings, own);
      const number = /^figure-(\d+)$/.exec(id)?.[1];
      const name =
        settings.title ??
        (own.length > 1 && TITLES[Number(number) - 1]
          ? TITLES[Number(number) - 1]!
          : own.map(({ title }) => title).join("; "));
      const captions = own.map(({ caption }, i) =>
        own.length > 1 ? `(${letterOf(i)}) ${caption}` : caption,
      );
      return {
        type: "figure",
        id,
        panels: own,
        mark,
        settings,
        title: number ? `Figure ${number}. ${name}` : name,
        caption: [...(mark ? [`${mark}.`] : []), ...captions].join(" "),
      };
    });
}

function checkNames(
  { id, labels = {}, order = [], colours = {} }: FigureSettings,
  panels: readonly Panel[],
): void {
  const given = [
    ...Object.keys(labels),
    ...order,
    ...Object.keys(colours).filter((name) => name !== "default"),
  ];
  if (given.length === 0) return;
  const known = [
    ...new Set(panels.flatMap(({ title, plots }) => [title, ...plots.flatMap(namesIn)])),
  ];
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined)
    refuse(id, `nothing in it is called ${quote(unknown)}.`, suggest(unknown, known));
}

function refuse(id: string, problem: string, cure: string): never {
  throw new InputError(`The plan's figure ${quote(id)}`, problem, cure);
}
