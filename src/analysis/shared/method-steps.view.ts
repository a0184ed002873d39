// Sentences that the methods of several kinds of analysis share.
import type { CoreResults, Grouped, Requested } from "../../engine/core-results.js";
import type { Analysed } from "../../engine/quantity.js";
import type { StatisticalOptions } from "../../model/options.js";
import type { MethodStep, MethodSteps } from "../../report/paper/method-step.js";
import { levelsText, namesText } from "../../report/paper/method-wording.js";

/** The results of the pool, of each run and of each group, but for those that give only a reason. */
export function estimatesIn<Result extends { reason?: string }>(
  entry: Analysed<Result> & { groups?: Grouped<Result>[] },
): Exclude<Result, { reason: string }>[] {
  const parts = [...entry.runs, ...(entry.groups ?? [])].map(({ result }) => result);
  return [entry.pooled, ...parts].filter(
    (result): result is Exclude<Result, { reason: string }> => result.reason === undefined,
  );
}

/** Which attempts an analysis took, and how it divided them, unless it took all together. */
export function selectionStep(
  {
    id,
    where,
    groups = [],
    split,
  }: Requested & {
    groups?: Pick<Grouped<unknown>, "group" | "scoring">[];
    split?: string;
  },
  results: CoreResults,
): string | undefined {
  const keys = Object.keys(groups[0]?.group ?? {});
  const scorings = [...new Set(groups.flatMap(({ scoring }) => scoring ?? []))];
  const details = [
    where && `on the attempts with ${levelsText(where, results)}`,
    split !== undefined && `on the split ${namesText([split], results)}`,
    keys.length > 0 && `by ${namesText(keys, results)}`,
    scorings.length > 0 &&
      `under the scoring${scorings.length > 1 ? "s" : ""} ${namesText(scorings, results)}`,
  ].filter(Boolean);
  return details.length > 0 ? `The analysis (${id}) was made ${details.join(", ")}` : undefined;
}

export function holmStep(
  results: readonly { pAdjusted?: number }[],
  family: string,
): MethodStep | undefined {
  if (results.every(({ pAdjusted }) => pAdjusted === undefined)) return undefined;
  return { text: `Verdicts follow Holm's adjustment over ${family}`, cites: ["holm1979"] };
}

/** The interval for a mean. `subject` starts the sentence. */
export function meanIntervalStep(
  subject: string,
  units: string,
  { bootstrap }: StatisticalOptions,
): MethodStep {
  if (bootstrap !== "none") return { text: `${subject} resamples ${units}`, draws: "bootstrap" };
  return {
    text: `${subject} is Student's over ${units}, lengthened on the skewed side`,
    cites: ["johnson1978"],
  };
}

/** How any contrast is tested. */
export function signFlipSteps(isTested: boolean, { bootstrap }: StatisticalOptions): MethodSteps {
  return [
    isTested && {
      text: "The test flips the signs of whole clusters, and a verdict also allows for skew that few clusters could hide",
      draws: "randomization",
    },
    bootstrap === "none"
      ? {
          text: "The interval inverts the sign-flip test",
          cites: ["hartigan1969"],
          draws: "randomization",
        }
      : { text: "The interval resamples whole clusters", draws: "bootstrap" },
  ];
}

export function nonViableFate(nonViable: unknown): string {
  return nonViable === "drop" ? "was left out" : "counted as its parent unchanged";
}

export function marginStep(margins: { margin?: number; scoreMargin?: number }): string | undefined {
  const sizes = [
    margins.margin !== undefined && `${margins.margin} points`,
    margins.scoreMargin !== undefined && `${margins.scoreMargin} in graded scores`,
  ].filter(Boolean);
  if (sizes.length === 0) return undefined;
  return `A margin of ${sizes.join(", or ")} was compared with the one-sided 95% limit`;
}
