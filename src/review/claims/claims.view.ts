import { groupBy } from "../../model/collections.js";
import { paragraph, type Block, type Document, type Tone } from "../../report/document.js";
import { FIRST_RELEASE } from "../first-release.js";
import type { CheckedNumber, ClaimsCheck } from "./check.js";
import type { Draws } from "./whose-resamples.js";

/** A longer basis is shortened in a table, so that its rows fit a terminal. */
const WIDEST_BASIS = 44;

/** A smaller value is taken for the rounding error of a zero. */
const NEGLIGIBLE = 1e-14;

export function claimsDocument(check: ClaimsCheck): Document {
  const { title, passed, numbers } = check;
  const claims = groupBy(numbers, ({ claim }) => claim);
  const hasRerun = numbers.some(({ rerun }) => rerun !== undefined);
  const blocks: Block[] = [{ type: "paragraph", ...verdictOf(check), text: summaryOf(check) }];
  if (!passed) {
    const inconsistent = numbers.filter(({ verdict }) => verdict === "inconsistent");
    blocks.push({ type: "list", items: inconsistent.map(inconsistencyOf) });
  }
  if (check.note) blocks.push(paragraph(check.note));
  blocks.push(...[...claims.values()].map((members) => claimTable(members, hasRerun)));
  if (hasRerun && check.draws) blocks.push(paragraph(toleranceOf(check.draws)));
  return { title: `Printed numbers${title ? `: ${title}` : ""}`, blocks };
}

function claimTable(numbers: readonly CheckedNumber[], hasRerun: boolean): Block {
  const { about, claim } = numbers[0]!;
  const headers = [
    "Number",
    "Printed",
    ...(hasRerun ? ["Rerun"] : []),
    "Verdict",
    "Possible",
    "From",
  ];
  return {
    type: "table",
    id: "claims",
    title: about ?? claim,
    labelColumns: headers.length,
    notes: [],
    headers,
    rows: numbers.map((number) => [
      number.name,
      number.printed,
      ...(hasRerun ? [rerunValue(number)] : []),
      number.verdict === "inconsistent" ? "INCONSISTENT" : number.verdict,
      possibleValues(number),
      shortened(number.basis),
    ]),
  };
}

/** What could not be checked has not passed, so it calls for caution. */
function verdictOf({ passed, totals, numbers }: ClaimsCheck): { lead: string; tone: Tone } {
  if (!passed) return { lead: "Some numbers are inconsistent.", tone: "failure" };
  const unchecked = totals["not checkable"];
  if (unchecked === numbers.length) return { lead: "No number could be checked.", tone: "caution" };
  return { lead: "No inconsistency was found.", tone: unchecked > 0 ? "caution" : "pass" };
}

function summaryOf({ totals, simulated }: ClaimsCheck): string {
  const tallies = Object.entries(totals).map(([verdict, total]) => `${total} ${verdict}`);
  return (
    `${tallies.join(", ")}. Consistent means only that a number fits the other printed ones. ` +
    `What is not checkable has not passed.${simulated ? " The rerun was of simulated data." : ""}`
  );
}

function toleranceOf({ resamples, because }: Draws): string {
  if (resamples === "same") {
    return `Each value had to be the rerun's, to the digits printed, since ${because}.`;
  }
  const cure =
    resamples === "unknown"
      ? " If it did, lock the plan or state the resampler in the claims, to compare exactly."
      : "";
  return (
    "A resampled value could differ from the rerun's by its Monte Carlo error, though not across " +
    `alpha or zero, since ${because}.${cure}`
  );
}

function discrepancyOf(number: CheckedNumber): string {
  const { basis, across } = number;
  const rerun = rerunValue(number);
  const possible = possibleValues(number);
  if (!basis.startsWith("the rerun")) {
    return `${basis} gives ${possible}.${rerun === undefined ? "" : ` The rerun gives ${rerun}.`}`;
  }
  if (across !== undefined) {
    return (
      `the rerun gives ${rerun}, and ${across} may lie between the two. Other resamples could ` +
      "explain the gap, but the conclusion would differ: more resamples may settle it."
    );
  }
  if (basis === "the rerun") return `the rerun gives ${rerun}.`;
  return `the rerun gives ${rerun}, and its Monte Carlo error allows ${possible}.`;
}

/** A value too small for the printed digits is still shown, and not as zero. */
function rerunValue(number: CheckedNumber): string | undefined {
  const { rerun, printed, possible, basis } = number;
  if (rerun === undefined) return undefined;
  if (rerun === null) return "unbounded";
  const unit = printed.endsWith("%") ? "%" : "";
  const text = writeLike(printed, rerun, decimalsFor([rerun], printed));
  const isBound = basis === "the rerun" && possible?.[0] === null;
  const digits = Number(text) === 0 && Math.abs(rerun) > NEGLIGIBLE ? rerun.toPrecision(2) : text;
  return `${isBound ? "<" : ""}${digits}${unit}`;
}

function inconsistencyOf(number: CheckedNumber): string {
  const { about, claim, name, printed, correction } = number;
  const finding = `${about ?? claim}: ${name} is printed as ${printed}, but ${discrepancyOf(number)}`;
  if (correction === undefined) return finding;
  return (
    `${finding} It may come from release ${FIRST_RELEASE}, whose value here has been corrected. ` +
    `${correction} Whether that release gave ${printed} was not checked: run check with it to see.`
  );
}

function possibleValues({ possible, printed, verdict }: CheckedNumber): string | undefined {
  if (!possible) return verdict === "inconsistent" ? "nothing" : undefined;
  const decimals = decimalsFor(possible, printed);
  const unit = printed.endsWith("%") ? "%" : "";
  const [low, high] = possible.map((end) =>
    end === null ? "unbounded" : `${writeLike(printed, end, decimals)}${unit}`,
  );
  if (low === high) return low;
  return verdict === "inconsistent" && liesBetween(printed, possible)
    ? `${low} or ${high}`
    : `${low} to ${high}`;
}

/** The printed number's decimals, and up to two more where an end needs them. */
function decimalsFor(ends: readonly (number | null)[], printed: string): number {
  const fewest = /\.(\d+)/.exec(printed)?.[1]?.length ?? 0;
  const most = fewest + 2;
  const rounded = (end: number, decimals: number): number =>
    Number(writeLike(printed, end, decimals));
  const suffices = (decimals: number): boolean =>
    ends.every((end) => end === null || rounded(end, decimals) === rounded(end, most));
  return [fewest, fewest + 1].find(suffices) ?? most;
}

/** toFixed and toExponential refuse more. */
const MOST_DECIMALS = 100;

/** A value in the notation of a printed number, and never as -0. */
function writeLike(printed: string, value: number, decimals: number): string {
  const digits = Math.min(decimals, MOST_DECIMALS);
  if (/e/i.test(printed)) return value.toExponential(digits);
  return value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** A share can be inconsistent by falling between two that are possible. */
function liesBetween(printed: string, [low, high]: [number | null, number | null]): boolean {
  const value = parseFloat(printed.replace("−", "-"));
  return low !== null && high !== null && low < value && value < high;
}

/** Drops a formula's arguments. The JSON has them, and so does the list of inconsistencies. */
function shortened(basis: string): string {
  if (basis.length <= WIDEST_BASIS) return basis;
  let depth = 0;
  return basis.replace(/[()]|[^()]+/g, (part) => {
    const isOutside = depth <= 0;
    if (part === "(") {
      depth++;
      return depth === 1 ? "(...)" : "";
    }
    if (part === ")") {
      depth--;
      return "";
    }
    return isOutside ? part : "";
  });
}
