// How far the luckiest of several rivals leads a control by noise alone. This is Dunnett's problem,
// but with Student's t on 5 degrees of freedom for the noise, since a search finds a scorer's flukes.
import { solveIncreasing } from "./roots.js";

export interface Contest {
  rivals: number;
  /** The evaluations that each rival's mean is over, and the control's. */
  rivalScores: number;
  controlScores: number;
  /** Those of the estimate of the noise's SD. Absent where it is known. */
  df?: number;
}

interface Node {
  value: number;
  weight: number;
}

/** Noise with an SD of 1 is this times the tangent of an angle whose density goes as cos⁴. */
const SCALE = Math.sqrt(3);
const ANGLES = 64;
/** Below this angle the closed form of the tail loses its digits, and its first term is used. */
const SMALL_ANGLE = 0.01;

/**
 * The chance that some rival leads by more than `lead` SDs of one evaluation, if none is better.
 *
 * @example luckiestLeadTail(0, { rivals: 3, rivalScores: 1, controlScores: 1 }) // 0.75
 */
export function luckiestLeadTail(lead: number, contest: Contest): number {
  const { rivals, rivalScores, controlScores, df } = contest;
  const controlLucks = noiseNodes(1 / Math.sqrt(controlScores));
  const rivalPrecision = Math.sqrt(rivalScores);
  let tail = 0;
  for (const ratio of ratioNodes(df)) {
    for (const luck of controlLucks) {
      const ofOne = noiseTail((lead * ratio.value + luck.value) * rivalPrecision);
      tail -= ratio.weight * luck.weight * Math.expm1(rivals * Math.log1p(-ofOne));
    }
  }
  return Math.min(1, tail);
}

/** The lead, in SDs, that noise alone exceeds with this chance. It must be one that a lead of 0 exceeds more often. */
export function luckiestLead(tail: number, contest: Contest): number {
  // On log scales the tail is nearly a straight line, so the search is short.
  const excess = (logLead: number): number =>
    Math.log(tail / luckiestLeadTail(Math.exp(logLead), contest));
  return Math.exp(solveIncreasing(excess, 1.5));
}

function noiseTail(luck: number): number {
  const angle = Math.atan2(SCALE, luck);
  if (angle < SMALL_ANGLE) return (8 * angle ** 5) / (15 * Math.PI);
  const sineSquared = SCALE ** 2 / (SCALE ** 2 + luck ** 2);
  const sineByCosine = (sineSquared * luck) / SCALE;
  return Math.min(1, (angle - sineByCosine * (1 + (2 * sineSquared) / 3)) / Math.PI);
}

function noiseNodes(sd: number): Node[] {
  const nodes = Array.from({ length: ANGLES }, (_, index) => {
    const angle = Math.PI * ((index + 0.5) / ANGLES - 0.5);
    return { value: sd * SCALE * Math.tan(angle), weight: Math.cos(angle) ** 4 };
  });
  return normalized(nodes);
}

/** The estimated SD over the true one is √(χ²/df). The trapezoid rule converges fast on its logarithm. */
function ratioNodes(nominalDf: number | undefined): Node[] {
  if (nominalDf === undefined) return [{ value: 1, weight: 1 }];
  // Heavy tails make an SD less sure, so the degrees of freedom beyond the second count half.
  const df = Math.min(nominalDf, 1 + nominalDf / 2);
  const spread = 1 / Math.sqrt(df);
  const step = Math.min(0.3, 0.6 * spread);
  const nodes: Node[] = [];
  for (let log = -14 / df - 3 * spread; log < 3.5 * spread; log += step) {
    const value = Math.exp(log);
    nodes.push({ value, weight: Math.exp(df * (log + (1 - value ** 2) / 2)) });
  }
  return normalized(nodes);
}

function normalized(nodes: readonly Node[]): Node[] {
  const total = nodes.reduce((sum, { weight }) => sum + weight, 0);
  return nodes.map(({ value, weight }) => ({ value, weight: weight / total }));
}
