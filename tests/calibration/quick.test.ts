// A few scenarios of the calibration, each with enough studies to catch an error rate of 15%.
// `npm run calibrate` runs them all, and catches a finer fault.
import { expect, test } from "vitest";
import { SCENARIOS } from "./scenarios.js";
import { errsTooOften, fails, tallyScenario } from "./tally.js";

const QUICK = SCENARIOS.filter((scenario) => scenario.quickStudies !== undefined);

test.each(QUICK)("$section: $name", async (scenario) => {
  const tallies = await tallyScenario(scenario, scenario.quickStudies);
  expect(tallies).not.toEqual([]);
  expect(tallies.filter((tally) => fails(tally, scenario))).toEqual([]);
});

test.each(QUICK)(
  "$name has studies enough to catch a test that errs 15% of the time",
  (scenario) => {
    const studies = scenario.quickStudies;
    // Such a test shows at least this many errors in 19 of 20 calibrations.
    const wrong = 0.15 * studies - 1.645 * Math.sqrt(studies * 0.15 * 0.85);
    const tally = { method: "", studies, answered: studies, wrong, findable: 0, found: 0 };
    expect(errsTooOften({ ...tally, kind: "test" })).toBe(true);
  },
);
