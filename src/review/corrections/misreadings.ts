// The inputs that release 0.1.0 misread, as far as a rerun shows them. Any value may then differ.
import type { Results } from "../../analysis/results.js";
import type { WarningCode } from "../../model/problems.js";
import { FIRST_RELEASE } from "../first-release.js";
import type { Site } from "../result-site.js";
import type { KnownFault } from "./known-faults.js";

/** Each warning is given where a reader now mends what that release took at face value. */
const MENDED_WITH_WARNING: Partial<Record<WarningCode, string>> = {
  "seed-restored": "The seed's scores were read as GEPA had overwritten them.",
  "seed-overwritten": "The seed's scores were read as GEPA had overwritten them.",
  "origin-unknown": "Proposals were given the parent and the minibatch of another.",
  "cache-leak": "Training scores that GEPA's cache had leaked were read as validation scores.",
  "ids-retyped": "Ids that pandas or R had retyped were not joined.",
};

const OTHER_RULE_OF_VIABILITY = ["hgm", "mgm", "hyperagents"];

/** The misreading that explains another value at this site, if one does. */
export function misreadingAt(site: Site, stored: Results, rerun: Results): KnownFault | undefined {
  if (site.path === "status") return undefined;
  const reason = warnedReason(stored, rerun) ?? reasonInRuns(site, stored);
  return reason === undefined ? undefined : { release: FIRST_RELEASE, reason };
}

function warnedReason(stored: Results, rerun: Results): string | undefined {
  const newCodes = rerun.warnings.map(({ code }) => code).filter((code) => !warns(stored, code));
  const mended = newCodes.find((code) => code in MENDED_WITH_WARNING);
  if (mended) return MENDED_WITH_WARNING[mended as WarningCode];
  const hasGepaRun = rerun.runs.some(({ format }) => format === "gepa");
  if (hasGepaRun && warns(stored, "candidate-unmatched") && !warns(rerun, "candidate-unmatched")) {
    return "Candidates were not matched with the proposals that made them.";
  }
  return undefined;
}

function reasonInRuns({ runs }: Site, stored: Results): string | undefined {
  const isRecounted = runs.some(
    ({ run, format, viable }) =>
      OTHER_RULE_OF_VIABILITY.includes(format) &&
      stored.runs.some((before) => before.run === run && before.viable !== viable),
  );
  return isRecounted ? "Which children are viable was not judged as the system does." : undefined;
}

function warns({ warnings }: Results, code: string): boolean {
  return warnings.some((warning) => warning.code === code);
}
