// For each quantity, what was found and what that does not establish.
import type { Directedness, DirectednessResult } from "../directedness/compute.js";
import type { NetChange, NetChangeEstimate } from "../net-change/compute.js";
import type { Spread } from "../spread/compute.js";
import { count } from "../../model/text.js";
import { fixed, points, pStatement, ratio } from "../../report/number-text.js";

const NOT_RANDOM = "Targets were not drawn at random, so this is a description and not a test";

const unanswered = (reason: string): string => `The data can't answer this. ${reason}`;

export function directednessAnswer(result: Directedness, alpha: number): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  const { eligible, repaired, targets, expected, p, oddsRatioInterval, informative, screening } =
    result;
  if (informative === 0) {
    return unanswered(
      `In ${count(eligible, "eligible revision")}, ` +
        (screening
          ? "the screen allowed only one result for each child, so nothing can be learnt from it."
          : "every child repaired all of its parent's failures or none, so it made no difference which was the target."),
    );
  }
  const found =
    `In ${count(eligible, "eligible revision")}, ${repaired} of ${count(targets, "target")} ` +
    `${repaired === 1 ? "was" : "were"} repaired, where ${screening ? "a blind editor under the same screen" : "chance"} would repair ${fixed(expected, 1)} ` +
    `(one-sided ${pStatement(p)}; 95% interval for the odds ratio ` +
    `${ratio(oddsRatioInterval[0])} to ${ratio(oddsRatioInterval[1])}).` +
    (screening
      ? ` The test is ${screening.exact ? "exact" : "only approximate"} for this log.`
      : "");
  if (result.interpretation === "descriptive") {
    return `${found} ${NOT_RANDOM}: it can't tell an effect of feedback from easier or harder targets.`;
  }
  if (!result.significant) {
    const lower = oddsRatioInterval[1] !== null && oddsRatioInterval[1] < 1;
    return (
      `${found} That is no evidence, at the ${alpha} level, that targets are repaired more often ` +
      "than other failures. " +
      (lower
        ? "The whole interval lies below 1, so they were repaired less often, which doesn't say why."
        : `It does not show that feedback does nothing: ${whatRemains(result)}.`)
    );
  }
  if (screening && !screening.exact) {
    return `${found} So this is only suggestive of directedness. Evaluating the rejected children in full would settle it.`;
  }
  const straddles = oddsRatioInterval[0] <= 1 ? ", though the two-sided interval includes 1" : "";
  const anytime = ` (${pStatement(result.anytimeP, "anytime p")})`;
  const looks =
    result.anytimeValid && result.anytimeP <= alpha
      ? `That holds even if the data was looked at as it grew${anytime}`
      : `That holds only if the stopping point was fixed in advance${result.anytimeValid ? anytime : ""}`;
  return (
    `${found} At the ${alpha} level, targets were repaired more often than other ` +
    `failures${straddles}. ${looks}. It does not establish that the ` +
    "editor found the cause of the failure."
  );
}

function whatRemains({ upperBound, detectable }: DirectednessResult): string {
  const bound =
    upperBound?.oddsRatio == null
      ? "no effect is too large for this data"
      : `effects up to an odds ratio of ${ratio(upperBound.oddsRatio)} ` +
        `(${points(upperBound.points)} points) are not ruled out`;
  const power = detectable
    ? `the smallest that it would find 80% of the time is ${ratio(detectable.oddsRatio)} ` +
      `(${points(detectable.points)} points)`
    : "with so little data no outcome could have been significant";
  return `${bound}, and ${power}`;
}

export function spreadAnswer(result: Spread, alpha: number): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  const found =
    `In ${count(result.eligible, "revision")}, the repair rate in the rest of the target's ` +
    `category differed from that in other categories by ${points(100 * result.difference)} ` +
    `points, where chance would give ${points(100 * result.nullMean)} ` +
    `(one-sided ${pStatement(result.p)}).`;
  if (result.interpretation === "descriptive") return `${found} ${NOT_RANDOM}.`;
  return result.significant
    ? `${found} At the ${alpha} level, repair spread to the target's category. That does not ` +
        "establish that it generalizes to other tasks."
    : `${found} That is no evidence of spread at the ${alpha} level. It does not show that there ` +
        "is none, and says nothing of other tasks.";
}

export function netChangeAnswer(result: NetChange): string {
  if (result.reason !== undefined) return unanswered(result.reason);
  const seen = (shown?: boolean): string =>
    shown === undefined
      ? "which the editor may have seen"
      : shown
        ? "which the editor saw"
        : "of which no task was shown";
  const found = result.bySplit?.map(
    (own) => `On the split "${own.split}", ${seen(own.shown)}, ${change(own)}`,
  ) ?? [change(result)];
  const selection = result.bySplit ? " The logs don't say which splits selection saw." : "";
  return (
    `${found.join(" ")}${selection} This does not establish a long-run gain under selection, ` +
    "or that feedback caused the change."
  );
}

function change(estimate: NetChangeEstimate): string {
  const { revisions, repaired, broken, meanPoints, interval, above, below } = estimate;
  const spread = interval
    ? `95% interval ${points(interval[0])} to ${points(interval[1])}`
    : "too few for an interval";
  return (
    `${count(revisions, "viable child", "viable children")} repaired ${count(repaired, "task")} ` +
    `and broke ${broken}, a mean change of ${points(meanPoints)} points (${spread}); ${above} ` +
    `scored above the parent and ${below} below.`
  );
}
