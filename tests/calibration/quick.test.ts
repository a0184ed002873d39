// The calibration study on its first few seeds, which catches a gross error.
// `npm run calibrate` catches a fine one.
import { expect, test } from "vitest";
import type { Scenario } from "./judge.js";
import { SCENARIOS } from "./scenarios.js";
import { SCREENING } from "./screening.js";
import { fails, tallyScenario } from "./tally.js";

const STUDIES = 40;
/** Some 250 rates are checked, so each is allowed a wide margin. */
const STANDARD_ERRORS = 4;

test.each(SCENARIOS)("$section: $name", async (scenario) => {
  const tallies = await tallyScenario(scenario, STUDIES);
  expect(tallies.some(({ answered }) => answered > 0)).toBe(true);
  expect(tallies.filter((tally) => fails(tally, STANDARD_ERRORS))).toEqual([]);
});

test("a wrong test would be caught: the unadjusted one, under screening", async () => {
  const [screening] = SCREENING;
  const allTakenAsValid: Scenario = {
    ...screening,
    async study(seed) {
      const answers = await screening.study(seed);
      return answers.map((answer) => ({ ...answer, standing: "valid" }));
    },
  };
  const tallies = await tallyScenario(allTakenAsValid, STUDIES);
  const caught = tallies.filter((tally) => fails(tally, STANDARD_ERRORS));
  expect(caught.map(({ method }) => method)).toEqual(["Exact test, unadjusted"]);
});
