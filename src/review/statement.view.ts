import type { CanonicalPlan } from "../model/provenance.js";
import { count, describeValue } from "../model/text.js";
import { paragraph, type Block } from "../report/document.js";
import { titledList, WHAT_A_LOCK_PROVES } from "./audit.view.js";
import { measuresScores, partsOf } from "./changes.js";
import { FIRST_RELEASE, keptBootstrap } from "./first-release.js";
import { studyHashOf, type Lock, type LockEntry } from "./lock.js";

/** The lists of a plan, each with the word for one of its parts. */
const LISTS = {
  inputs: "Input",
  hypotheses: "Hypothesis",
  families: "Family",
  analyses: "Analysis",
};

/** What the statement calls a key, where the key itself isn't plain enough. */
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
    margin: "the smallest effect that matters, in points",
    scoreMargin: "the smallest effect that matters, in the score's unit",
    lowerIsBetter: "a lower score is better",
    higherIsBetter: "a higher score is better, whatever the log implies",
    minimize: "scorings for which lower is better",
    noise: "the SD of one evaluation",
    allChildren: "the log holds every child",
  }),
);

const NEGATED =
  "sign: scores are negated where lower is better, so greater means better and less means worse";

const NOT_CHOICES = ["id", "version", "title", "description"];

/** The locked plan in words, to deposit with a registry. */
export function statementOf({ entries }: Lock): Block[] {
  const { plan, planHash } = entries.at(-1)!;
  const { title = "untitled", description = "" } = plan as { title?: string; description?: string };
  // Recording data later doesn't make a new version of the plan.
  const { tool, date } = entries.findLast(
    (entry, index) => index === 0 || entry.reason !== undefined,
  )!;
  const data = dataItems(entries);
  const studyHash = studyHashOf(entries);
  const dataExisted = entries[0]!.inputs.length > 0;
  const settings = Object.entries(plan).filter(([key]) => !Object.hasOwn(LISTS, key));
  const parts = Object.entries(LISTS).flatMap(([list, noun]) =>
    ((plan[list] ?? []) as (CanonicalPlan & { id?: string })[]).flatMap((part, index) =>
      titledList(`${noun} ${part.id ?? index + 1}`, partItems(part, negatesScores(plan))),
    ),
  );
  return [
    paragraph(description, `Analysis plan: ${title}`),
    paragraph(planHash, "The plan's hash (SHA-256)"),
    ...(studyHash ? [paragraph(studyHash, "The hash of the plan and its data (SHA-256)")] : []),
    paragraph(
      `Locked with directedness ${tool}, on ${date.slice(0, 10)} by the locking machine's clock.${data.length > 0 ? "" : " The lock records no data."}`,
    ),
    ...titledList("Settings", choiceItems(settings)),
    ...keptBootstrapBlocks(entries),
    ...parts,
    ...titledList(
      dataExisted ? "Data that already existed" : "Data recorded after the first lock",
      data,
    ),
    ...titledList("Amendments", amendmentItems(entries)),
    paragraph(
      `${WHAT_A_LOCK_PROVES} Deposit this statement; anyone can then run: directedness audit PLAN --expect HASH`,
    ),
  ];
}

function keptBootstrapBlocks(entries: readonly LockEntry[]): Block[] {
  const bootstrap = keptBootstrap(entries);
  if (bootstrap === undefined) return [];
  return [
    paragraph(
      `This lock goes back to release ${FIRST_RELEASE}, so the plan keeps its ${bootstrap} bootstrap. ` +
        "The default intervals hold their level better. To move to them, add bootstrap: none to the plan and lock with --amend.",
    ),
  ];
}

function negatesScores(plan: CanonicalPlan): boolean {
  const inputs = [...partsOf(plan, "inputs").values()];
  return inputs.some(
    ({ lowerIsBetter, minimize }) => lowerIsBetter === true || minimize !== undefined,
  );
}

function partItems(part: CanonicalPlan, isNegated: boolean): string[] {
  const hasScoreMargin = measuresScores(part);
  const items = choiceItems(
    Object.entries(part).map(([key, value]) => [
      key === "margin" && hasScoreMargin ? "scoreMargin" : key,
      value,
    ]),
  );
  const measured = [part, ...((part.measures ?? []) as CanonicalPlan[])];
  return isNegated && measured.some(measuresScores) ? [...items, NEGATED] : items;
}

function choiceItems(choices: readonly [key: string, value: unknown][]): string[] {
  return choices
    .filter(([key]) => !NOT_CHOICES.includes(key))
    .map(([key, value]) => `${WORDS.get(key) ?? key}: ${describeChoice(key, value)}`);
}

function describeChoice(key: string, value: unknown): string {
  if (key === "contrast") return describeContrast(value);
  if (key === "bootstrap" && value === "none") return "none (the default intervals)";
  return describeValue(value);
}

function describeContrast(contrast: unknown): string {
  const terms = contrast as { weight: number; where: object }[];
  return terms
    .map(({ weight, where }) => `${weight} × mean of (${describeValue(where)})`)
    .join(" + ");
}

/** The last record of each input, in the order in which they were first recorded. */
function dataItems(entries: readonly LockEntry[]): string[] {
  const records = entries.flatMap(({ inputs }) => inputs);
  const latest = new Map(records.map((record) => [record.input, record]));
  return [...latest.values()].map(
    ({ input, sha256, fileCount }) => `${input}, ${count(fileCount, "file")}: SHA-256 ${sha256}`,
  );
}

function amendmentItems(entries: readonly LockEntry[]): string[] {
  return entries.flatMap(({ reason, date }, index) => {
    if (reason === undefined) return [];
    return `${date.slice(0, 10)}: ${reason} (the hash before it was ${entries[index - 1]!.planHash})`;
  });
}
