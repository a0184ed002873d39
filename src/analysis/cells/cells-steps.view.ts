import type { CoreResults } from "../../engine/core-results.js";
import { inWords, type MethodSteps } from "../../report/paper/method-step.js";
import { measureName } from "../shared/measure-name.view.js";
import { meanIntervalStep, nonViableFate, selectionStep } from "../shared/method-steps.view.js";
import type { CellsEntry } from "./compute.js";

export function cellsSteps(entry: CellsEntry, { options }: CoreResults): MethodSteps {
  const { id, measures, pairedBy, clusterBy, nonViable } = entry;
  const units = pairedBy ? `units of ${inWords(pairedBy)}` : "revisions";
  const clusterKeys = clusterBy ?? (options.bootstrap === "none" ? ["parent", "target"] : []);
  const clusters = clusterKeys.length > 0 ? `, clustered by ${inWords(clusterKeys)}` : "";
  return [
    `Cell means of ${inWords(measures.map(measureName))} (${id}) are descriptive, and a child that did not work ${nonViableFate(nonViable)}`,
    selectionStep(entry),
    meanIntervalStep("Each mean's interval", units + clusters, options),
  ];
}
