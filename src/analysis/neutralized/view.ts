import { groupBy, sumBy } from "../../model/collections.js";
import type { Table } from "../../report/document.js";
import { cell, interval, rate } from "../../report/number-text.js";
import { sliceColumns } from "../../report/slice-labels.js";
import { unanswered, type Presenter, type View } from "../../report/view.js";
import { gradedCaution } from "../shared/measure-name.view.js";
import type { NeutralizedEntry, Share } from "./compute.js";
import { sharesPanel, type ShareInSlice } from "./neutralized-panels.view.js";

/** Where a child's evidence came from, as the table puts it. */
const IN_CATEGORY = { inside: "yes", outside: "no", none: "no category" };

export const neutralizedPresenter: Presenter<NeutralizedEntry> = {
  title: "Neutralized rules",
  view: neutralizedView,
  compares: () => "groups",
};

function neutralizedView(entry: NeutralizedEntry): View {
  const shares = sharesInOrderOfRules(entry);
  // The groups divide the children, but each scoring counts them all again.
  const ofFirstScoring = shares.filter(({ slice }) => slice.scoring === entry.groups[0]!.scoring);
  const hasOtherScorings = ofFirstScoring.length < shares.length;
  const caution = entry.gradedMeasure
    ? ` ${gradedCaution([entry.gradedMeasure])} It works in cells and contrasts.`
    : "";
  return {
    answer: neutralizedAnswer(ofFirstScoring) + caution,
    tables: [sharesTable(entry, shares)],
    panels: [sharesPanel(shares, hasOtherScorings)],
  };
}

function sharesInOrderOfRules({ groups, rules }: NeutralizedEntry): ShareInSlice[] {
  const shares = groups.flatMap((slice) => slice.result.map((share) => ({ ...share, slice })));
  return rules.flatMap((rule) => shares.filter(({ cause }) => cause === rule.cause));
}

function neutralizedAnswer(shares: readonly Share[]): string {
  if (shares.length === 0) {
    return unanswered("No selected working child has a parent with these rules.");
  }
  const byRule = groupBy(shares, ({ cause }) => cause);
  const findings = [...byRule].map(([cause, ruleShares]) => finding(cause, ruleShares));
  return `${findings.join(" ")} These are counts, and no test.`;
}

function finding(cause: string, shares: readonly Share[]): string {
  const inside = shares.filter(({ evidence }) => evidence === "inside");
  const others = shares.filter(({ evidence }) => evidence !== "inside");
  return (
    `${cause}: neutralized by ${totalText(inside)} children given evidence from its category, ` +
    `and by ${totalText(others)} others.`
  );
}

/** "3 of 12". */
function totalText(shares: readonly Share[]): string {
  const neutralized = sumBy(shares, (share) => share.neutralized);
  const children = sumBy(shares, (share) => share.children);
  return `${neutralized} of ${children}`;
}

function sharesTable({ groups }: NeutralizedEntry, shares: readonly ShareInSlice[]): Table {
  const columns = sliceColumns(groups);
  return {
    type: "table",
    id: "neutralized",
    title: "Children that neutralized each rule",
    headers: [
      "Rule",
      ...columns.headers,
      "In its category",
      "Children",
      "Neutralized",
      "Share",
      "95% interval",
    ],
    labelColumns: 2 + columns.headers.length,
    rows: shares.map((row) => [
      row.cause,
      ...columns.cellsOf(row.slice),
      IN_CATEGORY[row.evidence],
      cell(row.children),
      cell(row.neutralized),
      cell(row.share, rate),
      interval(row.interval, rate),
    ]),
    notes: [
      "Working children that repaired at least half of the rule's failures, or removed a rule " +
        "that causes none. In its category: whether the evidence came from the rule's category.",
      "Each interval takes the children to be independent, and is too narrow if they share targets.",
    ],
  };
}
