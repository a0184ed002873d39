// The gain and the net change where an agent has one score. All of the data is made up.
import { describe, expect, test } from "vitest";
import { computeGain } from "../../src/analysis/gain/compute.js";
import { gainAnswer } from "../../src/analysis/gain/gain-answer.view.js";
import { oneScoreDoubt } from "../../src/analysis/gain/one-score-gain.view.js";
import { computeNetChange } from "../../src/analysis/net-change/compute.js";
import { Dataset } from "../../src/engine/dataset.js";
import type { PassRules } from "../../src/model/options.js";
import { RunBuilder, type RunHeader } from "../../src/model/run-builder.js";
import { WarningLog } from "../../src/model/warning-log.js";

const HEADER = { name: "r", format: "tables", simulated: true, repeatsOrdered: true };

interface Setup {
  /** The seed's, and then each child's. NaN is no score. */
  scores: number[];
  input?: Partial<PassRules>;
  header?: Partial<RunHeader>;
  /** The seed's further scores. */
  repeats?: number[];
  add?: (builder: RunBuilder) => void;
}

/** A hill climber: each child's parent is the best so far. */
function dataOf({ scores, input = {}, header, repeats = [], add }: Setup): Dataset {
  const builder = new RunBuilder();
  const sign = input.lowerIsBetter ? -1 : 1;
  let leader = 0;
  for (const [step, score] of scores.entries()) {
    if (!Number.isNaN(score)) builder.score(`a${step}`, score);
    if (step === 0) continue;
    const kept = !(sign * score <= sign * scores[leader]);
    const birth = { step, parent: `a${leader}`, child: `a${step}` };
    builder.revisions.push({ ...birth, targets: [], viable: true, kept });
    if (kept) leader = step;
  }
  for (const [index, score] of repeats.entries())
    builder.score("a0", score, { repeat: `${index}` });
  add?.(builder);
  const run = builder.build({ ...HEADER, draw: "none", ...header });
  return new Dataset({ runs: [{ run, input }] }, {}, new WarningLog());
}

const gainOf = (setup: Setup) => computeGain({ id: "g", kind: "gain" }, dataOf(setup)).pooled;
const netChangeOf = (setup: Setup) =>
  computeNetChange({ id: "n", kind: "net-change" }, dataOf(setup), { place: "" } as never).pooled;

const scores = [50, 47, 52, 49, 48, 56, 51, 53, 52, 60, 55, 57, 56];

