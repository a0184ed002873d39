import { count } from "../model/text.js";
import type { Audit } from "./audit.js";
import type { Change } from "./changes.js";
import { paragraph, type Block, type Document } from "../report/document.js";

export const WHAT_A_LOCK_PROVES =
  "A lock shows only that the plan, the data and the results are consistent: whoever holds the files can make a new one " +
  "at any time. That the plan came before the data is shown only by its hash in a registry with a timestamp of its own.";

function sentenceOf({ what, before, after }: Change): string {
  return [
    what,
    before !== undefined && `Before: ${before}.`,
    after !== undefined && `After: ${after}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function auditDocument({
  passed,
  title,
  planHash,
  simulated,
  checks,
  amendments,
  results,
}: Audit): Document {
  const discrepancies = checks.flatMap((check) => check.discrepancies);
  const skipped = checks.filter((check) => check.skipped).length;
  const list = (lead: string, changes: Change[]): Block[] =>
    changes.length > 0
      ? [paragraph("", lead), { type: "list", items: changes.map(sentenceOf) }]
      : [];
  const statuses = ["pre-specified", "amended", "exploratory"].flatMap((status) => {
    const ids = results.filter((own) => own.status === status).map(({ id }) => id);
    return ids.length > 0 ? `${ids.join(", ")}: ${status}.` : [];
  });
  const rest = [
    skipped > 0 && `${count(skipped, "check")} could not be made.`,
    amendments.length > 0 && `The lock declares ${count(amendments.length, "amendment")}.`,
    simulated && "The data is simulated.",
  ];
  return {
    title: `Audit${title ? `: ${title}` : ""}`,
    blocks: [
      paragraph(
        rest.filter(Boolean).join(" "),
        passed
          ? "No discrepancy was found."
          : `${count(discrepancies.length, "discrepancy", "discrepancies")} found.`,
      ),
      {
        type: "table",
        id: "checks",
        title: "Checks",
        headers: ["Check", "Result"],
        labelColumns: 2,
        rows: checks.map(({ name, skipped, discrepancies }) => [
          name,
          skipped ? `not checked: ${skipped}` : discrepancies.length > 0 ? "FAILED" : "passed",
        ]),
        notes: checks.flatMap(({ note }) => note ?? []),
      },
      ...list("Discrepancies.", discrepancies),
      ...amendments.flatMap(({ date, reason, changes }, i) =>
        list(`Amendment ${i + 1}, dated ${date.slice(0, 10)}: ${reason}`, changes),
      ),
      ...(statuses.length > 0 ? [paragraph(statuses.join(" "), "Results.")] : []),
      paragraph(`${WHAT_A_LOCK_PROVES} This plan's hash is ${planHash}.`, "What this proves."),
    ],
  };
}
