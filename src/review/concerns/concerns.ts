// What is no departure from the lock, but bears on the conclusions.
import { labelOf } from "../../analysis/hypotheses/losses.view.js";
import type { AnalysisEntry, Results } from "../../analysis/results.js";
import type { Verdict } from "../../analysis/shared/verdict.js";
import { changesMeaning, type Warning } from "../../model/problems.js";
import type { Status } from "../../model/provenance.js";
import { listOf } from "../../model/text.js";
import { VERSION } from "../../model/version.js";
import type { Concern } from "../audit-check.js";
import { isKnownRelease, isRelease } from "../first-release.js";
import { hiddenColumnConcerns } from "./hidden-columns.view.js";
import { lossConcerns } from "./loss-concerns.view.js";
import { relabellingConcerns } from "./relabellings.js";

/** These warnings are no concerns: the headline tells of simulated data, and the rest are discrepancies. */
const TOLD_ELSEWHERE = ["lock-differs", "lock-broken", "simulated-data", "assignment-differs"];
const DESIGN_CHECKS = ["missing-cell", "unbalanced-units", "target-passed", "held-out-shown"];
/** A concern that lists the lost units stands for these too. */
const LOSS_WARNINGS = ["missing-cell", "unbalanced-units", "unmeasured"];

export function concernsOf(
  rerun: Results,
  stored: Results | undefined,
  statuses: readonly { id: string; status: Status }[],
): Concern[] {
  // A draw that was registered is checked, and so is no longer assumed.
  const hasSheet = rerun.analyses.some(({ kind }) => kind === "assignment");
  const settled = hasSheet ? [...TOLD_ELSEWHERE, "draw-assumed"] : TOLD_ELSEWHERE;
  const serious = rerun.warnings.filter(
    (warning) => changesMeaning(warning) && !settled.includes(warning.code),
  );
  const losses = lossConcerns(rerun);
  const covered = losses.flatMap(({ code }) => (code === "units-lost" ? LOSS_WARNINGS : code));
  const failsDesign = serious.some(
    ({ code }) => LOSS_WARNINGS.includes(code) && DESIGN_CHECKS.includes(code),
  );
  return [
    ...losses.map((loss) =>
      loss.code === "units-lost" && failsDesign ? asFailedCheck(loss) : loss,
    ),
    ...serious.filter(({ code }) => !covered.includes(code)).map(warningConcern),
    ...withheldVerdicts(rerun),
    ...relabellingConcerns(stored ? [rerun, stored] : [rerun], rerun),
    ...hiddenColumnConcerns([...(rerun.tables ?? []), ...(stored?.tables ?? [])], rerun),
    ...(stored ? releaseConcerns(stored) : []),
    ...statusConcerns(rerun, statuses),
  ];
}

/** The version is the results' own word, and it decides whether the report's files are compared. */
function releaseConcerns({ tool: { version } }: Results): Concern[] {
  if (isRelease(version, VERSION)) return [];
  const release = isKnownRelease(version) ? version : `${version}, which this one doesn't know`;
  const message =
    `The stored results name the release ${release}. No text, table or figure made from them was ` +
    "verified. Audit with that release, or read a report that you make from the plan yourself.";
  return [{ code: "other-release", message }];
}

function asFailedCheck(concern: Concern): Concern {
  return { ...concern, message: `A design check failed. ${concern.message}` };
}

function warningConcern({ code, message }: Warning): Concern {
  return DESIGN_CHECKS.includes(code) ? asFailedCheck({ code, message }) : { code, message };
}

/** A paper may quote a p that the tool doesn't stand behind. */
function withheldVerdicts({ hypotheses = [], analyses }: Results): Concern[] {
  const answers = [
    ...hypotheses.map((result) => ({ id: labelOf(result), verdict: result.verdict })),
    ...analyses.flatMap((entry) =>
      mainResultsOf(entry).map(({ verdict }) => ({ id: entry.id, verdict })),
    ),
  ];
  const details = answers.flatMap(({ id, verdict }) =>
    verdict?.answer === "cant-tell" ? `${id}: ${verdict.because}` : [],
  );
  if (details.length === 0) return [];
  const message = "Some results have no verdict, so their p-values are no tests.";
  return [{ code: "no-verdict", message, details: [...new Set(details)] }];
}

function mainResultsOf(entry: AnalysisEntry): { verdict?: Verdict }[] {
  switch (entry.kind) {
    case "directedness":
    case "spread":
    case "net-change":
      return entry.groups?.map(({ result }) => result) ?? [entry.pooled];
    case "gain":
      return entry.runs.map(({ result }) => result);
    default:
      return [];
  }
}

function statusConcerns(
  { analyses }: Results,
  statuses: readonly { id: string; status: Status }[],
): Concern[] {
  const idsWith = (wanted: Status): string[] =>
    statuses.filter(({ status }) => status === wanted).map(({ id }) => id);
  const exploratory = idsWith("exploratory");
  const pooled = analyses
    .filter(({ id, pooledStatus }) => pooledStatus !== undefined && !exploratory.includes(id))
    .map(({ id }) => id);
  const kinds: [code: string, ids: string[], message: string][] = [
    ["exploratory", exploratory, "These results are not as registered, and so are exploratory"],
    [
      "amended",
      idsWith("amended"),
      "These results rest on an amendment, which may have followed the data",
    ],
    [
      "pooled-exploratory",
      pooled,
      "These were registered within groups, so their results for all groups together are exploratory",
    ],
  ];
  return kinds
    .filter(([, ids]) => ids.length > 0)
    .map(([code, ids, message]) => ({ code, message: `${message}: ${listOf(ids, Infinity)}.` }));
}
