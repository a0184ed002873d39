// An edit as the terminal shows it.
import type { ComponentEdit, DiffLine, Edit } from "../../model/agent-texts.js";
import { count } from "../../model/text.js";
import { paragraph, type Block } from "../../report/document.js";
import type { Extent } from "./story-words.view.js";

const MARKS = { same: " ", removed: "-", added: "+", reworded: "~" };

const MOST_PATCH_LINES = 40;
const MOST_SENTENCES = 24;
/** Without this, a rewritten prompt would show only what it lost. */
const MOST_IN_A_ROW = 6;

export function editBlocks(edit: Edit, title: string, extent: Extent): Block[] {
  const { patch, components, reason } = edit;
  if (patch !== undefined) return patchBlocks(patch, title, extent);
  if (!components) return [paragraph(`Not shown. ${reason}`, title)];
  const changed = components.filter(({ before, after }) => before !== after);
  if (changed.length === 0) return [paragraph("The two texts are the same.", title)];
  const blocks = changed.flatMap((component) => componentBlocks(component, title, extent));
  const unchanged = components.filter(({ before, after }) => before === after);
  if (unchanged.length === 0) return blocks;
  return [...blocks, paragraph(`Unchanged: ${unchanged.map(({ name }) => name).join(", ")}.`)];
}

function patchBlocks(patch: string, title: string, { all }: Extent): Block[] {
  if (patch.trim() === "") return [paragraph("The patch is empty.", title)];
  const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
  const shown = all ? lines : startOfPatch(lines);
  return [paragraph("", title), { type: "diff", lines: shown, wraps: false }];
}

function componentBlocks(component: ComponentEdit, title: string, { all }: Extent): Block[] {
  const lead = `${title}: ${component.name}`;
  const lines = all ? component.diff.map(lineText) : shortened(component.diff);
  const hasChanges = component.diff.some(({ change }) => change !== "same");
  const summary = paragraph(summaryOf(component), lead);
  return hasChanges ? [summary, { type: "diff", lines, wraps: true }] : [summary];
}

function summaryOf({ before, after, diff }: ComponentEdit): string {
  if (before === undefined) return "This component is new.";
  if (after === undefined) return "This component was removed.";
  const amount = (change: DiffLine["change"]): number =>
    diff.filter((line) => line.change === change).length;
  if (amount("same") === diff.length) return "Only white space changed.";
  return (
    `Sentences: ${amount("added")} added (+), ${amount("removed")} removed (-), ` +
    `${amount("reworded")} reworded (~), ${amount("same")} kept.`
  );
}

function lineText({ change, text }: DiffLine): string {
  return `${MARKS[change]} ${text}`;
}

/** The start of each stretch of like sentences, until there is enough to read. */
function shortened(diff: readonly DiffLine[]): string[] {
  const lines: string[] = [];
  let passed = 0;
  for (const stretch of stretchesOf(diff)) {
    if (lines.length >= MOST_SENTENCES) {
      return [...lines, `  ... ${count(diff.length - passed, "more sentence")}`];
    }
    const { change } = stretch[0]!;
    if (change === "same" && stretch.length > 2) {
      lines.push(`  ... ${stretch.length - 1} kept`, lineText(stretch.at(-1)!));
    } else {
      const hidden = stretch.length - MOST_IN_A_ROW;
      lines.push(...stretch.slice(0, MOST_IN_A_ROW).map(lineText));
      if (hidden > 0) lines.push(`  ... ${hidden} more ${change}`);
    }
    passed += stretch.length;
  }
  return lines;
}

function stretchesOf(diff: readonly DiffLine[]): DiffLine[][] {
  const stretches: DiffLine[][] = [];
  for (const line of diff) {
    const last = stretches.at(-1);
    if (last?.[0]!.change === line.change) last.push(line);
    else stretches.push([line]);
  }
  return stretches;
}

function startOfPatch(lines: string[]): string[] {
  const hidden = lines.length - MOST_PATCH_LINES;
  if (hidden <= 0) return lines;
  return [...lines.slice(0, MOST_PATCH_LINES), `... ${count(hidden, "more line")}`];
}
