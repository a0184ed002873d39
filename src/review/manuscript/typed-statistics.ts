// Finds what looks like a statistic in a manuscript's text. It goes by form, and knows no meaning.

export interface TypedStatistic {
  line: number;
  /** As a reader sees it. */
  text: string;
  kind: "p" | "interval" | "share" | "count" | "number";
  /** In the form that a claim would give them. An interval and a share have two. */
  numbers: string[];
  /** The words around it. */
  context: string;
}

const DIGITS = String.raw`(?:0,\d+|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)`;
const EXPONENT = String.raw`(?:[eE][+\-−]?\d+|\s*×\s*10\^[\-−]?\d+)`;
const NUMBER = String.raw`[+\-−–]?${DIGITS}${EXPONENT}?(?: ?%| percent\b| per cent\b)?`;
const WHOLE = String.raw`(?:\d{1,3}(?:,\d{3})+|\d+)`;
const COUNTED =
  "targets|revisions|children|attempts|proposals|edits|runs|tasks|units|pairs|clusters|agents|failures|repairs";
const P_NAME = String.raw`(?:[pP](?:_ ?\w+)?(?:[- ]values?)?)`;
const RELATION = String.raw`(?:<=|>=|[=<>≤≥≈]|of\b|was\b|is\b)`;

/** Neither end may touch a word or a longer number, as in GPT-4.1, 7.5B or 1.2.3. */
const START = String.raw`(?<![\p{L}\d._^#/¤]|[\p{L}_^][\-−]|\d[,:](?=\d))`;
const END = String.raw`(?!\d|[.:]\d|(?!pp\b|x\b)\p{L})`;

const FORMS = [
  String.raw`${P_NAME}\s*(?<relation>${RELATION})\s*(?<p>(?:10\^[\-−]\d+|${NUMBER}))`,
  String.raw`[\[(]\s*(?<low>${NUMBER})\s*(?:[,;]|to)\s*(?<high>${NUMBER})\s*[\])]`,
  String.raw`(?<part>${WHOLE})(?:\s+(?:out )?of\s+(?:the\s+)?|\/)(?<whole>${WHOLE})`,
  String.raw`[nNM]\s*=\s*(?<size>${WHOLE})`,
  String.raw`(?<counted>${WHOLE})\s+(?:\p{Ll}+(?:-\p{Ll}+)?\s+)??(?:${COUNTED})`,
  String.raw`(?<number>(?:[<>≤≥] ?)?${NUMBER})(?<points>[ -]?(?:percentage[ -])?(?:points?|pp))?`,
];
const STATISTIC = new RegExp(`${START}(?:${FORMS.join("|")})${END}`, "gu");

const LABELS =
  "section|sec|§|table|tab|figure|fig|equation|eq|appendix|chapter|theorem|lemma|proposition|definition|algorithm|version|release";
const PRODUCTS =
  "claude|sonnet|opus|haiku|gpt|gemini|gemma|llama|qwen|phi|mistral|deepseek|python|node|scipy|numpy|pytorch|cuda|ubuntu|apache|cc[ -]by";
const SETTINGS = "α|alpha|significance level|temperature|top-p|learning rate";

function endingIn(...patterns: string[]): RegExp {
  return new RegExp(String.raw`(?<!\p{L})(?:${patterns.join("|")})\s*$`, "iu");
}

/** What comes before a number that names something. Only a plural label goes on to a list. */
const BEFORE_NAME = endingIn(
  String.raw`(?:${LABELS})\.?`,
  String.raw`(?:${LABELS})s\.?(?:\s*\d+(?:\.\d+)*\s*(?:, and|,|and|to|–))*`,
  "doi:?",
  PRODUCTS,
);
const BEFORE_ORDINAL = endingIn("study|experiment|step|phase|round|generation|iteration");
const BEFORE_SETTING = endingIn(String.raw`(?:${SETTINGS})\s*(?:=|of)?`);
/** A length, a duration or a size, or the level of an interval or a test. */
const AFTER_NO_STATISTIC =
  /^\s*(?:pt|cm|mm|em|ex|[kMGT]i?B|[MG]Hz|ms|seconds?|minutes?|hours?|days?)\b/;
