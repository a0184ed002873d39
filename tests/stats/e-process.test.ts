import fc from "fast-check";
import { expect, test } from "vitest";
import { bernoulli } from "../../src/stats/discrete.js";
import { confidenceSequence, runningLogEValue } from "../../src/stats/e-process.js";
import { expectClose } from "../support/checks.js";

const trial = (q, observed) => ({ null: bernoulli(q), observed, look: true });

test("by enumeration, the e-value's null mean is 1 even when each chance depends on the past", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 19 }), { minLength: 7, maxLength: 7 }),
      (table) => {
        let mean = 0;
        for (let bits = 0; bits < 64; bits++) {
          let probability = 1;
          let repairs = 0;
          const trials = Array.from({ length: 6 }, (_, i) => {
            const q = table[repairs] / 20;
            const y = (bits >> i) & 1;
            probability *= y ? q : 1 - q;
            repairs += y;
            return trial(q, y);
          });
          mean += probability * Math.exp(runningLogEValue(trials).at(-1));
        }
        expectClose(mean, 1);
      },
    ),
    { numRuns: 20 },
  );
});

test("the confidence sequence is empty when the odds ratio changes midway", () => {
  const trials = [...Array(40).fill(trial(0.2, 1)), ...Array(400).fill(trial(0.2, 0))];
  expect(confidenceSequence(trials.slice(0, 40))).toEqual([expect.any(Number), Infinity]);
  expect(confidenceSequence(trials)).toBeUndefined();
});
