// The edit that made an agent, as `show` prints it.
import type { ComponentEdit, DiffLine, Edit } from "../../../model/agent-texts.js";
import { printable } from "../../number-text.js";
import { element, hint } from "../dom.js";
import { nameOf } from "./entry-text.js";
import type { Entry } from "./explored-run.js";

const MARKS = { same: " ", removed: "-", added: "+", reworded: "~" };
const CHANGED_WORDS = /(\[-.*?-\]|\{\+.*?\+\})/;

export function editOf(entry: Entry): HTMLElement[] {
  const { run, agent, revision } = entry;
  const { texts } = run.data;
  if (!revision || agent === undefined) return [];
  if (!texts)
    return [hint("To see each edit's prompts or code here, analyse with --include-text.")];
  const edits = texts.edits.filter(({ child }) => child === agent);
  const problems = texts.problems.map(hint);
  if (edits.length === 0) return [hint("The input holds no prompts or code."), ...problems];
  const parts = edits.flatMap(({ parent, edit }) => [
    element("h3", {}, `The edit from ${printable(parent)} to ${nameOf(entry)}`),
    ...partsOf(edit),
  ]);
  return [...parts, ...problems];
}

function partsOf({ patch, components, reason }: Edit): HTMLElement[] {
  if (patch !== undefined) {
    if (patch.trim() === "") return [hint("The patch is empty.")];
    const lines = patch.replace(/\r?\n$/, "").split(/\r?\n/);
    return [diffOf(lines.map(patchLine))];
  }
  if (!components) return [hint(`Not shown. ${reason}`)];
  const changed = components.filter(({ before, after }) => before !== after);
  if (changed.length === 0) return [hint("The two texts are the same.")];
  const unchanged = components.filter((each) => !changed.includes(each)).map(({ name }) => name);
  const rest = unchanged.length > 0 ? [hint(`Unchanged: ${unchanged.join(", ")}.`)] : [];
  return [...changed.flatMap(componentParts), ...rest];
}

function componentParts({ name, diff }: ComponentEdit): HTMLElement[] {
  const heading = element("h4", {}, printable(name));
  if (diff.every(({ change }) => change === "same")) {
    return [heading, hint("Only white space changed.")];
  }
  return [heading, diffOf(diff.map(sentenceLine))];
}

function diffOf(lines: readonly HTMLElement[]): HTMLElement {
  const frame = element("div", {
    class: "diff",
    tabindex: "0",
    role: "group",
    "aria-label": "Diff",
  });
  for (const line of lines) frame.append(line);
  return frame;
}

function patchLine(line: string): HTMLElement {
  let kind = "same";
  if (/^(diff |@@|--- |\+\+\+ )/.test(line)) kind = "place";
  else if (line.startsWith("+")) kind = "added";
  else if (line.startsWith("-")) kind = "removed";
  return element("div", { class: kind }, printable(line.replaceAll("\t", "    ")));
}

/** The brackets around changed words stay, since a prompt may hold such brackets of its own. */
function sentenceLine({ change, text }: DiffLine): HTMLElement {
  const line = printable(text);
  const pieces = change === "reworded" ? line.split(CHANGED_WORDS) : [line];
  const nodes = pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    return element("span", { class: piece.startsWith("[") ? "removed" : "added" }, piece);
  });
  return element("div", { class: change }, `${MARKS[change]} `, ...nodes);
}
