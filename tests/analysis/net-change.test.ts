import { expect, test } from "vitest";
import { expectClose, warning } from "../support/checks.js";
import { analyzeTree, outcomes, STUDY, tasks } from "../support/tables.js";

test("viable children count, goals included, over the tasks that both ran", async () => {
  const { pooled, analyses } = await analyzeTree({
    "revisions.csv": "parent,child,goal,viable\np,a,tidy,\np,b,,yes\np,c,,no\n",
    "outcomes.csv": outcomes({ p: "0000011.", a: "11111110", b: "0...10.1", c: "0000000" }),
  });
  expect(pooled.netChange).toMatchObject({
    revisions: 2,
    repaired: 6,
    broken: 1,
    above: 1,
    below: 0,
  });
  expectClose(pooled.netChange.meanPoints, (500 / 7 + 0) / 2);
  expect(pooled.netChange.meanBreakage).toBe((0 + 1) / 2);
  expect(analyses[2].changes.map(({ child, tasks }) => [child, tasks])).toEqual([
    ["a", 7],
    ["b", 3],
    ["c", 7],
  ]);
  expectClose(
    analyses[2].changes.map(({ p }) => p),
    [2 / 2 ** 5, 1, 2 / 2 ** 2],
  );
});

test("each split is reported apart, and says whether the editor saw it", async () => {
  const { pooled } = await analyzeTree({ ...STUDY, "tasks.csv": tasks("split", "ddddhhh") });
  const rows = pooled.netChange.bySplit.map(({ split, shown, repaired, broken }) => [
    split,
    shown,
    repaired,
    broken,
  ]);
  expect(rows).toEqual([
    ["(no split)", false, 0, 1],
    ["d", true, 3, 0],
    ["h", false, 1, 0],
  ]);
});

test("a viable child that shares no task with its parent is reported, not scored as 0", async () => {
  const results = await analyzeTree({
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": outcomes({ p: "01", a: "..1" }),
  });
  expect(results.pooled.netChange).toEqual({ revisions: 0, reason: expect.any(String) });
  expect(warning(results, "unpaired-children")).toMatch(/1 child: a/);
});

test("breakage is absent where the parent passed nothing", async () => {
  const { pooled } = await analyzeTree({
    "revisions.csv": "parent,child\np,a\n",
    "outcomes.csv": outcomes({ p: "00", a: "01" }),
  });
  expect(Object.keys(pooled.netChange.absent)).toEqual(["meanBreakage"]);
});
