import { expect, test } from "vitest";
import { planChanges } from "../../../src/review/changes.js";
import type { Lock } from "../../../src/review/lock.js";
import { statementOf } from "../../../src/review/statement.view.js";

function planOf(measure: string, margin = 2) {
  return {
    inputs: [{ path: "data", lowerIsBetter: true }],
    hypotheses: [{ id: "H", measure, margin, alternative: "less" }],
  };
}

test.each([
  ["score", "in the score's unit: 2", true],
  ["net-change", "in points: 2", false],
])("the statement gives the unit and the sign of %s", (measure, margin, isNegated) => {
  const entry = { date: "", tool: "", planHash: "", hash: "", plan: planOf(measure), inputs: [] };
  const lock: Lock = { lockVersion: 1, entries: [entry] };
  const text = JSON.stringify(statementOf(lock));
  expect(text).toContain(margin);
  expect(text.includes("less means worse")).toBe(isNegated);
});

test.each([
  [{ minimize: "cost,time" }, true],
  [{}, false],
])("the statement gives the sign of scores for an input with %o", (rules, isNegated) => {
  const plan = { ...planOf("score"), inputs: [{ path: "data", ...rules }] };
  const entry = { date: "", tool: "", planHash: "", hash: "", plan, inputs: [] };
  const text = JSON.stringify(statementOf({ lockVersion: 1, entries: [entry] }));
  expect(text.includes("less means worse")).toBe(isNegated);
});

test("a changed margin of scores is not said to be in points", () => {
  expect(planChanges(planOf("score"), planOf("score", 3))).toMatchObject([
    { kind: "margin", what: "The margin of hypothesis H changed." },
  ]);
});
