// Findings that are one page, and no analysis of a plan.
import type { Power } from "../analysis/power/compute.js";
import type { ClaimsCheck } from "../review/claims/check.js";
import type { Audit } from "../review/audit.js";
import type { Document } from "../report/document.js";
import { auditDocument } from "../review/audit.view.js";
import { claimsDocument } from "../review/claims/claims.view.js";
import { powerDocument } from "../analysis/power/view.js";

export type Findings = Audit | ClaimsCheck | Power;

/** With the name of its JSON file. */
export function findingsDocument(findings: Findings): [document: Document, name: string] {
  if ("checks" in findings) return [auditDocument(findings), "audit"];
  return "numbers" in findings
    ? [claimsDocument(findings), "check"]
    : [powerDocument(findings), "power"];
}
