// The values that an earlier release got wrong. An audit lists them, and takes none for a discrepancy.
// Each entry is as narrow as it can be, since a value that it covers could have been edited unseen.
import { isObject } from "../../io/json.js";
import { sumBy } from "../../model/collections.js";
import { FIRST_RELEASE } from "../first-release.js";
import { isAt, type Site } from "../result-site.js";
import type { RunTraits } from "./run-traits.js";

export interface KnownFault {
  /** The release that was wrong. */
  release: string;
  /** By kind of analysis. Each path covers all that lies inside it. Without them, `applies` decides. */
  paths?: Record<string, readonly string[]>;
  /** Whether the rerun or its data shows the fault's cause here. Without it, the fault was everywhere. */
  applies?: (site: Site, traits: RunTraits) => boolean;
  /** Whether it applies only once the stored value has been computed again as that release did. */
  verified?: boolean;
  reason: string;
}

/** A run whose draw is stated not to be random was called descriptive already, though not for its anytime p. */
function isNoTest({ path, owners, runs }: Site): boolean {
  const isDescriptive = owners.some(({ interpretation }) => interpretation === "descriptive");
  return (
    isDescriptive && (path === "anytimeValid" || runs.some(({ draw }) => draw !== "not-random"))
  );
}

/** An attempt's record, and a result of sensitivity, don't say so themselves. */
function sharesDraws({ kind, path, owners, runs, pooled }: Site): boolean {
  const results: unknown[] = [...owners];
  if (path.startsWith("attempts.")) results.push(...runs.map((run) => run.directedness));
  if (kind === "sensitivity") results.push(pooled.directedness);
  return results.some((result) => isObject(result) && result.sharedDraws !== undefined);
}

/** Both releases give no value, and differ only in the words for why. */
function isReworded({ path, value }: Site): boolean {
  return typeof value === "string" && /(^|\.)(reason|unavailable|absent\.\w+)$/.test(path);
}

function inRunThat(
  trait: Exclude<keyof RunTraits, "notZeroOrOne">,
): NonNullable<KnownFault["applies"]> {
  return ({ runs }, traits) => runs.some(({ run }) => traits[trait].has(run));
}

function isOfTargets({ kind, path }: Site): boolean {
  return ["directedness", "spread", "sensitivity"].includes(kind) && path !== "status";
}

/** Such a run has other eligible revisions, so every value of the tests of targets may differ. */
function evaluatedEveryChild(site: Site, traits: RunTraits): boolean {
  const { kind, path, runs } = site;
  const isDraw = ["runs", "pooled"].includes(kind) && path === "draw";
  const hasCause = runs.some(
    ({ run, directedness }) =>
      traits.lacksStatedScreen.has(run) || directedness.screening?.allEvaluated,
  );
  return (isOfTargets(site) || isDraw) && hasCause;
}

function comparedSeparateTasks(site: Site, traits: RunTraits): boolean {
  return isOfTargets(site) && inRunThat("deniesSameTasks")(site, traits);
}

function isOldCountOfGraded({ runs, stored }: Site, { notZeroOrOne }: RunTraits): boolean {
  return stored === sumBy(runs, ({ run }) => notZeroOrOne.get(run) ?? 0);
}

const SENSITIVITY = "result.specifications.pooled";

/** What the exact test gives beside its p. */
const EXACT_TEST = [
  "informative",
  "significant",
  "conditionalOddsRatio",
  "oddsRatioInterval",
  "eValue",
  "anytimeP",
  "anytimeValid",
  "confidenceSequence",
  "upperBound",
  "detectable",
  "absent",
];

const SELECTION_RESULT = [
  "parameters",
  "sigmaPoints",
  "tauPoints",
  "best",
  "real",
  "simulated",
  "sweep",
  "byNoise",
  "reason",
];

/** It can move any value, so an audit grades the data as the release did, to see which it moved. */
export const THRESHOLD_FAULT: KnownFault = {
  release: FIRST_RELEASE,
  reason:
    "The threshold was misapplied: a score that missed it only by rounding error failed, or a " +
    "pass/fail scoring was held to a threshold for another scale.",
};

