import type { CoreResults } from "../../engine/core-results.js";
import { groupBy } from "../../model/collections.js";
import { describeLevels } from "../../model/text.js";
import type { MethodSteps } from "../../report/paper/method-step.js";
import { levelsText, namesText } from "../../report/paper/method-wording.js";
import { contrastDetails, pairingText } from "../shared/contrast-steps.view.js";
import { measureName } from "../shared/measure-name.view.js";
import { signFlipSteps } from "../shared/method-steps.view.js";
import type { HypothesisResult } from "./compute.js";

export function hypothesesSteps(
  hypotheses: readonly HypothesisResult[],
  results: CoreResults,
): MethodSteps {
  const byId = groupBy(hypotheses, ({ id }) => id);
  const byPairing = groupBy(byId.keys(), (id) => pairingText(id, results));
  const families = new Set(
    hypotheses.flatMap(({ family }) => (family ? namesText(family, results) : [])),
  );
  const isGrouped = hypotheses.length > byId.size;
  return [
    "Each hypothesis is a contrast, taken within paired units and averaged over them; a unit that lacked a term was dropped",
    ...[...byId.values()].map((groups) => statementOf(groups, results)),
    ...[...byPairing].map(
      ([pairing, ids]) => pairing && `In ${namesText(ids, results)}, ${pairing}`,
    ),
    ...signFlipSteps(
      hypotheses.some(({ p }) => p !== undefined),
      results.options,
    ),
    families.size > 0 && {
      text: `Holm's adjustment was made over ${[...families].join(", and separately over ")}${isGrouped ? ", within each group" : ""}`,
      cites: ["holm1979"],
    },
  ];
}

function statementOf(groups: readonly HypothesisResult[], results: CoreResults): string {
  const statement = groups[0]!;
  const { id, where, group } = statement;
  const among = where ? `, among attempts with ${levelsText(where, results)}` : "";
  const keys = Object.keys(group);
  const within = keys.length > 0 ? `, by ${namesText(keys, results)}` : "";
  const details = contrastDetails(statement, groups);
  return `${namesText([id], results)} is ${measureName(statement)} for ${contrastText(statement, (levels) => levelsText(levels, results))}${among}${within} (${details})`;
}

/** "(scope = whole) minus 2 × (scope = module)". */
export function contrastText({ contrast }: HypothesisResult, describe = describeLevels): string {
  const terms = contrast.map(({ weight, where }) => {
    const sign = weight < 0 ? "minus" : "plus";
    const multiplier = Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} × `;
    return `${sign} ${multiplier}(${describe(where)})`;
  });
  return terms.join(" ").replace(/^plus /, "");
}
