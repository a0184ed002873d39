import type { Presenter } from "../../report/view.js";
import { groupBy, sumBy } from "../../model/collections.js";
import type { NeutralizedEntry } from "./compute.js";
import { cell, interval, rate } from "../../report/number-text.js";
import { inPercent, sizes } from "../../report/panel-parts.js";
import { sliceColumns } from "../../report/slice-labels.js";
import type { View } from "../../report/view.js";

const EVIDENCE = { inside: "In the rule's category", outside: "Outside it", none: "No category" };

const IN_CATEGORY = { inside: "yes", outside: "no", none: "no category" };

export function neutralizedView({ groups, rules }: NeutralizedEntry): View {
  const columns = sliceColumns(groups);
  const shares = rules.flatMap(({ cause }) =>
    groups.flatMap((slice) =>
      slice.result.filter((own) => own.cause === cause).map((own) => ({ slice, ...own })),
    ),
  );
  // The groups divide the children, but each scoring counts them all again.
  const once = shares.filter(({ slice }) => slice.scoring === groups[0]!.scoring);
  const findings = [...groupBy(once, ({ cause }) => cause)].map(([cause, own]) => {
    const tally = (inside: boolean): string => {
      const some = own.filter(({ evidence }) => (evidence === "inside") === inside);
      return `${sumBy(some, (s) => s.neutralized)} of ${sumBy(some, (s) => s.children)}`;
    };
    return `${cause}: neutralized by ${tally(true)} children given evidence from its category, and by ${tally(false)} others.`;
  });
  return {
    answer:
      findings.length > 0
        ? `${findings.join(" ")} These are counts, and no test.`
        : "The data can't answer this. No selected viable child has a parent with these rules.",
    tables: [
      {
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
        rows: shares.map((own) => [
          own.cause,
          ...columns.cellsOf(own.slice),
          IN_CATEGORY[own.evidence],
          cell(own.children),
          cell(own.neutralized),
          cell(own.share, rate),
          interval(own.interval, rate),
        ]),
        notes: [
          "Viable children that repaired at least half of the rule's failures, or removed a rule " +
            "that causes none. In its category: whether the evidence came from the rule's category.",
        ],
      },
    ],
    panels: [
      shares.length === 0
        ? undefined
        : {
            name: "shares",
            figure: "figure-6",
            title: "Children that neutralized each rule",
            caption: `The share of viable children that neutralized a rule (${sizes(shares.map(({ children }) => children))}), with its 95% Clopper-Pearson interval, by where their evidence came from.`,
            plots: [
              {
                kind: "rows",
                axis: { title: "Neutralized (%)", domain: [0, 100] },
                marks: shares.map(
                  ({ cause, slice, evidence, share, interval, neutralized, children }) => ({
                    label: [
                      cause,
                      ...Object.values(slice.group),
                      ...(once.length < shares.length ? [slice.scoring!] : []),
                    ],
                    series: EVIDENCE[evidence],
                    estimate: 100 * share,
                    interval: inPercent(interval),
                    note: `${neutralized}/${children}`,
                  }),
                ),
              },
            ],
          },
    ],
  };
}

export const neutralizedPresenter: Presenter<NeutralizedEntry> = {
  title: "Neutralized rules",
  view: neutralizedView,
  compares: () => "groups",
};
