// Findings that are one page, and no analysis of a plan.
import type { Power } from "../analysis/power/study-size.js";
import { powerDocument } from "../analysis/power/view.js";
import type { Document } from "../report/document.js";
import type { Audit } from "../review/audit.js";
import { auditDocument } from "../review/audit.view.js";
import type { ClaimsCheck } from "../review/claims/check.js";
import { claimsDocument } from "../review/claims/claims.view.js";
import type { ManuscriptCheck } from "../review/manuscript/manuscript-check.js";
import { manuscriptDocument } from "../review/manuscript/manuscript.view.js";

export type Findings = Audit | ClaimsCheck | ManuscriptCheck | Power;

/** The findings' page, and the name of the JSON file that goes with it. */
export function findingsPage(findings: Findings): { document: Document; name: string } {
  if ("checks" in findings) return { document: auditDocument(findings), name: "audit" };
  if ("numbers" in findings) return { document: claimsDocument(findings), name: "check" };
  if ("manuscript" in findings) return { document: manuscriptDocument(findings), name: "check" };
  return { document: powerDocument(findings), name: "power" };
}
