import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { warning } from "../support/checks.js";
import { folder } from "../support/files.js";
import { analyzeTree, outcomes, planOn, STUDY } from "../support/tables.js";

const OUTCOMES = STUDY["outcomes.csv"];
const siblings = (
  n: number,
  scores: (child: number) => string,
  row: (child: number) => string,
) => ({
  "revisions.csv": `parent,child,target,arm,unit\n${Array.from({ length: n }, (_, i) => `p,c${i},${row(i)}\n`).join("")}`,
  "outcomes.csv": outcomes({
    p: "0".repeat(40),
    ...Object.fromEntries(Array.from({ length: n }, (_, i) => [`c${i}`, scores(i)])),
  }),
});

test.each([
  ["draw-overridden", { "runs.csv": "run,draw\nstudy,not-random\n" }, { draw: "random" }],
  [
    "draw-screened",
    { "outcomes.csv": "agent,task,score,screening\np,t1,0,\na,t1,1,\na,t2,1,a\n" },
    {},
  ],
  ["unknown-target", { "revisions.csv": "parent,child,target\np,a,t99\n" }, {}],
  ["similar-ids", { "outcomes.csv": `${OUTCOMES}a,T1,1\n` }, {}],
  [
    "other-scorings",
    { "outcomes.csv": "agent,task,score,scoring\np,t1,0,\na,t1,1,\na,t2,1,lax\n" },
    {},
  ],
])("%s", async (code, tree, options) => {
  expect(warning(await analyzeTree(STUDY), code)).toBe("");
  expect(warning(await analyzeTree({ ...STUDY, ...tree }, options), code)).not.toBe("");
});

test("skewed-clusters", async () => {
  const gain = (i: number) => "1".repeat(i === 1 ? 40 : i % 2).padEnd(40, "0");
  const tree = siblings(20, gain, (i) => `,${i % 2},${i >> 1}`);
  const analyses = [
    {
      id: "x",
      kind: "paired",
      measure: "net-change",
      factor: "arm",
      levels: [0, 1],
      pairedBy: ["unit"],
    },
  ];
  expect(warning(await planOn(tree, { analyses }), "skewed-clusters")).toMatch(/approximate/);
});

test("duplicate-run: a copy under another name", async () => {
  expect(warning(await analyze([folder(STUDY, "a"), folder(STUDY, "b")]), "duplicate-run")).toMatch(
    /count those twice/,
  );
});
