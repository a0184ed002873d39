import { basename } from "node:path";
import type { Results } from "../analysis/results.js";
import { InputError } from "../model/problems.js";
import { readTextFile } from "../node/text-file.js";
import type { AuditCheck } from "../review/audit-check.js";
import { claimsAuditCheck } from "../review/bundle/claims-check.js";
import type { VerifiedLock } from "../review/verify-lock.js";
import { macrosFor } from "./check-claims.js";

/** Checks a study's claims against the audit's own rerun, which is absent if the plan doesn't run. */
export async function auditClaims(
  file: string,
  rerun: Results | undefined,
  lock: VerifiedLock | undefined,
): Promise<AuditCheck> {
  const { parseClaims } = await import("../review/claims/claims-file.js");
  const { verdictsOn } = await import("../review/claims/check.js");
  try {
    const { claims, locate } = parseClaims(await readTextFile(file, "yaml"), file);
    const macros = rerun && (await macrosFor(claims, rerun));
    const check = verdictsOn(claims, locate, rerun ?? "The plan doesn't run.", lock, macros);
    return claimsAuditCheck(basename(file), check);
  } catch (error) {
    if (error instanceof InputError) return claimsAuditCheck(basename(file), error);
    throw error;
  }
}
