import type { CoreResults } from "../../engine/core-results.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { levelsText } from "../../report/paper/method-wording.js";
import { contrastDetails, pairingText } from "../shared/contrast-steps.view.js";
import { measureName } from "../shared/measure-name.view.js";
import { holmStep, selectionStep, signFlipSteps } from "../shared/method-steps.view.js";
import type { PairedEntry } from "./compute.js";

export function pairedSteps(entry: PairedEntry, results: CoreResults): MethodSteps {
  const { id, factor, levels } = entry;
  const contrasts = entry.groups.map(({ result }) => result);
  const [first, second] = levels.map((level) => levelsText({ [factor]: level }, results));
  const pairing = pairingText(id, results);
  return [
    `Paired children were compared on ${measureName(entry)}, as ${second} minus ${first} (${contrastDetails(entry, contrasts)})`,
    selectionStep(entry, results),
    pairing && `Its ${pairing}`,
    ...signFlipSteps(
      contrasts.some(({ p }) => p !== undefined),
      results.options,
    ),
    holmStep(contrasts, "its groups and scorings"),
  ];
}
