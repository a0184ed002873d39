import { groupBy } from "../model/collections.js";
import { count } from "../model/text.js";
import { paragraph, type Block, type Document } from "../report/document.js";
import type { AuditCheck } from "./audit-check.js";
import type { Audit } from "./audit.js";
import type { Change } from "./changes.js";
import type { Correction } from "./reproduce.js";

export const WHAT_A_LOCK_PROVES =
  "A lock shows only that the plan, the data and the results are consistent: whoever holds the files can make a new one " +
  "at any time. That the plan came before the data is shown only by its hash in a registry with a timestamp of its own.";

/** The JSON has them all. */
const MOST_CORRECTIONS_LISTED = 6;

export function auditDocument(audit: Audit): Document {
  const { title, planHash, checks, amendments, results } = audit;
  const discrepancies = checks.flatMap((check) => check.discrepancies);
  const amendmentLists = amendments.flatMap(({ date, reason, changes }, index) =>
    titledList(
      `Amendment ${index + 1}, dated ${date.slice(0, 10)}: ${reason}`,
      changes.map(sentenceOf),
    ),
  );
  return {
    title: `Audit${title ? `: ${title}` : ""}`,
    blocks: [
      headline(audit, discrepancies.length),
      checksTable(checks),
      ...titledList("Discrepancies.", discrepancies.map(sentenceOf)),
      ...correctionBlocks(audit.corrections),
      ...amendmentLists,
      ...statusBlocks(results),
      paragraph(`${WHAT_A_LOCK_PROVES} This plan's hash is ${planHash}.`, "What this proves."),
    ],
  };
}

/** An empty list is left out, with its title. */
export function titledList(title: string, items: string[]): Block[] {
  return items.length > 0 ? [paragraph("", title), { type: "list", items }] : [];
}

/** One list for each fault. */
function correctionBlocks(corrections: readonly Correction[]): Block[] {
  return [...groupBy(corrections, ({ reason }) => reason).values()].flatMap((group): Block[] => {
    const { release, reason } = group[0]!;
    const items = group
      .slice(0, MOST_CORRECTIONS_LISTED)
      .map(
        ({ path, before, after }) =>
          `${path}. Stored: ${sentence(before)} Corrected: ${sentence(after)}`,
      );
    if (group.length > items.length)
      items.push(`${group.length - items.length} more are in the JSON.`);
    return [paragraph(reason, `Corrected since ${release}.`), { type: "list", items }];
  });
}

function sentence(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}

function headline(audit: Audit, discrepancies: number): Block {
  const { passed, checks, amendments, corrections, simulated } = audit;
  const skipped = checks.filter((check) => check.skipped).length;
  const remarks: string[] = [];
  if (corrections.length > 0) {
    remarks.push(
      `This release corrects ${count(corrections.length, "stored value")}: quote the corrected ones.`,
    );
  }
  if (skipped > 0) remarks.push(`${count(skipped, "check")} could not be made.`);
  if (amendments.length > 0)
    remarks.push(`The lock declares ${count(amendments.length, "amendment")}.`);
  if (simulated) remarks.push("The data is simulated.");
  const verdict = passed
    ? "No discrepancy was found."
    : `${count(discrepancies, "discrepancy", "discrepancies")} found.`;
  return paragraph(remarks.join(" "), verdict);
}

function checksTable(checks: readonly AuditCheck[]): Block {
  return {
    type: "table",
    id: "checks",
    title: "Checks",
    headers: ["Check", "Result"],
    labelColumns: 2,
    rows: checks.map((check) => [check.name, outcomeOf(check)]),
    notes: checks.flatMap(({ note }) => note ?? []),
  };
}

function outcomeOf({ skipped, discrepancies }: AuditCheck): string {
  if (skipped) return `not checked: ${skipped}`;
  return discrepancies.length > 0 ? "FAILED" : "passed";
}

function sentenceOf({ what, before, after }: Change): string {
  const sentences = [what];
  if (before !== undefined) sentences.push(`Before: ${before}.`);
  if (after !== undefined) sentences.push(`After: ${after}.`);
  return sentences.join(" ");
}

function statusBlocks(results: Audit["results"]): Block[] {
  const sentences = ["pre-specified", "amended", "exploratory"].flatMap((status) => {
    const ids = results.filter((result) => result.status === status).map(({ id }) => id);
    return ids.length > 0 ? `${ids.join(", ")}: ${status}.` : [];
  });
  return sentences.length > 0 ? [paragraph(sentences.join(" "), "Results.")] : [];
}
