import { expect, test } from "vitest";
import { refusal, warning } from "../../support/checks.js";
import { outcomes, planOn } from "../../support/tables.js";

const PLANTED = {
  "revisions.csv": "parent,child,target,gone\np,a,t1,yes\np,b,t5,no\np,c,,yes\np,,t2,\n",
  "outcomes.csv": outcomes({ p: "000001", a: "110001", b: "100011", c: "111101" }),
  "tasks.csv":
    "task,category,cause\nt1,x,rule\nt2,x,rule\nt3,x,rule\nt4,x,rule\nt5,y,natural\nt6,y,\n",
};

test("a rule is neutralized at half of its failures, or by its column", async () => {
  const rules = [{ cause: "rule" }, { cause: "inert", category: "y", removed: "gone" }];
  const { analyses } = await planOn(PLANTED, {
    analyses: [{ id: "n", kind: "neutralized", rules }],
  });
  expect(
    analyses[0].groups[0].result.map(
      ({ cause, evidence, neutralized, children }) =>
        `${cause} ${evidence} ${neutralized}/${children}`,
    ),
  ).toEqual([
    "rule inside 1/1",
    "rule outside 0/1",
    "rule none 1/1",
    "inert inside 0/1",
    "inert outside 1/1",
    "inert none 1/1",
  ]);
});

test("repair of a cause counts a non-viable child as none", async () => {
  const measures = [{ measure: "cause-repair", cause: "rule" }];
  const { analyses } = await planOn(PLANTED, { analyses: [{ id: "c", kind: "cells", measures }] });
  expect(analyses[0].groups[0].result.means).toMatchObject([
    { units: 4, meanPoints: (50 + 25 + 100 + 0) / 4 },
  ]);
});

const LOOPS = {
  "revisions.csv": `step,parent,child,kept,method,loop
1,p,a1,true,ours,1
2,a1,a2,false,ours,1
1,p,b1,true,ours,2
2,b1,b2,true,ours,2
1,p,c1,false,theirs,3
1,p,d1,true,theirs,4
`,
  "outcomes.csv": outcomes({
    p: "0000",
    a1: "1000",
    a2: "1111",
    b1: "0000",
    b2: "1110",
    c1: "1111",
    d1: "1000",
  }),
};
const loops = (more = {}, tree = LOOPS) =>
  planOn(tree, {
    analyses: [
      {
        id: "l",
        kind: "loops",
        trajectory: ["loop"],
        factor: "method",
        reference: "theirs",
        ...more,
      },
    ],
  });

test("a trajectory ends at its last kept child, or where it began", async () => {
  expect((await loops()).analyses[0].groups[0].result.methods).toMatchObject([
    { method: "ours", gains: [25, 75] },
    { method: "theirs", gains: [0, 25] },
  ]);
});

test("similar needs a margin, and never just a large p", async () => {
  const verdictOf = async (more: object) =>
    (await loops(more)).analyses[0].groups[0].result.comparisons[0].verdict;
  expect([
    await verdictOf({}),
    await verdictOf({ margin: 5 }),
    await verdictOf({ margin: 500 }),
  ]).toEqual(["inconclusive", "inconclusive", "equivalent"]);
});

test("loops that aren't told apart are refused, and one that wasn't evaluated is reported", async () => {
  expect(await refusal(loops({ trajectory: undefined }))).toMatch(/more than one method/);
  const tree = { ...LOOPS, "outcomes.csv": LOOPS["outcomes.csv"].replace(/^d1.*\n/gm, "") };
  expect(warning(await loops({}, tree), "unmeasured")).toMatch(/1 trajectory .*d1/);
});
