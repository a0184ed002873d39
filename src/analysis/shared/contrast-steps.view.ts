// How the methods state one contrast, for hypotheses and paired children alike.
import type { CoreResults } from "../../engine/core-results.js";
import { sumBy } from "../../model/collections.js";
import { count } from "../../model/text.js";
import { namesText } from "../../report/paper/method-wording.js";
import type { Contrast } from "./contrast.js";
import type { Question } from "./contrast.view.js";
import { differenceUnitOf } from "./measure-name.view.js";
import { nonViableFate } from "./method-steps.view.js";

const SIDES = {
  greater: "one-sided, above 0",
  less: "one-sided, below 0",
  "two-sided": "two-sided",
  none: "not tested",
};

/** What only the plan says of a contrast. */
interface Planned {
  id: string;
  pairedBy?: string[];
  clusterBy?: string[];
  nonViable?: string;
}

interface RecordedPlan {
  hypotheses?: Planned[];
  analyses?: Planned[];
  nonViable?: string;
}

/** "one-sided, above 0; margin 5 points; 2 units dropped". */
export function contrastDetails(question: Question, groups: readonly Contrast[]): string {
  const dropped = sumBy(groups, (result) => result.dropped ?? 0);
  return [
    SIDES[question.alternative],
    question.margin !== undefined && `margin ${question.margin} ${differenceUnitOf(question)}`,
    dropped > 0 && `${count(dropped, "unit")} dropped`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** It continues "In H1, ". Results that a program made without a plan's file don't record this. */
export function pairingText(id: string, results: CoreResults): string | undefined {
  const {
    hypotheses = [],
    analyses = [],
    nonViable,
  }: RecordedPlan = results.provenance?.plan ?? {};
  const planned = [...hypotheses, ...analyses].find((request) => request.id === id);
  if (!planned?.pairedBy) return undefined;
  const clusters = planned.clusterBy
    ? `clustered by ${namesText(planned.clusterBy, results)}`
    : "each its own cluster";
  const fate = nonViableFate(planned.nonViable ?? nonViable);
  return `units were paired by ${namesText(planned.pairedBy, results)}, ${clusters}, and a child that did not work ${fate}`;
}
