import type { Results } from "../../analysis/results.js";
import { heading, paragraph, type Block } from "../document.js";

/** R that gets Table 7's pooled p from `counts.csv`. */
export const R_CHECK = `d <- read.csv("counts.csv")
cells <- with(d, rbind(targets_repaired, others_repaired,
                       targets - targets_repaired, others - others_repaired))
mantelhaen.test(array(cells, c(2, 2, nrow(d))), exact = TRUE, alternative = "greater")$p.value`;

/** By the draw or the kind of analysis that calls for it. */
const FURTHER: Record<string, string> = {
  screened:
    "Under screening, repairs and breaks among the tasks shown are hypergeometric under the null, and the test " +
    "conditions on there being more repairs than breaks. Tasks shown take their minibatch scores. This test is the tool's own.",
  modes:
    "A failure mode's rate is its tasks over the tasks submitted. An attempt succeeds if its child works and has a lower " +
    "rate than its parent. The p permutes the goal within strata, exactly. The stratified test is inferred from the paper's table.",
  streams:
    "A run's score is its mean over its group's whole task list. The SD, the gap and variance amplification follow Ye, Li, " +
    "Pruksachatkun, Zhang and Wu (2026, arXiv 2608.18066). pass@k and pass^k use the unbiased estimators. The tests and intervals are this tool's own.",
  memory:
    "The workflow measures are named after Wang, Mao, Fried and Neubig (arXiv 2409.07429), who define them only in prose. The rules used are given with each table.",
  selection:
    "In the simulation of selection alone, a working child's true score is its parent's plus a normal gain, and its observed " +
    "score adds normal noise and is rounded to whole tasks. Parents are chosen by observed scores. This model is the tool's own.",
};

export function methodsBlocks(results: Results): Block[] {
  const { options } = results;
  const bootstrap = options.bootstrap === "bca" ? "BCa" : "percentile";
  return [
    heading("Methods"),
    ...(results.runs.length > 0
      ? [
          paragraph(
            "A revision is eligible if its child was evaluated on its target and on at least one other " +
              "failure that could have been drawn. If the editor ignored the target, that target is as " +
              "likely to be among the child's repairs as any of those failures, which gives an exact " +
              "null for the number of targets repaired. Spread holds each child's outcomes fixed and " +
              "redraws its target. Net change compares a child with its parent on the tasks that both ran.",
          ),
          paragraph(
            'The three quantities, and the numbering of tables and figures, follow Rong He, "Does ' +
              'Failure Feedback Direct Agent Self-Modification?" (arXiv 2610.14662). The test of spread ' +
              "is inferred from that paper's tables. The exact interval, the anytime-valid tests and " +
              "the power figures are this tool's own.",
          ),
        ]
      : []),
    ...(results.hypotheses || results.analyses.some(({ kind }) => kind === "paired")
      ? [
          paragraph(
            "A contrast averages, within each paired unit, the revisions that match each term, and " +
              "takes the weighted sum of the terms. A unit that lacks a term is dropped. The p flips " +
              "the signs of whole clusters, which is exact if their sums are independent and " +
              "symmetric under the null. These rules are inferred from the paper's tables.",
          ),
        ]
      : []),
    ...[
      ...new Set([
        ...results.runs.map(({ draw }) => draw),
        ...results.analyses.map(({ kind }) => kind),
      ]),
    ].flatMap((key) => (FURTHER[key] ? paragraph(FURTHER[key]) : [])),
    paragraph(
      `Tests are at the ${options.alpha} level, and adjusted only within a stated family. ` +
        `Intervals are 95%. Bootstrap intervals (${bootstrap}) treat their units as independent` +
        (results.runs.length > 0 ? ", though children share parents." : "."),
    ),
    ...(rApplies(results)
      ? [
          paragraph("In R, this gives the p for all rows of counts.csv together:"),
          { type: "code", language: "r", text: R_CHECK } as const,
        ]
      : []),
  ];
}

/** R's test takes two or more tables of whole numbers, and knows nothing of a target's weight. */
function rApplies({ analyses }: Results): boolean {
  const entry = analyses.find((analysis) => analysis.kind === "directedness");
  if (entry?.pooled.p === undefined || entry.pooled.eligible < 2) return false;
  return entry.attempts.every(
    ({ counts }) =>
      !counts ||
      (counts.targetWeight === 1 &&
        counts.passes === undefined &&
        [counts.others, counts.othersRepaired].every(Number.isInteger)),
  );
}
