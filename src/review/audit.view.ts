import { unitFlowTable } from "../analysis/hypotheses/losses.view.js";
import { groupBy, sumBy } from "../model/collections.js";
import { count, listOf } from "../model/text.js";
import { paragraph, type Block, type Document } from "../report/document.js";
import type { AuditCheck, Concern, UnverifiedFile } from "./audit-check.js";
import type { Audit } from "./audit.js";
import type { Cause, Finding } from "./root-causes.js";
import type { Change } from "./changes.js";
import { FIRST_RELEASE } from "./first-release.js";
import type { Correction } from "./reproduce.js";

export const WHAT_A_LOCK_PROVES =
  "A lock shows only that the plan, the data and the results are consistent: whoever holds the files can make a new one " +
  "at any time. That the plan came before the data is shown only by its hash in a registry with a timestamp of its own.";

/** The page lists this many, and the JSON has them all. */
const MOST_CORRECTIONS_LISTED = 6;

const MOST_DETAILS_LISTED = 6;

export function auditDocument(audit: Audit): Document {
  const { title, planHash, causes, concerns, checks, flow, amendments, results } = audit;
  const amendmentLists = amendments.flatMap(({ date, reason, changes }, index) =>
    titledList(
      `Amendment ${index + 1}, dated ${date.slice(0, 10)}: ${reason}`,
      changes.map(amendmentText),
    ),
  );
  const unverified = checks.flatMap(({ notVerified = [] }) => notVerified);
  return {
    title: `Audit${title ? `: ${title}` : ""}`,
    blocks: [
      headline(audit),
      ...causes.flatMap(causeBlocks),
      ...consequenceBlocks(audit),
      ...concerns.flatMap(concernBlocks),
      checksTable(checks),
      ...titledList("Not verified.", unverifiedItems(unverified)),
      ...(flow.length > 0 ? [unitFlowTable(flow)] : []),
      ...correctionBlocks(audit.corrections),
      ...amendmentLists,
      ...statusBlocks(results),
      paragraph(`${WHAT_A_LOCK_PROVES} This plan's hash is ${planHash}.`, "What this proves."),
    ],
  };
}

function causeBlocks(cause: Cause, index: number): Block[] {
  const lead = `Discrepancy ${index + 1}.`;
  return [paragraph(findingText(cause), lead), ...firstFew((cause.details ?? []).map(findingText))];
}

function concernBlocks({ code, message, details = [] }: Concern, index: number): Block[] {
  return [paragraph(message, `Concern ${index + 1} (${code}).`), ...firstFew(details)];
}

function firstFew(items: readonly string[]): Block[] {
  if (items.length === 0) return [];
  const unlisted = items.length - MOST_DETAILS_LISTED;
  const rest = unlisted > 0 ? [`${unlisted} more are in the JSON.`] : [];
  return [{ type: "list", items: [...items.slice(0, MOST_DETAILS_LISTED), ...rest] }];
}

function consequenceBlocks({ causes, checks }: Audit): Block[] {
  const listed = sumBy(causes, ({ details }) => details?.length ?? 1);
  const all = sumBy(checks, ({ discrepancies }) => discrepancies.length);
  if (all === listed) return [];
  return [
    paragraph(
      "Other checks below fail as a consequence, and the JSON lists their values. They could hide " +
        "a further edit, so audit again once these are settled.",
    ),
  ];
}

function unverifiedItems(files: readonly UnverifiedFile[]): string[] {
  return [...groupBy(files, ({ reason }) => reason)].map(
    ([reason, alike]) => `${listOf(alike.map(({ file }) => file))}: ${sentence(reason)}`,
  );
}

/** An empty list is left out, with its title. */
export function titledList(title: string, items: string[]): Block[] {
  return items.length > 0 ? [paragraph("", title), { type: "list", items }] : [];
}

/** All that change a test's outcome come first. The rest have a short list for each fault. */
function correctionBlocks(corrections: readonly Correction[]): Block[] {
  const decisive = corrections.filter(({ changesSignificance }) => changesSignificance);
  const others = corrections.filter(({ changesSignificance }) => !changesSignificance);
  return [
    ...faultLists(decisive, "Significance changes", Infinity),
    ...faultLists(others, "Corrected", MOST_CORRECTIONS_LISTED),
  ];
}

function faultLists(corrections: readonly Correction[], lead: string, most: number): Block[] {
  return [...groupBy(corrections, ({ reason }) => reason).values()].flatMap((group): Block[] => {
    const { release, reason } = group[0]!;
    const items = group
      .slice(0, most)
      .map(
        ({ path, before, after }) =>
          `${path}. Stored: ${sentence(before)} Corrected: ${sentence(after)}`,
      );
    if (group.length > items.length)
      items.push(`${group.length - items.length} more are in the JSON.`);
    return [paragraph(reason, `${lead} since ${release}.`), { type: "list", items }];
  });
}

function correctionRemarks(corrections: readonly Correction[]): string[] {
  if (corrections.length === 0) return [];
  const remarks = [
    `This release corrects ${count(corrections.length, "stored value")}: quote the corrected ones.`,
  ];
  const decisive = corrections.filter(({ changesSignificance }) => changesSignificance).length;
  if (decisive > 0) remarks.push(`Significance changes in ${decisive} of them, listed first.`);
  if (corrections.some(({ verified }) => !verified)) {
    remarks.push(
      `One that was not verified could have been edited: an audit with release ${FIRST_RELEASE} would verify it.`,
    );
  }
  return remarks;
}

function verdictOf({ causes, concerns, corrections }: Audit): string {
  const concernCount = concerns.length > 0 ? count(concerns.length, "concern") : "no concern";
  if (causes.length > 0) {
    return `FAILED: ${count(causes.length, "discrepancy", "discrepancies")}, and ${concernCount}.`;
  }
  const unverified = corrections.filter(({ verified }) => !verified).length;
  const reservations = [
    concerns.length > 0 && `there ${concerns.length > 1 ? "are" : "is"} ${concernCount}`,
    unverified > 0 && `${count(unverified, "stored value")} could not be verified`,
  ].filter(Boolean);
  if (reservations.length === 0) return "No discrepancy was found, and no concern.";
  return `No discrepancy was found, but ${reservations.join(", and ")}.`;
}

function sentence(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}

function headline(audit: Audit): Block {
  const { passed, concerns, checks, amendments, corrections, simulated } = audit;
  const skipped = checks.filter((check) => check.skipped).length;
  const remarks = correctionRemarks(corrections);
  if (skipped > 0) remarks.push(`${count(skipped, "check")} could not be made.`);
  if (amendments.length > 0)
    remarks.push(`The lock declares ${count(amendments.length, "amendment")}.`);
  if (audit.dataUndated) remarks.push("No deposited hash covers the data.");
  if (simulated) remarks.push("The data is simulated.");
  const unverified = sumBy(checks, ({ notVerified = [] }) => notVerified.length);
  if (unverified > 0) remarks.push(`${count(unverified, "file")} could not be verified.`);
  const tone = concerns.length > 0 ? "caution" : "pass";
  return {
    type: "paragraph",
    lead: verdictOf(audit),
    text: remarks.join(" "),
    tone: passed ? tone : "failure",
  };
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

function findingText({ what, expected, found }: Finding): string {
  const sentences = [what];
  if (found !== undefined) sentences.push(`Found: ${sentence(found)}`);
  if (expected !== undefined) sentences.push(`Expected: ${sentence(expected)}`);
  return sentences.join(" ");
}

function amendmentText({ what, before, after }: Change): string {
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
