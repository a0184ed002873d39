import type { CoreResults } from "../../engine/core-results.js";
import { inWords, type MethodSteps } from "../../report/paper/method-step.js";
import { namesText } from "../../report/paper/method-wording.js";
import { measureName } from "../shared/measure-name.view.js";
import { meanIntervalStep, nonViableFate, selectionStep } from "../shared/method-steps.view.js";
import type { CellsEntry } from "./compute.js";

export function cellsSteps(entry: CellsEntry, results: CoreResults): MethodSteps {
  const { options } = results;
  const { id, measures, pairedBy, clusterBy, nonViable } = entry;
  const units = pairedBy ? `units of ${namesText(pairedBy, results)}` : "revisions";
  const clusterKeys = clusterBy ?? (options.bootstrap === "none" ? ["parent", "target"] : []);
  const clusters =
    clusterKeys.length > 0 ? `, clustered by ${namesText(clusterKeys, results)}` : "";
  return [
    `Cell means of ${inWords(measures.map(measureName))} (${id}) are descriptive, and a child that did not work ${nonViableFate(nonViable)}`,
    selectionStep(entry, results),
    meanIntervalStep("Each mean's interval", units + clusters, options),
  ];
}
