// What a hypothesis's test would give if its missing values were known, or its ignored scores counted.
import { overruledValueOf, rangeOf } from "../../engine/measures.js";
import type { StatisticalOptions } from "../../model/options.js";
import { mean } from "../../stats/libraries.js";
import { randomStream } from "../../stats/random.js";
import { signFlipTest, type Alternative } from "../../stats/sign-flip.js";
import { weightedSum } from "../shared/contrast.js";
import { sumClusters, type ListedUnit } from "../shared/paired-units.js";
import type { Hypothesis } from "./request.js";
import { plannedSizes } from "./unit-flow.js";

/** Each missing value is set to the end of `range` that is for the hypothesis, or the one against it. */
export interface MissingValues {
  values: number;
  range: [low: number, high: number];
  /** The unadjusted p if all were for it, and if all were against. */
  bestP: number;
  worstP: number;
  /**
   * The fewest that could undo a significant result by going against it, or make one by going for
   * it, even if the rest went the other way. Absent if no number could.
   */
  toReverse?: number;
}

/** The result if children that are marked as not viable, but seem to work, count by their own scores. */
export interface ByOwnScores {
  children: number;
  estimate: number;
  p?: number;
  significant?: boolean;
}

export interface Tested {
  hypothesis: Hypothesis;
  roster: readonly ListedUnit[];
  options: StatisticalOptions;
  /** Whether it would be significant with this p in place of its own, within its family. */
  passesWith: (p: number) => boolean;
}

/** By unit and then by term. */
type Values = number[][][];

type Side = "greater" | "less";

/** The place of one missing value. */
interface Gap {
  unit: number;
  term: number;
}

interface Filling {
  known: Values;
  gaps: readonly Gap[];
  range: MissingValues["range"];
  /** The side that counts as for the hypothesis. */
  side: Side;
  significant: boolean;
}

/** Undefined if nothing is missing, or nothing was tested. */
export function missingValuesOf(
  tested: Tested,
  { estimate, significant }: { estimate: number; significant?: boolean },
): MissingValues | undefined {
  const { hypothesis, roster } = tested;
  const { contrast, alternative = "two-sided" } = hypothesis;
  const known: Values = roster.map(({ terms }) =>
    terms.map((term) => term.map(({ value }) => value)),
  );
  const gaps = gapsIn(roster, contrast.length).filter(({ term }) => contrast[term]!.weight !== 0);
  if (gaps.length === 0 || alternative === "none") return undefined;

  const range = plausibleRange(hypothesis, known);
  const outcomeOn = (side: Side): MissingValues =>
    outcomeOnSide(tested, { known, gaps, range, side, significant: significant === true });
  if (alternative !== "two-sided") return outcomeOn(alternative);
  if (significant) return outcomeOn(estimate < 0 ? "less" : "greater");
  // A null result is reversed by a significant one on either side.
  const sides = [outcomeOn("greater"), outcomeOn("less")];
  const countOf = ({ toReverse }: MissingValues): number => toReverse ?? gaps.length + 1;
  return sides.sort((a, b) => countOf(a) - countOf(b) || a.bestP - b.bestP)[0];
}

function outcomeOnSide(
  tested: Tested,
  { known, gaps, range, side, significant }: Filling,
): MissingValues {
  const { hypothesis, passesWith } = tested;
  const { contrast, alternative = "two-sided" } = hypothesis;
  const [low, high] = range;
  function pWith(against: ReadonlySet<Gap>): number {
    const values = structuredClone(known);
    for (const gap of gaps) {
      const isHighFor = contrast[gap.term]!.weight > 0 === (side === "greater");
      values[gap.unit]![gap.term]!.push(isHighFor === against.has(gap) ? low : high);
    }
    return Math.min(1, (alternative === "two-sided" ? 2 : 1) * testOn(values, side, tested).p);
  }

  // Which values turn matters, so they are tried from each end of what their units already show.
  const knownLead = ({ unit }: Gap): number =>
    weightedSum(
      contrast,
      known[unit]!.map((term) => (term.length > 0 ? mean(term) : (low + high) / 2)),
    );
  const byLead = gaps.toSorted((a, b) => knownLead(a) - knownLead(b));
  const counts = [byLead, byLead.toReversed()].flatMap(
    (order) =>
      fewest(gaps.length, (turned) =>
        significant
          ? !passesWith(pWith(new Set(order.slice(0, turned))))
          : passesWith(pWith(new Set(order.slice(turned)))),
      ) ?? [],
  );
  return {
    values: gaps.length,
    range,
    bestP: pWith(new Set()),
    worstP: pWith(new Set(gaps)),
    toReverse: counts.length > 0 ? Math.min(...counts) : undefined,
  };
}

function gapsIn(roster: readonly ListedUnit[], terms: number): Gap[] {
  const planned = Array.from({ length: terms }, (_, term) => plannedSizes(roster, term));
  return roster.flatMap((listedUnit, unit) =>
    listedUnit.terms.flatMap((measured, term) =>
      Array.from({ length: planned[term]![unit]! - measured.length }, () => ({ unit, term })),
    ),
  );
}

/** A target is repaired or not. No child would gain or lose every task, so other measures keep to what was seen. */
function plausibleRange(hypothesis: Hypothesis, known: Values): [number, number] {
  if (["target-repair", "neutralized"].includes(hypothesis.measure)) return rangeOf(hypothesis);
  const seen = known.flat(2).sort((a, b) => a - b);
  return [seen[0]!, seen.at(-1)!];
}

/** By bisection, since each further value moves the p the same way. */
function fewest(most: number, reverses: (count: number) => boolean): number | undefined {
  if (!reverses(most)) return undefined;
  let tooFew = -1;
  let enough = most;
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (reverses(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

/** Undefined if there are no such children. */
export function byOwnScoresOf(tested: Tested): ByOwnScores | undefined {
  const { hypothesis, roster, passesWith } = tested;
  const overruled = new Set(
    roster
      .flatMap(({ listed }) => listed.flat())
      .filter((observation) => overruledValueOf(hypothesis, observation) !== undefined),
  );
  if (overruled.size === 0) return undefined;
  const values = roster.map(({ listed, terms }) =>
    listed.map((observations, term) =>
      observations.flatMap(
        (observation) =>
          overruledValueOf(hypothesis, observation) ??
          terms[term]!.find(({ revision }) => revision === observation.revision)?.value ??
          [],
      ),
    ),
  );
  const { alternative = "two-sided" } = hypothesis;
  const isTested = alternative !== "none";
  const { estimate, p } = testOn(values, isTested ? alternative : "two-sided", tested);
  const result = { children: overruled.size, estimate };
  return isTested ? { ...result, p, significant: passesWith(p) } : result;
}

/** The plan's own test, over the units that have every term. */
function testOn(
  values: Values,
  alternative: Alternative,
  { hypothesis: { id, contrast }, roster, options }: Tested,
): { estimate: number; p: number } {
  const whole = [...values.keys()].filter((unit) =>
    values[unit]!.every((term, index) => term.length > 0 || contrast[index]!.weight === 0),
  );
  const contrasts = whole.map((unit) =>
    weightedSum(
      contrast,
      values[unit]!.map((term) => (term.length > 0 ? mean(term) : 0)),
    ),
  );
  const clusters = sumClusters(
    contrasts,
    whole.map((unit) => roster[unit]!.cluster),
  );
  const random = randomStream(options.seed, `contrast.${id}.p`);
  const sums = clusters.map(({ sum }) => sum);
  return {
    estimate: mean(contrasts),
    p: signFlipTest(sums, alternative, options.resamples, random).p,
  };
}
