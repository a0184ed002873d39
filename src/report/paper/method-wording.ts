// What the methods call a plan's names, and which way round they state a difference of scores.
import type { CoreResults } from "../../engine/core-results.js";
import { describeLevels } from "../../model/text.js";
import { inWords } from "./method-step.js";
import { namerOf } from "./table-labels.js";

type Levels = Parameters<typeof describeLevels>[0];

/** "Model and Feedback", under the style's labels. */
export function namesText(names: readonly string[], results: CoreResults): string {
  return inWords(names.map(namerOf(results)));
}

/** "Feedback = Trace", under the style's labels. */
export function levelsText(where: Levels, results: CoreResults): string {
  const name = namerOf(results);
  return Object.entries(where)
    .map(([key, levels]) => describeLevels({ [name(key)]: [levels].flat().map(String).map(name) }))
    .join(", ");
}

export function hasLowerBetter({ runs }: CoreResults): boolean {
  return runs.some(({ rules }) => rules?.lowerIsBetter || rules?.minimize);
}

/** The difference that is positive when `later` is the better, as every analysis takes it. */
export function improvementText(later: string, earlier: string, results: CoreResults): string {
  if (!hasLowerBetter(results)) return `${later} minus ${earlier}`;
  return results.runs.every(({ rules }) => rules?.lowerIsBetter)
    ? `${earlier} minus ${later}`
    : `${later} minus ${earlier} (or the reverse, where lower is better)`;
}
