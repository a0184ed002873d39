import { count, listOf } from "../../model/text.js";
import { fixed, points } from "../../report/number-text.js";
import type { Difference } from "./baseline-comparisons.js";
import { cellLabel } from "./cell-rows.view.js";
import type { ChainComparison } from "./chain-comparisons.js";
import { CHAIN_MEASURE_NAMES } from "./chain-tables.view.js";
import type { Streams } from "./compute.js";
import type { Curriculum } from "./curves.js";
import type { Amplification } from "./variance.js";

/** An effect of any sort, in points. It has no verdict if `significant` is absent. */
interface Effect {
  name: string;
  size?: number;
  significant?: boolean;
}

export function streamsAnswer(streams: Streams): string {
  const { cells, amplification, comparisons, orderEffects, curricula, chainComparisons } = streams;
  const gaps = cells.flatMap(({ gap }) => gap ?? []);
  if (gaps.length === 0) {
    return "Each system has one run, so variance can't be estimated, and there is no verdict on any difference.";
  }
  const sentences = [
    gapsSentence(gaps),
    amplification && amplificationSentence(amplification),
    verdictsText(comparisons.map(differenceEffect), "difference from the baseline"),
    verdictsText(orderEffects.map(differenceEffect), "change with the order"),
    verdictsText(curricula.map(trendEffect), "trend in the baseline's own scores"),
    verdictsText(chainComparisons.map(chainEffect), "difference over chains"),
  ];
  if (comparisons.length > 0 || orderEffects.length > 0) {
    sentences.push(
      "No p is adjusted, and with few runs a large p doesn't show that there is no effect.",
    );
  }
  return sentences.filter((sentence) => sentence !== undefined).join(" ");
}

function gapsSentence(gaps: readonly number[]): string {
  const least = Math.min(...gaps);
  const most = Math.max(...gaps);
  const range = least < most ? `${fixed(least, 1)} to ${fixed(most, 1)}` : fixed(most, 1);
  return `Between a system's best and worst run lie ${range} points.`;
}

function amplificationSentence(amplification: Amplification): string {
  const { cells, higher, muchHigher, chanceHigher, chanceMuchHigher } = amplification;
  return (
    `The SD exceeds the baseline's in ${higher} of ${count(cells, "cell")}, and by over half in ` +
    `${muchHigher}; equal variances would give ${fixed(100 * chanceHigher, 0)}% and ` +
    `${fixed(100 * chanceMuchHigher, 0)}% of them.`
  );
}

/** How many effects of one sort are significant, and which. Undefined if there are none at all. */
function verdictsText(effects: readonly Effect[], sort: string): string | undefined {
  if (effects.length === 0) return undefined;
  const tested = effects.filter(({ significant }) => significant !== undefined);
  if (tested.length === 0) return `There are too few runs for a verdict on any ${sort}.`;
  const sentence = `Of ${count(tested.length, "test")} of a ${sort}, ${significantClause(tested)}.`;
  const untested = effects.length - tested.length;
  return untested > 0 ? `${sentence} ${untested} more have no test, and no verdict.` : sentence;
}

function significantClause(effects: readonly Effect[]): string {
  const found = effects
    .filter(({ significant }) => significant)
    .map(({ name, size }) => `[${name}: ${points(size!)}]`);
  if (found.length === 0) return "none is significant";
  return `${found.length} ${found.length === 1 ? "is" : "are"} significant: ${listOf(found, 3)}`;
}

function differenceEffect(result: Difference): Effect {
  return { name: cellLabel(result), size: result.difference, significant: result.significant };
}

function trendEffect(result: Curriculum): Effect {
  return { name: cellLabel(result), size: result.trend, significant: result.significant };
}

function chainEffect(result: ChainComparison): Effect {
  return {
    name: `${cellLabel(result)}, ${CHAIN_MEASURE_NAMES[result.measure].toLowerCase()}`,
    size: result.difference,
    significant: result.significant,
  };
}