describe("the gain", () => {
  test("has no estimate without noise, and says what noise the lead could bear", () => {
    const gain = gainOf({ scores });
    expect(gain).toMatchObject({ observed: 10, verdict: { answer: "cant-tell" } });
    expect(gain.estimate).toBeUndefined();
    expect(oneScoreDoubt(gain)).toContain("Better by 10.0 as logged");
    const { noiseLimit } = gain.oneScore;
    const answerAt = (noise: number) => gainOf({ scores, input: { noise } }).verdict.answer;
    expect(answerAt(0.99 * noiseLimit)).toBe("yes");
    expect(answerAt(1.01 * noiseLimit)).toBe("no-evidence");
  });

  test("is exact without noise, and still warns of overfitting", () => {
    const gain = gainOf({ scores, input: { noise: 0 } });
    expect(gain).toMatchObject({ estimate: 10, interval: [10, 10], verdict: { answer: "yes" } });
    expect(gainAnswer(gain)).toContain("overfitted");
  });

  test("is the same where lower is better, and on any scale", () => {
    const plain = gainOf({ scores, input: { noise: 2 } });
    const flipped = gainOf({
      scores: scores.map((score) => 1 - score / 1e4),
      input: { noise: 2e-4, lowerIsBetter: true },
    });
    expect(plain.estimate).toBeLessThan(plain.observed);
    expect(flipped.p).toBeCloseTo(plain.p, 8);
    expect(1e4 * flipped.estimate).toBeCloseTo(plain.estimate, 4);
  });

  test("pools the variance of repeats and of agents with one code", () => {
    const add = (builder: RunBuilder) => {
      for (const id of ["a1", "a3"]) builder.agent(id).code = "same";
    };
    const { noise } = gainOf({ scores, repeats: [49, 51], add }).oneScore;
    expect(noise).toMatchObject({ from: "repeats", df: 3 });
    expect(noise.sd).toBeCloseTo(Math.sqrt((2 + 2) / 3), 12);
  });

  test("takes agreeing repeats for no noise only if they are enough, and not at the floor", () => {
    const noiseWith = (seed: number, repeats: number) =>
      gainOf({ scores: scores.with(0, seed), repeats: Array(repeats).fill(seed) }).oneScore.noise;
    expect(noiseWith(50, 5)).toEqual({ sd: 0, from: "repeats", df: 5 });
    expect(noiseWith(50, 4)).toBeUndefined();
    expect(noiseWith(0, 20)).toBeUndefined();
  });

  test("takes full marks for no noise only if there are many", () => {
    const noiseWith = (repeats: number) => {
      const add = (builder: RunBuilder) => {
        for (let index = 0; index < repeats; index++)
          builder.score("a9", 100, { repeat: `${index}` });
      };
      return gainOf({ scores: scores.with(9, 100), add }).oneScore.noise;
    };
    expect(noiseWith(8)).toBeUndefined();
    expect(noiseWith(9)).toMatchObject({ sd: 0 });
  });

  test("refuses a given noise that the repeats refute", () => {
    for (const noise of [0, 0.01]) {
      const { verdict } = gainOf({ scores, repeats: [48, 53], input: { noise } });
      expect(verdict.because).toContain("vary far more");
    }
  });

  test("counts lost attempts, and assumes many where only winners are logged", () => {
    const input = { noise: 1.5 };
    expect(gainOf({ scores, input }).verdict.answer).toBe("yes");
    expect(gainOf({ scores, input, header: { lostAttempts: 2000 } })).toMatchObject({
      oneScore: { attempts: 2012, errsLow: true },
      verdict: { answer: "no-evidence" },
    });
    const winners = [50, 52, 56, 60];
    expect(gainOf({ scores: winners, input }).verdict.because).toContain("only the winners");
    expect(gainOf({ scores: winners, input: { noise: 0.5 } }).verdict.answer).toBe("yes");
  });

  test("is about the named best, which may be worse than the seed or tie with it", () => {
    const input = { noise: 0 };
    const harmed = gainOf({ scores, input, header: { best: "a1" } });
    expect(harmed).toMatchObject({ estimate: -3, verdict: { answer: "harm" } });
    expect(gainAnswer(harmed)).toContain("a9 leads the seed by more");
    const tied = gainOf({ scores: scores.with(1, 50), input, header: { best: "a1" } });
    expect(tied).toMatchObject({ p: 1, verdict: { answer: "no-evidence" } });
  });

  test("is nothing where the best has the seed's code", () => {
    const add = (builder: RunBuilder) => {
      for (const id of ["a0", "a9"]) builder.agent(id).code = "same";
    };
    expect(gainOf({ scores, add })).toMatchObject({
      estimate: 0,
      verdict: { answer: "no-evidence" },
    });
  });

  test("needs the seed's score", () => {
    expect(gainOf({ scores: scores.with(0, NaN) }).reason).toContain("The seed has no score.");
  });

  test("rests on a held-out score only where that split's noise is known", () => {
    const heldOut = (best: number) => (builder: RunBuilder) => {
      builder.score("a0", 40, { split: "test" });
      builder.score("a9", best, { split: "test" });
    };
    expect(gainOf({ scores, input: { noise: 1 }, add: heldOut(41) })).toMatchObject({
      basis: "held-out",
      heldOut: { difference: 1 },
      verdict: { answer: "no-evidence" },
    });
    const repeats = [50.1, 49.9, 50.2, 49.8];
    expect(gainOf({ scores, repeats, add: heldOut(41) })).toMatchObject({
      basis: "model",
      verdict: { answer: "yes" },
    });
    expect(gainOf({ scores, repeats, add: heldOut(39) }).verdict.because).toContain("bear it out");
  });
});

describe("the net change", () => {
  test("finds harm only where the parents' luck can't explain it", () => {
    const answerAt = (noise?: number) => netChangeOf({ scores: losing, input: { noise } }).verdict;
    const losing = [50, 51, 47, 48, 46, 49, 47, 48, 45, 47, 48, 46];
    expect(answerAt(0).answer).toBe("harm");
    expect(answerAt(0.1).answer).toBe("harm");
    expect(answerAt(1).because).toContain("lucky parent");
    expect(answerAt(undefined).remedy).toContain("--noise");
  });

  test("gives no Yes where history was lost", () => {
    const rising = [50, 53, 55, 54.9, 58, 61, 63, 62.8, 66, 69, 71, 74];
    expect(netChangeOf({ scores: rising }).verdict.answer).toBe("yes");
    for (const header of [{ lostAttempts: 5 }, { attemptsUnknown: true as const }]) {
      expect(netChangeOf({ scores: rising, header })).toMatchObject({
        biases: expect.arrayContaining(["lost-history"]),
        verdict: { answer: "cant-tell" },
      });
    }
  });

  test("doesn't take crashes for hidden losers where the score is at its ceiling", () => {
    const add = (builder: RunBuilder) => {
      for (let step = 20; step < 40; step++) {
        builder.revisions.push({
          step,
          parent: "a1",
          child: `c${step}`,
          targets: [],
          viable: false,
        });
      }
    };
    const result = netChangeOf({ scores: [0, ...Array(12).fill(100)], input: { noise: 0 }, add });
    expect(result.biases).toBeUndefined();
    expect(result.verdict.answer).toBe("no-evidence");
  });

  test("still counts the children where they are too few for a verdict", () => {
    expect(netChangeOf({ scores: [50, 52, 52, 49], input: { noise: 0 } })).toMatchObject({
      revisions: 3,
      scores: { above: 1, below: 1 },
      verdict: { answer: "cant-tell" },
    });
  });
});

test("noise is refused for a run with tasks", () => {
  const builder = new RunBuilder();
  builder.agent("a").outcomes.push({ task: builder.task("t"), score: 1 });
  const runs = [{ run: builder.build(HEADER), input: { noise: 1 } }];
  expect(() => new Dataset({ runs }, {}, new WarningLog())).toThrow("one score an agent");
});
