// A figure's labels and title are outside the plan's hash, yet they can change what it seems to show.
import type { Results } from "../analysis/results.js";
import type { FigureSettings } from "../model/figure-settings.js";
import { quote } from "../model/text.js";
import type { Concern } from "./audit-check.js";

export function relabellingConcerns(
  figures: readonly FigureSettings[],
  results: Results,
): Concern[] {
  const relabellings = figures.flatMap(({ id, labels = {} }) => {
    const names = namesIn(results, Object.keys(labels));
    return Object.entries(labels)
      .filter(([name, label]) => name !== label)
      .map(([name, label]) => ({
        text: `${id} shows ${quote(name)} as ${quote(label)}.`,
        takesAnothersName: plain(name) !== plain(label) && names.has(plain(label)),
      }));
  });
  const textsOf = (takesAnothersName: boolean): string[] =>
    relabellings
      .filter((one) => one.takesAnothersName === takesAnothersName)
      .map(({ text }) => text);
  const titles = figures.flatMap(({ id, title }) =>
    title === undefined ? [] : `${id} has the author's title ${quote(title)}.`,
  );
  const concerns = [
    {
      code: "labels-swapped",
      message: "A figure's labels give a level or a run the name of another.",
      details: [...new Set(textsOf(true))],
    },
    {
      code: "relabelled",
      message:
        "Some figures have labels or titles of the author's own, which the lock doesn't cover.",
      details: [...new Set([...textsOf(false), ...titles])],
    },
  ];
  return concerns.filter(({ details }) => details.length > 0);
}

/** The runs' names, the factors' levels, and the other names that are relabelled. */
function namesIn({ runs, design = [] }: Results, relabelled: readonly string[]): Set<string> {
  const levels = design.flatMap(({ factors }) =>
    factors.flatMap((factor) => factor.levels.map(({ level }) => level)),
  );
  return new Set([...runs.map(({ run }) => run), ...levels, ...relabelled].map(plain));
}

/** "Same category" is the level same-category, prettily written. */
function plain(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}
