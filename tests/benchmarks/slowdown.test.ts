import { expect, test } from "vitest";
import { slowdownOf } from "./slowdown.js";

const RELEASE_SECONDS = [1, 1, 1, 1, 1];

test.each([
  ["ok", "a faster build", [0.5, 0.6, 0.5, 0.4, 0.5]],
  ["ok", "a steady loss within the allowance", [1.2, 1.21, 1.19, 1.2, 1.2]],
  ["unsure", "one disturbed round", [1, 1.1, 5, 1, 1.1]],
  ["loss", "a steady loss beyond the allowance", [1.3, 1.32, 1.29, 1.31, 1.3]],
  ["loss", "a loss without noise", [2, 2, 2, 2, 2]],
])("the verdict is %s for %s", (verdict, _, currentSeconds) => {
  expect(slowdownOf(currentSeconds, RELEASE_SECONDS).verdict).toBe(verdict);
});

test("a drift in the machine's speed that falls on both builds hides no loss", () => {
  const { ratio, verdict } = slowdownOf([1.5, 3.1, 5.9, 12], [1, 2, 4, 8]);
  expect(ratio).toBeCloseTo(1.5, 1);
  expect(verdict).toBe("loss");
});
