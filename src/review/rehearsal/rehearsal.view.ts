import { count, listOf } from "../../model/text.js";
import { paragraph, type Block } from "../../report/document.js";
import type { DesignPart, Rehearsal } from "./rehearsal.js";

const SOURCES = {
  sheet: "The design is that of the sheet.",
  assignment: "The design is that of the plan's assignment analysis.",
  plan:
    "The design was taken from the plan's own words, so a word that is misspelt the same way " +
    "everywhere can't be found. Read the design below, or give a sheet with --sheet.",
};

/** A sheet's combinations are many, and none was typed. */
const MOST_GIVEN_LEVELS = 6;

export function rehearsalBlocks(rehearsal: Rehearsal): Block[] {
  const { source, mistakes, doubts, design, rehearsed, unchecked } = rehearsal;
  return [
    paragraph(SOURCES[source], `Rehearsal on simulated data. ${verdictOf(rehearsal)}`),
    ...section("Mistakes", mistakes),
    ...section("Doubts", doubts),
    ...section("The design that was simulated", design.map(describePart)),
    ...(rehearsed.length > 0 ? [paragraph(`${rehearsed.join(", ")}.`, "Rehearsed:")] : []),
    ...section("Not checked", unchecked),
  ];
}

function verdictOf({ mistakes, doubts, rehearsed }: Rehearsal): string {
  const found = [];
  if (mistakes.length > 0) found.push(count(mistakes.length, "mistake"));
  if (doubts.length > 0) found.push(count(doubts.length, "doubt"));
  if (found.length > 0) return `Found ${found.join(" and ")}.`;
  return rehearsed.length > 0 ? "No mistake was found." : "Nothing in the plan could be rehearsed.";
}

function section(title: string, items: string[]): Block[] {
  return items.length > 0 ? [paragraph(`${title}:`), { type: "list", items }] : [];
}

function describePart({ name, given, named, standIns }: DesignPart): string {
  const lists = [];
  if (given.length > 0) lists.push(listOf(given, MOST_GIVEN_LEVELS));
  if (named.length > 0) lists.push(`${named.join(", ")} (from the plan)`);
  if (standIns.length > 0) lists.push(`${standIns.join(", ")} (made up)`);
  return `${name}: ${lists.join("; ") || "made up for each unit"}`;
}
