import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lineageMean } from "../../src/stats/lineage-mean.js";
import { luckiestLead, luckiestLeadTail } from "../../src/stats/luckiest-lead.js";

const oracle = JSON.parse(readFileSync("tests/oracles/one-score.json", "utf8"));

test.for<{ lead; contest; tail }>(oracle.leads)(
  "a lead of $lead has SciPy's tail",
  ({ lead, contest, tail }) => {
    expect(luckiestLeadTail(lead, contest) / tail).toBeCloseTo(1, 2);
    expect(luckiestLead(tail, contest) / lead).toBeCloseTo(1, 2);
  },
);

test("each of equal agents is as likely as another to score highest", () => {
  for (const rivals of [1, 3, 20]) {
    const tail = luckiestLeadTail(0, { rivals, rivalScores: 1, controlScores: 1 });
    expect(tail).toBeCloseTo(rivals / (rivals + 1), 5);
  }
});

test("more rivals, and a less sure SD, ask for a longer lead", () => {
  const sizes = fc.tuple(fc.integer({ min: 1, max: 1e6 }), fc.integer({ min: 1, max: 500 }));
  const property = fc.property(sizes, ([rivals, df]) => {
    const contest = { rivals, rivalScores: 1, controlScores: 1 };
    const lead = luckiestLead(0.025, contest);
    expect(luckiestLead(0.025, { ...contest, rivals: 2 * rivals })).toBeGreaterThan(lead);
    expect(luckiestLead(0.025, { ...contest, df })).toBeGreaterThan(lead);
    expect(luckiestLead(0.025, { ...contest, df })).toBeLessThan(Infinity);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test.for<{ parents; scores; changes; sd; variance }>(oracle.lineages)(
  "the variance of a mean change is that of dense algebra, with an SD of $sd",
  ({ parents, scores, changes, sd, variance }) => {
    const agent = (index: number) => ({ name: `${index}`, scores: scores[index] });
    const steps = changes.map((change: number, index: number) => ({
      parent: agent(parents[index]),
      child: agent(index + 1),
      change,
    }));
    expect(lineageMean(steps, sd === null ? undefined : { sd }).variance).toBeCloseTo(variance, 10);
  },
);
