import { presentationOf } from "../analysis/presentation.view.js";
import type { Results } from "../analysis/results.js";
import { checkStyleAndTables } from "../report/paper/report-names.js";
import { loadPlan } from "./plans.js";
import { loadResults } from "./reports.js";

export interface FigureChoices {
  /** A plan whose style, figures and tables replace those that were stored. */
  plan?: string;
  /** The child that Figure 1 draws, and its run if several have that child. */
  revision?: string;
  run?: string;
}

/** Stored results, set to be drawn in another way. No number changes. */
export async function resultsToRedraw(
  path: string,
  { plan, revision, run }: FigureChoices,
): Promise<Results> {
  const results = await loadResults(path);
  if (plan !== undefined) {
    const { style, figures, tables } = await loadPlan(plan);
    results.style = style;
    results.figures = figures;
    results.tables = tables;
    checkStyleAndTables(presentationOf(results));
  }
  if (revision !== undefined || run !== undefined) {
    const figures = results.figures ?? [];
    const figure1 = figures.find(({ id }) => id === "figure-1");
    const others = figures.filter((figure) => figure !== figure1);
    results.figures = [{ ...figure1, id: "figure-1", revision, run }, ...others];
  }
  return results;
}
