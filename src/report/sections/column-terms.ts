// Some columns are headed by terms of art, which papers cite by macro key. Their tables explain them.
import { workingChild, type SystemWords } from "../../model/system-words.js";
import type { Table } from "../document.js";

function meaningsIn(words: SystemWords): Record<string, string> {
  const [, attempts] = words.attempt;
  const [child] = workingChild(words);
  return {
    M: "the revisions that could be tested",
    Eligible:
      "could be tested, since the child was evaluated on its target and on another of its parent's failures",
    Viable: `the ${attempts} that gave ${/^[aeiou]/.test(child) ? "an" : "a"} ${child}`,
    Draw: "how the failures shown to the editor were chosen",
  };
}

/** Adds a note on each such term that the table's own notes don't explain. */
export function withTermsExplained(table: Table, words: SystemWords): Table {
  const explanations = Object.entries(meaningsIn(words))
    .filter(([term]) => table.headers.some((header) => header.split(",")[0] === term))
    .filter(([term]) => !table.notes.some((note) => note.includes(`${term}: `)))
    .map(([term, meaning]) => `${term}: ${meaning}.`);
  if (explanations.length === 0) return table;
  return { ...table, notes: [explanations.join(" "), ...table.notes] };
}
