// counts.csv holds the 2×2 tables behind the first analysis of directedness.
import type { CoreResults } from "../../engine/core-results.js";
import type { RunSummary } from "../../engine/inventory.js";
import { countsCsv } from "../../io/write-counts.js";
import type { RevisionCounts } from "../../model/counts.js";
import type { Draw } from "../../model/run.js";
import { paragraph, type Block } from "../../report/document.js";
import { entriesOf } from "../../report/view.js";
import type { Flaw } from "../shared/flaws.js";
import type { Directedness, DirectednessEntry } from "./compute.js";
import type { ResultsWithDirectedness } from "./directedness-headlines.view.js";

/** R that gets Table 7's pooled p from `counts.csv`. */
export const R_CHECK = `d <- read.csv("counts.csv")
cells <- with(d, rbind(targets_repaired, others_repaired,
                       targets - targets_repaired, others - others_repaired))
mantelhaen.test(array(cells, c(2, 2, nrow(d))), exact = TRUE, alternative = "greater")$p.value`;

/** Every report of runs with tasks has the file. It has no rows if the plan doesn't ask for directedness. */
export function countsFiles(results: ResultsWithDirectedness): Record<string, string> {
  return results.runs.some(({ oneScore }) => !oneScore) ? { "counts.csv": countsOf(results) } : {};
}

export function countsOf(results: ResultsWithDirectedness): string {
  const runsByName = new Map(
    results.runs.map(({ run, simulated, reevaluated, note, directedness, ...summary }) => [
      run,
      {
        name: run,
        draw: drawOfCounts(summary),
        simulated,
        reevaluated,
        note,
        screening: directedness.screening?.facts,
        flaw: storedFlawOf(directedness, results.pooled.directedness),
      },
    ]),
  );
  const [entry] = entriesOf<DirectednessEntry>(results, "directedness");
  const rows = (entry?.attempts ?? []).flatMap(({ run, step, child, counts }) =>
    counts ? { run: runsByName.get(run)!, step, child, counts } : [],
  );
  return countsCsv(rows);
}

function drawOfCounts({
  draw,
  drawAssumed,
  probed,
}: Pick<RunSummary, "draw" | "drawAssumed" | "probed">): Draw | undefined {
  if (probed) return "random";
  return drawAssumed ? undefined : draw;
}

/** Counts can't show these faults, and must not give a verdict that their source would refuse. */
function storedFlawOf(run: Directedness, pooled: Directedness): Flaw | undefined {
  const isEvidentInCounts = (flaw: Flaw | undefined): boolean =>
    flaw === "not-random" || flaw === "nearly-all-repaired";
  const flaw = [run.flaw, pooled.flaw].find((found) => found && !isEvidentInCounts(found));
  return flaw ?? ((run.sharedDraws ?? pooled.sharedDraws) ? "shared-draws" : undefined);
}

/** The code is offered only where it gives the same p. R's test needs two tables or more. */
export function crossCheckInR(results: CoreResults): Block[] {
  const [entry] = entriesOf<DirectednessEntry>(results, "directedness");
  if (entry?.pooled.p === undefined || entry.pooled.eligible < 2) return [];
  if (entry.pooled.sharedDraws) return [];
  if (entry.attempts.some(({ counts }) => counts && !suitsR(counts))) return [];
  return [
    paragraph("In R, this gives the p for all rows of counts.csv together:"),
    { type: "code", language: "r", text: R_CHECK },
  ];
}

/** R's test takes whole numbers, and knows nothing of a target's weight or of screening. */
function suitsR({ targetWeight, passes, others, othersRepaired }: RevisionCounts): boolean {
  return (
    targetWeight === 1 &&
    passes === undefined &&
    Number.isInteger(others) &&
    Number.isInteger(othersRepaired)
  );
}
