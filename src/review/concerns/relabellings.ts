// Labels, titles and captions are outside the plan's hash, yet they can change what a result seems to be.
import type { Results } from "../../analysis/results.js";
import { quote } from "../../model/text.js";
import type { Concern } from "../audit-check.js";
import type { Looks } from "../look-changes.js";
import { headersIn } from "./hidden-columns.view.js";

/** What the style, a figure or a table says in the author's own words. */
interface Wording {
  id: string;
  labels?: Record<string, string>;
  title?: string;
  caption?: string;
}

export function relabellingConcerns(looks: readonly Looks[], results: Results): Concern[] {
  const wordings = looks.flatMap(({ style, figures = [], tables = [] }): Wording[] => [
    { id: "The style", labels: style?.labels },
    ...figures,
    ...tables,
  ]);
  const labelsTables = looks.some(
    ({ style, tables }) => style?.labels ?? tables?.some(({ labels }) => labels),
  );
  const headers = labelsTables ? headersIn(results) : [];
  const relabellings = wordings.flatMap(({ id, labels = {} }) => {
    const names = namesIn(results, Object.keys(labels));
    // A level may well be called what some column is, but a column may not take another's header.
    const takesHeader = (name: string, label: string): boolean =>
      headers.includes(name) && headers.some((header) => plain(header) === plain(label));
    return Object.entries(labels)
      .filter(([name, label]) => name !== label)
      .map(([name, label]) => ({
        text: `${id} shows ${quote(name)} as ${quote(label)}.`,
        takesAnothersName:
          plain(name) !== plain(label) && (names.has(plain(label)) || takesHeader(name, label)),
      }));
  });
  const textsOf = (takesAnothersName: boolean): string[] =>
    relabellings
      .filter((one) => one.takesAnothersName === takesAnothersName)
      .map(({ text }) => text);
  const titles = wordings.flatMap(({ id, title, caption }) =>
    Object.entries({ title, caption }).flatMap(([key, text]) =>
      text === undefined ? [] : `${id} has the author's ${key} ${quote(text)}.`,
    ),
  );
  const concerns = [
    {
      code: "labels-swapped",
      message: "Labels give a level, a run or a column the name of another.",
      details: [...new Set(textsOf(true))],
    },
    {
      code: "relabelled",
      message:
        "Some figures or tables have labels, titles or captions of the author's own, which the lock doesn't cover.",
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
