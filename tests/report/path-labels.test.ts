import { expect, test } from "vitest";
import { pathLabeller } from "../../src/report/path-labels.js";

test("paths are cut to two names, or to as many as tell them apart", () => {
  const alike = ["/d/mem/run1/results.json", "/d/none/run1/results.json"];
  expect(alike.map(pathLabeller(alike))).toEqual([
    "mem/run1/results.json",
    "none/run1/results.json",
  ]);
  expect(pathLabeller([alike[0], alike[0]])(alike[0])).toBe("run1/results.json");
});
