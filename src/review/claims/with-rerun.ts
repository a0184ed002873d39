// Compares one printed number with the rerun's value.
import type { Results } from "../../analysis/results.js";
import type { Interval } from "../../stats/conventions.js";
import type { PrintedNumber } from "./claims-file.js";
import type { Draws } from "./whose-resamples.js";
import { lookUpResult, type Found } from "./lookup.js";
import { lookUpMacro, macroNamedBy, type MacroCells, type MacroNumber } from "./macro-lookup.js";
import { contains, overlap, shareMoreThanAnEnd } from "./printed.js";
import type { Comparison } from "./relations.js";

export interface Rerun {
  results: Results;
  macros: MacroCells;
  draws: Draws;
}

export interface RerunFinding {
  /** In the unit of the printed number's range. Absent where the rerun has none. */
  value?: number;
  /** Or the reason that the rerun can't settle it. */
  comparison: Comparison | string;
  correction?: string;
  /** What the printed number lies across, where other resamples could otherwise have given it. */
  across?: string;
}

/** `printed` holds the values that would be printed so. `rerun` may be the reason that there is none. */
export function findingOnRerun(
  { claimed, place }: PrintedNumber,
  printed: Interval,
  rerun: Rerun | string,
): RerunFinding {
  if (claimed.result === undefined) return { comparison: "Nothing here determines it." };
  if (typeof rerun === "string") return { comparison: rerun };
  const times = Number(claimed.times ?? 1);
  if (macroNamedBy(claimed.result)) {
    return withMacro(lookUpMacro(rerun.macros, claimed.result, place), times, printed, rerun.draws);
  }
  const found = lookUpResult(rerun.results, claimed.result, place);
  if (typeof found === "string") return { comparison: found };
  return { ...withResult(found, times, printed, rerun.draws), correction: found.correction };
}

function scaled([low, high]: Interval, times: number): Interval {
  return [low * times, high * times];
}

function withResult(found: Found, times: number, printed: Interval, draws: Draws): RerunFinding {
  const value = found.value * times;
  const exactly: Comparison = { basis: "the rerun", range: [value, value] };
  const [low, high] = scaled(found.withSlack, times);
  if (draws.resamples === "same" || low === high) return { value, comparison: exactly };

  const line = found.line.at * times;
  const side: Interval = value > line ? [line, Infinity] : [-Infinity, line];
  const range: Interval = [Math.max(low, side[0]), Math.min(high, side[1])];
  if (overlap([value, value], printed)) return { value, comparison: { ...exactly, range } };
  const isNear = overlap([low, high], printed);
  // Every value that rounds to the printed one must lead to the rerun's conclusion.
  const isOnSameSide = contains(side, printed);
  return {
    value,
    comparison: {
      basis: "the rerun, within Monte Carlo error",
      range,
      fits: isNear && isOnSameSide,
    },
    across: isNear && !isOnSameSide ? found.line.name : undefined,
  };
}

/** A macro is what this tool printed, so it gets no allowance. */
function withMacro(
  number: MacroNumber,
  times: number,
  printed: Interval,
  draws: Draws,
): RerunFinding {
  const value = number.value * times;
  const range = scaled(number.range, times);
  const isRounded = range[0] !== range[1];
  // A count that is printed in full is the macro's own text.
  const isSameCount =
    printed[0] === printed[1] && printed[0] === value && /^\+?\d+$/.test(number.text);
  const fits = isSameCount || contains(printed, range);
  if (!fits && isRounded && shareMoreThanAnEnd(printed, range)) {
    return { value, comparison: `The macro has only ${number.text}: use its path.` };
  }
  if (!fits && draws.resamples === "other") {
    return { value, comparison: "With other resamples, use its path." };
  }
  const shown: Interval = range.every(Number.isFinite) ? [value, value] : range;
  return { value, comparison: { basis: "the rerun", range: shown, fits } };
}
