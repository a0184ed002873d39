// A row's label has several parts. The first ones head a group of rows, and are written once.
import type { Look } from "./look.js";

interface RowName {
  /** The headings that start above this row, outermost first. */
  headings: { text: string; depth: number }[];
  text: string;
  /** How many headings it lies under. */
  depth: number;
}

/** `labels` are distinct, and those of a group are together. */
export function rowNamesOf(labels: readonly (readonly string[])[], look: Look): RowName[] {
  const partsNeeded = partsToTellApart(labels);
  const groupOf = (label: readonly string[]): string[] => label.slice(0, partsNeeded).slice(0, -1);
  return labels.map((label, index) => {
    const group = groupOf(label);
    const previousGroup = groupOf(labels[index - 1] ?? []);
    const firstNew = group.findIndex((part, depth) => part !== previousGroup[depth]);
    const headings = group.map((part, depth) => ({ text: look.label(part), depth }));
    const [name = "", ...remarks] = label.slice(group.length).map((part) => look.label(part));
    return {
      headings: firstNew < 0 ? [] : headings.slice(firstNew),
      text: remarks.length > 0 ? `${name} (${remarks.join("; ")})` : name,
      depth: group.length,
    };
  });
}

/** Later parts only remark on a row, so they follow its name in brackets. */
function partsToTellApart(labels: readonly (readonly string[])[]): number {
  const longest = labels.reduce((most, label) => Math.max(most, label.length), 1);
  for (let parts = 1; parts < longest; parts++) {
    const starts = new Set(labels.map((label) => JSON.stringify(label.slice(0, parts))));
    if (starts.size === labels.length) return parts;
  }
  return longest;
}