const AFTER_LEVEL =
  /^\s*(?:[\p{L}-]+\s+){0,2}?(?:CIs?|confidence|credible|intervals?|level|significance)\b/iu;
const LEVEL = /^(?:1|5|10|80|90|95|99) ?%$/;
const YEAR = /^(?:19|20)\d\d$/;

const CONTEXT = 40;

/** `prose` is a file's text, as `texProse` gives it. */
export function typedStatistics(prose: string): TypedStatistic[] {
  const statistics: TypedStatistic[] = [];
  let line = 1;
  let countedTo = 0;
  for (const match of prose.matchAll(STATISTIC)) {
    const end = match.index + match[0].length;
    const before = prose.slice(Math.max(0, match.index - CONTEXT), match.index);
    const after = prose.slice(end, end + CONTEXT);
    const text = oneLine(match[0]);
    const reading = readingOf(match.groups!);
    if (!reading || (reading.kind !== "p" && isNoStatistic(text, before, after))) continue;
    line += prose.slice(countedTo, match.index).split("\n").length - 1;
    countedTo = match.index;
    const context = contextOf(before, match[0], after);
    statistics.push({ line, text, ...reading, context });
  }
  return statistics;
}

/** The rest of the line that is near, without a word that the window cut. */
function contextOf(before: string, text: string, after: string): string {
  const isCut = (window: string): boolean => window.length === CONTEXT && !window.includes("\n");
  const start = isCut(before) ? before.replace(/^\S*/, "") : before.split("\n").at(-1);
  const end = isCut(after) ? after.replace(/\S*$/, "") : after.split("\n")[0];
  return oneLine(`${start}${text}${end}`);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function isNoStatistic(text: string, before: string, after: string): boolean {
  if (BEFORE_SETTING.test(before) || AFTER_NO_STATISTIC.test(after)) return true;
  // A name has no sign, brackets or percent sign.
  if (/^\d[^%]*$/.test(text) && BEFORE_NAME.test(before)) return true;
  if (/^\d+ \D+$/.test(text) && BEFORE_ORDINAL.test(before)) return true;
  return LEVEL.test(text) && AFTER_LEVEL.test(after);
}

function readingOf(
  groups: Record<string, string | undefined>,
): Pick<TypedStatistic, "kind" | "numbers"> | undefined {
  const { relation = "", p, low, high, part, whole, size, counted, number, points } = groups;
  if (p !== undefined) {
    const bound = /^[<>≤≥]/.exec(relation)?.[0] ?? "";
    return { kind: "p", numbers: [bound + plainNumber(p)] };
  }
  if (low !== undefined && high !== undefined) {
    // Two bare whole numbers are more often citations, or a range such as [0, 1].
    if (/^[\d,]+$/.test(low + high)) return undefined;
    return { kind: "interval", numbers: [low, high].map(plainNumber) };
  }
  if (part !== undefined && whole !== undefined) {
    const numbers = [part, whole].map(plainNumber);
    if (YEAR.test(whole) || Number(numbers[0]) > Number(numbers[1])) return undefined;
    return { kind: "share", numbers };
  }
  const amount = size ?? counted;
  if (amount !== undefined) {
    const isYear = size === undefined && YEAR.test(amount) && !amount.endsWith("00");
    return isYear ? undefined : { kind: "count", numbers: [plainNumber(amount)] };
  }
  const plain = plainNumber(number!);
  const isArxivId = /^\d{4}\.\d{4,5}$/.test(plain);
  if (isArxivId || (points === undefined && !/[.%e]/i.test(plain))) return undefined;
  return { kind: "number", numbers: [plain] };
}

/** After a lone zero a comma is a decimal mark. Elsewhere it separates thousands. */
function plainNumber(text: string): string {
  return text
    .replace(/\s/g, "")
    .replace(/[−–]/g, "-")
    .replace(/percent$/, "%")
    .replace(/^10\^/, "1e")
    .replace(/×10\^/, "e")
    .replace(/^([<>≤≥]?[+-]?0),/, "$1.")
    .replaceAll(",", "");
}
