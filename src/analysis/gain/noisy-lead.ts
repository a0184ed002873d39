// What a lead in one noisy score shows, given how many agents had the chance to be lucky.
import { pFromLog, ONE_SIDED_TAIL, TAIL, type Interval } from "../../stats/conventions.js";
import { luckiestLead, luckiestLeadTail, type Contest } from "../../stats/luckiest-lead.js";
import type { EvaluationNoise } from "../shared/evaluation-noise.js";

export interface Lead extends Omit<Contest, "df"> {
  size: number;
  /** Whether no rival scored higher. */
  isHighest: boolean;
}

export interface LeadTest {
  interval: Interval;
  /** Two-sided. */
  p: number;
}

/** The limits hold for every rival at once, and so for the best, however it was chosen. */
export function testLead(lead: Lead, { sd, df }: EvaluationNoise): LeadTest {
  const { size, isHighest } = lead;
  if (sd === 0) {
    return { interval: [size, size], p: pFromLog(size === 0 ? 0 : -Infinity) };
  }
  const contest = { ...lead, df };
  // The highest scored no less than the truly best did, so only that one's bad luck can hide a gain.
  const above = isHighest && size >= 0 ? { ...contest, rivals: 1 } : contest;
  return {
    interval: [size - sd * luckiestLead(TAIL, contest), size + sd * luckiestLead(TAIL, above)],
    p: pFromLog(Math.log(2 * luckiestLeadTail(Math.abs(size) / sd, contest))),
  };
}

/** The one-sided 95% limit, which a margin is compared with. */
export function upperBoundOf(lead: Lead, { sd, df }: EvaluationNoise): number {
  return lead.size + sd * luckiestLead(ONE_SIDED_TAIL, { ...lead, df });
}

/** The largest SD of one evaluation, known exactly, at which the lead is still significant. */
export function noiseLimitOf(lead: Lead, alpha: number): number {
  return Math.abs(lead.size) / luckiestLead(alpha / 2, lead);
}

/** The lead, less the median luck of the luckiest. It errs low, since few rivals are near the top. */
export function discountedLead(lead: Lead, { sd }: EvaluationNoise): number {
  const luck = lead.rivals > 1 && sd > 0 ? sd * luckiestLead(0.5, lead) : 0;
  return lead.size > 0 ? Math.max(0, lead.size - luck) : lead.size;
}
