// The check of printed numbers, as one of an audit's checks.
import { InputError } from "../../model/problems.js";
import { madeCheck, type AuditCheck } from "../audit-check.js";
import type { Change } from "../changes.js";
import type { CheckedNumber, ClaimsCheck } from "../claims/check.js";

const SHOWN_DIGITS = 6;

/** `outcome` is the error, where the claims can't be read or name a result that isn't there. */
export function claimsAuditCheck(file: string, outcome: ClaimsCheck | InputError): AuditCheck {
  const name = `The numbers in ${file} follow`;
  if (outcome instanceof InputError) {
    const what = `The claims can't be checked: ${outcome.message}`;
    return madeCheck(name, [{ kind: "claim", what }]);
  }
  const inconsistent = outcome.numbers.filter(({ verdict }) => verdict === "inconsistent");
  const totals = Object.entries(outcome.totals)
    .filter(([, total]) => total > 0)
    .map(([verdict, total]) => `${total} ${verdict}`);
  const check = madeCheck(name, inconsistent.map(changeOf), `In ${file}: ${totals.join(", ")}.`);
  const isUnchecked = outcome.totals["not checkable"] === outcome.numbers.length;
  return isUnchecked ? { ...check, skipped: "none of them can be checked" } : check;
}

function changeOf(number: CheckedNumber): Change {
  const { claim, name, printed, basis, correction } = number;
  const sentences = [`The printed ${claim}.${name} is inconsistent (${basis}).`];
  if (correction) sentences.push(correction);
  return { kind: "claim", what: sentences.join(" "), before: expectedOf(number), after: printed };
}

function expectedOf({ possible }: CheckedNumber): string | undefined {
  const ends = possible?.map((end) =>
    end === null ? "unbounded" : String(Number(end.toPrecision(SHOWN_DIGITS))),
  );
  return ends && [...new Set(ends)].join(" to ");
}
