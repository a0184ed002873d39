import type { Change } from "./changes.js";

export interface AuditCheck {
  name: string;
  /** Says why, where it could not be made. */
  skipped?: string;
  note?: string;
  /** `before` is what was locked or stored, and `after` what is found now. */
  discrepancies: Change[];
  /** Files that the check met and could not verify. They are no discrepancies. */
  notVerified?: UnverifiedFile[];
}

export interface UnverifiedFile {
  file: string;
  reason: string;
}

/** No departure from the lock, but it bears on the conclusions. */
export interface Concern {
  /** Stable across releases. One that comes from a warning has that warning's code. */
  code: string;
  message: string;
  /** One for each hypothesis, arm or figure that it concerns. */
  details?: string[];
}

/** Reasons for which several checks are skipped. */
export const NO_RERUN = "the plan doesn't run";
export const NO_STORED_RESULTS = "no results were given (--results)";

export function madeCheck(name: string, discrepancies: Change[], note?: string): AuditCheck {
  return { name, discrepancies, note };
}

export function skippedCheck(name: string, reason: string): AuditCheck {
  return { name, skipped: reason, discrepancies: [] };
}
