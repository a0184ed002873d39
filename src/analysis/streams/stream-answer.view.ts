import { groupBy, sumBy } from "../../model/collections.js";
import { count, listOf } from "../../model/text.js";
import { fixed } from "../../report/number-text.js";
import type { Interval } from "../../stats/conventions.js";
import type { Verdict } from "../shared/verdict.js";
import { NO_STORED_VERDICT } from "../shared/verdict.view.js";
import type { Amplification } from "./amplification.js";
import { cellLabel, pointPrinters } from "./cell-rows.view.js";
import { CHAIN_MEASURE_NAMES } from "./chain-tables.view.js";
import type { Streams } from "./compute.js";
import type { Difference } from "./run-differences.js";

/** An effect of any kind, in points. */
export interface Effect {
  name: string;
  size?: number;
  interval?: Interval;
  verdict?: Verdict;
}

/** The effects of one kind, and what a sentence calls one of them. */
export interface EffectKind {
  name: string;
  question: string;
  /** Whether the question asks for an improvement, and not for any change. */
  hasDirection?: boolean;
  effects: Effect[];
}

export function streamsAnswer(streams: Streams): string {
  const { amplification } = streams;
  const sentences = [
    streams.lowerIsBetter &&
      "Lower scores are better, so a positive difference is a fall in the score.",
    gapsSentence(streams),
    amplification && amplificationSentence(amplification),
    unfinishedSentence(streams),
    ...verdictSentences(streams),
  ];
  return sentences.filter((sentence) => sentence !== undefined).join(" ");
}

export function gapsSentence(streams: Streams): string {
  const gaps = streams.cells.flatMap(({ gap }) => gap ?? []);
  if (gaps.length === 0) {
    return "Each system has one run, so variance can't be estimated, and there is no verdict on any difference.";
  }
  const { gap } = pointPrinters(streams);
  const least = gap(Math.min(...gaps));
  const most = gap(Math.max(...gaps));
  const range = least === most ? most : `${least} to ${most}`;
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

function unfinishedSentence({ chains }: Streams): string | undefined {
  const unfinished = sumBy(chains, (summary) => summary.unfinished);
  if (unfinished === 0) return undefined;
  return (
    `${count(unfinished, "run")} of a chain had a step without a score. Such a chain counts as ` +
    "not solved, and step accuracy leaves that step out."
  );
}

function verdictSentences(streams: Streams): (string | undefined)[] {
  const kinds = effectKindsOf(streams);
  const effects = kinds.flatMap((kind) => kind.effects);
  if (effects.some(({ verdict }) => !verdict)) return [NO_STORED_VERDICT];
  return [
    ...kinds.map((kind) => findingsSentence(kind, pointPrinters(streams).change)),
    attributionSentence(streams),
    ...familySentences(effects.filter(hasAnswer)),
    ...obstacleSentences(kinds),
  ];
}

export function effectKindsOf({
  comparisons,
  orderEffects,
  curricula,
  chainComparisons,
}: Streams): EffectKind[] {
  const trends = curricula.map((result) => ({
    name: cellLabel(result),
    size: result.trend,
    verdict: result.verdict,
  }));
  const overChains = chainComparisons.map((result) => ({
    name: `${cellLabel(result)}, ${CHAIN_MEASURE_NAMES[result.measure].toLowerCase()}`,
    size: result.difference,
    interval: result.interval,
    verdict: result.verdict,
  }));
  return [
    {
      name: "a difference from the baseline",
      question: "Does a system beat the baseline?",
      hasDirection: true,
      effects: comparisons.map(differenceEffect),
    },
    {
      name: "a change with the order",
      question: "Does the order of tasks matter?",
      effects: orderEffects.map(differenceEffect),
    },
    {
      name: "a trend in the baseline's own scores",
      question: "Do tasks get easier or harder along the stream?",
      effects: trends,
    },
    {
      name: "a difference over chains",
      question: "Does a system beat the baseline on chains?",
      hasDirection: true,
      effects: overChains,
    },
  ];
}

function differenceEffect(result: Difference): Effect {
  return {
    name: cellLabel(result),
    size: result.difference,
    interval: result.cautiousInterval ?? result.welchInterval,
    verdict: result.verdict,
  };
}

function hasAnswer({ verdict }: Effect): boolean {
  return verdict?.answer !== "cant-tell";
}

function isFound({ verdict }: Pick<Effect, "verdict">): boolean {
  return verdict?.answer === "yes" || verdict?.answer === "harm";
}

/** Undefined if no effect of the kind has a verdict. */
function findingsSentence(kind: EffectKind, print: (size: number) => string): string | undefined {
  const tested = kind.effects.filter(hasAnswer);
  if (tested.length === 0) return undefined;
  const tests = count(tested.length, "test");
  const found = tested.filter(isFound).map(({ name, size }) => `[${name}: ${print(size!)}]`);
  if (found.length === 0) return `There is no evidence of ${kind.name} (${tests}).`;
  return `There is ${kind.name} in ${found.length} of ${tests}: ${listOf(found, 3)}.`;
}

function attributionSentence({ orderEffects }: Streams): string | undefined {
  if (!orderEffects.some((effect) => isFound(effect) && !effect.hasBaseline)) return undefined;
  return "Where no baseline was run in an order, the change there may not be due to the memory.";
}

function familySentences(tested: readonly Effect[]): string[] {
  const isFamily = tested.length > 1;
  const sentences: string[] = [];
  if (isFamily) sentences.push(`The verdicts allow for all ${tested.length} tests.`);
  if (!tested.every(isFound)) {
    const remedy = isFamily ? "Add runs, or plan fewer tests," : "Add runs";
    sentences.push(
      `Finding no evidence rules out nothing, as few runs can miss a large effect. ${remedy} to ` +
        "find smaller ones.",
    );
  }
  return sentences;
}

/** Each obstacle once, with the kinds of test that it stands in the way of. */
function obstacleSentences(kinds: readonly EffectKind[]): string[] {
  const blocked = kinds.flatMap(({ name, effects }) =>
    effects
      .filter((effect) => !hasAnswer(effect))
      .map(({ verdict }) => ({ kind: name, text: `${verdict!.because} ${verdict!.remedy}` })),
  );
  return [...groupBy(blocked, ({ text }) => text)].map(([text, tests]) => {
    const names = [...new Set(tests.map(({ kind }) => kind))].join(" or ");
    return `Can't tell whether there is ${names} (${count(tests.length, "case")}). ${text}`;
  });
}
