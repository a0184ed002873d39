// Which of a plan's words a rehearsal could check, and which of the others look wrong.
import { CONTROLS } from "../../analysis/assignment/request.js";
import { quote } from "../../model/text.js";
import { OUR_KEYS, type RehearsedKey } from "../../plan/rehearsal/attempts-to-rehearse.js";
import type { Blueprint } from "../../plan/rehearsal/blueprint.js";
import { lookalikesIn } from "../../plan/rehearsal/lookalikes.js";
import { wordsOf, type Mention } from "../../plan/rehearsal/mentions.js";
import type { DesignPart } from "./rehearsal.js";

/** No sheet holds these, so they always come from the plan. */
const OF_OUTCOMES = [
  ["split", "splits"],
  ["cause", "causes"],
  ["category", "categories"],
  ["scoring", "scorings"],
] as const;

const TRUTH_VALUES = ["true", "false"];

export function designOf(
  keys: readonly RehearsedKey[],
  mentions: readonly Mention[],
): DesignPart[] {
  const ofOutcomes = OF_OUTCOMES.map(([what, name]) => ({
    name,
    given: [],
    named: wordsOf(mentions, what),
    standIns: [],
  }));
  return [
    ...keys.map(({ key, ...levels }) => ({ name: key, ...levels })),
    ...ofOutcomes.filter(({ named }) => named.length > 0),
  ];
}

/** A word that was left out of the design is refused by its analysis, and needs no doubt. */
export function doubtsAboutWords(
  blueprint: Blueprint,
  keys: readonly RehearsedKey[],
  mentions: readonly Mention[],
): string[] {
  const keyNamed = (name: string | undefined): RehearsedKey | undefined =>
    keys.find(({ key }) => key === name);
  const trusted = mentions.filter(({ what, word, of }) => {
    if (what === "key") return keyNamed(word) && !blueprint.keys.includes(word);
    return what !== "level" || keyNamed(of)?.named.includes(word);
  });
  const strangers = trusted.flatMap((mention) => doubtAboutStranger(mention, blueprint) ?? []);
  const firstOfEach = strangers.filter(
    ({ doubt }, index) => strangers.findIndex((other) => other.doubt === doubt) === index,
  );
  return [
    ...lookalikesIn(trusted, ourWordsLike),
    ...firstOfEach.map(({ place, doubt }) => `${place}: ${doubt}`),
  ];
}

/** The words that the tables and `assign` use. */
function ourWordsLike({ what, of }: Mention): string[] {
  if (what === "key") return [...OUR_KEYS, "feedback", "combination"];
  return what === "level" && of === "feedback" ? ["shown", ...CONTROLS] : [];
}

/** The doubt about a word that the sheet or the draw might have had, and lacks. */
function doubtAboutStranger(
  { what, word, of = "", use, place }: Mention,
  { source, keys }: Blueprint,
): { place: string; doubt: string } | undefined {
  const isFilledInLater = OUR_KEYS.includes(word) || use === "removed";
  if (what === "key" && source === "sheet" && !isFilledInLater) {
    return { place, doubt: `the sheet has no column ${quote(word)}. Add it, or correct the plan.` };
  }
  if (what !== "level") return undefined;
  if (keys.includes(of)) {
    return { place, doubt: `the draw gives no attempt ${of} = ${quote(word)}.` };
  }
  if ((of === "viable" || of === "kept") && !TRUTH_VALUES.includes(word)) {
    return { place, doubt: `${of} is true or false, and never ${quote(word)}.` };
  }
  return undefined;
}

export function uncheckedWords(design: readonly DesignPart[]): string[] {
  const fromPlan = design.filter(({ given, named }) => given.length === 0 || named.length > 0);
  const names = fromPlan.map(({ name }) => name).join(", ");
  return [
    ...(names ? [`That your data will have these, spelt as in the plan: ${names}.`] : []),
    "The inputs, and how they are read. None was opened.",
    "Whether the study is large enough: see power.",
  ];
}
