import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { warning } from "../support/checks.js";
import { folder } from "../support/files.js";
import { analyzeTree, STUDY } from "../support/tables.js";

const OUTCOMES = STUDY["outcomes.csv"];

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

test("duplicate-run: a copy under another name", async () => {
  expect(warning(await analyze([folder(STUDY, "a"), folder(STUDY, "b")]), "duplicate-run")).toMatch(
    /count those twice/,
  );
});
