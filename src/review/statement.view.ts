import { count, describeValue } from "../model/text.js";
import type { Lock } from "./lock.js";
import { paragraph, type Block } from "../report/document.js";
import { WHAT_A_LOCK_PROVES } from "./audit.view.js";

const LISTS = {
  inputs: "Input",
  hypotheses: "Hypothesis",
  families: "Family",
  analyses: "Analysis",
};
const WORDS = new Map(
  Object.entries({
    alternative: "side",
    where: "among",
    by: "within each",
    pairedBy: "paired by",
    clusterBy: "clustered by",
    alpha: "level",
    passAt: "a task passes at",
    nonViable: "non-viable children",
    heldOut: "held-out splits",
  }),
);

function itemsOf(part: object): string[] {
  const entries = Object.entries(part).filter(
    ([key]) =>
      !["id", "version", "title", "description", ...Object.keys(LISTS)].includes(key) ||
      (key === "hypotheses" && "adjust" in part),
  );
  return entries.map(([key, value]) => {
    const terms =
      key === "contrast" &&
      (value as { weight: number; where: object }[]).map(
        ({ weight, where }) => `${weight} × mean of (${describeValue(where)})`,
      );
    return `${WORDS.get(key) ?? key}: ${terms ? terms.join(" + ") : describeValue(value)}`;
  });
}

/** The locked plan in words, to deposit with a registry. */
export function statementOf({ entries }: Lock): Block[] {
  const { plan, planHash } = entries.at(-1)!;
  // Recording data later doesn't make a new version of the plan.
  const { tool, date } = entries.findLast((own, i) => i === 0 || own.reason !== undefined)!;
  const section = (lead: string, items: string[]): Block[] =>
    items.length > 0 ? [paragraph("", lead), { type: "list", items }] : [];
  const latest = new Map(
    entries.flatMap(({ inputs }) => inputs.map((own) => [own.input, own] as const)),
  );
  const data = [...latest.values()].map(
    ({ input, sha256, fileCount }) => `${input}, ${count(fileCount, "file")}: SHA-256 ${sha256}`,
  );
  return [
    paragraph(
      (plan.description as string | undefined) ?? "",
      `Analysis plan: ${(plan.title as string | undefined) ?? "untitled"}`,
    ),
    paragraph(planHash, "The plan's hash (SHA-256)"),
    paragraph(
      `Locked with directedness ${tool}, on ${date.slice(0, 10)} by the locking machine's clock.${data.length > 0 ? "" : " The lock records no data."}`,
    ),
    ...section("Settings", itemsOf(plan)),
    ...Object.entries(LISTS).flatMap(([list, name]) =>
      ((plan[list] ?? []) as { id?: string }[]).flatMap((part, i) =>
        section(`${name} ${part.id ?? i + 1}`, itemsOf(part)),
      ),
    ),
    ...section(
      entries[0]!.inputs.length > 0
        ? "Data that already existed"
        : "Data recorded after the first lock",
      data,
    ),
    ...section(
      "Amendments",
      entries.flatMap(({ reason, date }, i) =>
        reason === undefined
          ? []
          : `${date.slice(0, 10)}: ${reason} (the hash before it was ${entries[i - 1]!.planHash})`,
      ),
    ),
    paragraph(
      `${WHAT_A_LOCK_PROVES} Deposit this statement; anyone can then run: directedness audit PLAN --expect HASH`,
    ),
  ];
}