export const SHARED_DRAWS_FAULT: KnownFault = {
  release: FIRST_RELEASE,
  paths: {
    directedness: ["p", ...EXACT_TEST, "attempts.eValue"],
    spread: ["p", "significant", "nullBand", "monteCarloError", "enumerated"],
    sensitivity: [`${SENSITIVITY}.p`, `${SENSITIVITY}.significant`],
  },
  applies: sharesDraws,
  reason: "Revisions that share a draw of targets were tested as if they were independent.",
};

export const HELD_OUT_FAULT: KnownFault = {
  release: FIRST_RELEASE,
  paths: {
    growth: ["workingTasks", "scoreChanges", "standings", "lineage.score"],
    selection: SELECTION_RESULT,
  },
  applies: inRunThat("hasHeldOutTasks"),
  reason: "Held-out tasks were mixed into the scores that the loop was taken to select on.",
};

/** The first that applies gives the reason. */
const FAULTS: readonly KnownFault[] = [
  {
    release: FIRST_RELEASE,
    applies: evaluatedEveryChild,
    reason: "Every child was evaluated, and the run was not analysed as such.",
  },
  {
    release: FIRST_RELEASE,
    applies: comparedSeparateTasks,
    reason:
      "The tasks shown were taken for those evaluated, and the log shows that they are others.",
  },
  SHARED_DRAWS_FAULT,
  {
    release: FIRST_RELEASE,
    paths: {
      directedness: ["upperBound.points", "detectable.points"],
      sensitivity: [`${SENSITIVITY}.points`, `${SENSITIVITY}.interval`],
    },
    reason:
      "An odds ratio in points is the targets' repair rate minus the other failures'. It was given " +
      "as the rise in the targets' rate alone, which is smaller.",
  },
  {
    release: FIRST_RELEASE,
    paths: {
      directedness: ["interpretation", "anytimeValid"],
      spread: ["interpretation"],
      sensitivity: ["result.interpretation"],
    },
    applies: isNoTest,
    reason: "The test doesn't hold its level for this design, and was called a test all the same.",
  },
  {
    release: FIRST_RELEASE,
    paths: { directedness: ["screening.exact", "screening.doubts", "screening.facts.sameTasks"] },
    reason: "What casts doubt on the test of a screened run was read from the log less exactly.",
  },
  {
    release: FIRST_RELEASE,
    paths: { loops: ["comparisons.verdict"] },
    applies: ({ owners }) => owners.at(-1)!.pAdjusted !== undefined,
    reason: "Several methods were compared with no adjustment for their number.",
  },
  {
    release: FIRST_RELEASE,
    paths: { paired: ["significant"] },
    applies: ({ owners, stored }) => stored === true && owners.at(-1)!.pAdjusted !== undefined,
    reason: "Several groups of pairs were tested with no adjustment for their number.",
  },
  {
    release: FIRST_RELEASE,
    paths: { growth: ["scoreChanges.noise"], selection: SELECTION_RESULT },
    applies: inRunThat("hasMinibatches"),
    reason: "Minibatch scores, which show the noise and any screen, were not used.",
  },
  {
    release: FIRST_RELEASE,
    paths: { selection: SELECTION_RESULT },
    applies: inRunThat("isGraded"),
    reason: "Graded scores were cut at a threshold before the run was simulated.",
  },
  HELD_OUT_FAULT,
  {
    ...THRESHOLD_FAULT,
    // These take the scores as graded once they are made to fail.
    paths: {
      sensitivity: ["result.choices", "result.specifications.departures"],
      selection: SELECTION_RESULT,
    },
    applies: inRunThat("hasRoundedPasses"),
  },
  {
    release: FIRST_RELEASE,
    paths: { runs: ["contents.graded"] },
    applies: isOldCountOfGraded,
    verified: true,
    reason: "Scores were counted as graded unless they were 0 or 1, whatever full marks were.",
  },
  {
    release: FIRST_RELEASE,
    applies: isReworded,
    reason: "The reason for a missing value was another, or less exact.",
  },
];

/** The fault of a release that explains another value at this site, if one does. */
export function faultAt(site: Site, release: string, traits: RunTraits): KnownFault | undefined {
  return FAULTS.find(
    ({ release: faulty, paths, applies = () => true }) =>
      faulty === release && (!paths || isAt(site, paths[site.kind] ?? [])) && applies(site, traits),
  );
}
