// Scores from after a run change nothing that is about its edits.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, revisionTasks, type Results } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { folder } from "../support/files.js";
import { analyzeWith, fileWith, GEPA_RUN, heldOutTable, RUN, SCORES } from "../support/held-out.js";
import { basePlan, DATA } from "../support/review.js";
import { planOn, tasks } from "../support/tables.js";

const aboutEdits = ({ runs, pooled, analyses, grids, warnings }: Results) => ({
  runs: [...runs, pooled].map((run) => ({ ...run, gain: undefined })),
  analyses: analyses.filter(({ kind }) => (kind as string) !== "gain"),
  grids,
  warnings,
});

test.each([
  ["tables", RUN, ["p", "b", "a", "c"]],
  ["GEPA", GEPA_RUN, ["0", "2", "1"]],
])("any scores of some of the agents of %s leave the rest as it was", async (_, run, agents) => {
  const options = { resamples: 200, dynamics: true };
  const expected = aboutEdits(await analyze(folder(run), options));
  const digits = fc.stringMatching(/^[017]{5}$/);
  const scored = fc.array(digits, { minLength: 2, maxLength: agents.length - 1 });
  await fc.assert(
    fc.asyncProperty(scored, async (scores) => {
      const table = heldOutTable(
        Object.fromEntries(scores.map((row, index) => [agents[index], row])),
      );
      expect(aboutEdits(await analyzeWith(run, table, options))).toEqual(expected);
    }),
    { seed: 1, numRuns: 10, examples: [[agents.slice(1).map(() => "01101")]] },
  );
});

test.each([
  ["tables", RUN, ["p", "b", "a", "c"]],
  ["GEPA", GEPA_RUN, ["0", "2", "1"]],
])("scores of every agent of %s change net change alone", async (_, run, agents) => {
  const options = { resamples: 200, dynamics: true };
  const rest = (results: Results) => {
    const { runs, analyses, ...others } = aboutEdits(results);
    return {
      ...others,
      runs: runs.map((each) => ({ ...each, netChange: undefined })),
      analyses: analyses.filter(({ kind }) => kind !== "net-change"),
    };
  };
  const scores = agents.map((agent, index) => [agent, "1".repeat(index).padEnd(5, "0")]);
  const results = await analyzeWith(run, heldOutTable(Object.fromEntries(scores)), options);
  expect(rest(results)).toEqual(rest(await analyze(folder(run), options)));
  expect(results.pooled.netChange).toMatchObject({
    basis: { on: "held-out", revisions: agents.length - 1 },
  });
});

test("the rows for one's own model leave them out", async () => {
  const given = await revisionTasks(folder(RUN), { heldOutScores: fileWith(SCORES) });
  expect([...given.rows]).toEqual([...(await revisionTasks(folder(RUN))).rows]);
});

test("net change takes them where it names their split", async () => {
  const heldOutScores = fileWith(heldOutTable({ p: "0001", a: "1101", b: "1110", c: "0000" }));
  const analyses = [{ id: "later", kind: "net-change", split: "test" }];
  const { pooled } = await planOn(RUN, { analyses }, { heldOutScores });
  expect(pooled.netChange).toMatchObject({ revisions: 3, repaired: 3, broken: 2 });
});

test("a hypothesis that names their split doesn't bring them into the others", async () => {
  const plan = basePlan();
  const scores = { p: "011", a: "000", b: "111", c: "001", d: "011", e: "010", f: "111" };
  const heldOutScores = fileWith(heldOutTable(scores));
  const later = { ...plan.hypotheses[2], id: "H4", split: "test" };
  const before = await planOn(DATA, { hypotheses: plan.hypotheses });
  const after = await planOn(DATA, { hypotheses: [...plan.hypotheses, later] }, { heldOutScores });
  expect(after.hypotheses!.slice(0, 3)).toEqual(before.hypotheses);
  // Of the parent's two passes, the three children of arm x break 2, 1 and 1, and the others none.
  expect(after.hypotheses![3]!.estimate).toBeCloseTo((100 * 4) / 6);
});

test("their split is held out though a plan lists only others", async () => {
  const results = await planOn(
    DATA,
    { heldOut: ["h"] },
    { heldOutScores: fileWith(heldOutTable({ p: "0" })) },
  );
  expect(results.heldOut).toEqual(["test", "h"]);
});

test("they can't share a split with tasks that the loop selected on", async () => {
  const table = "task,split,after_run\nt7,val,false\nt8,val,true\n";
  expect(await refusal(analyze(folder({ ...RUN, "tasks.csv": table })))).toContain('split "val"');
});

test("a loop that selected on a split called test needs them for both the seed and the best", async () => {
  const run = { ...RUN, "tasks.csv": tasks("split", "xxxxxxxx").replaceAll(",x", ",test") };
  expect((await analyzeWith(run, SCORES)).heldOut[0]).toBe("held-out");
  const onlySeed = analyzeWith(run, heldOutTable({ seed: "01" }));
  expect(await refusal(onlySeed)).toContain('the best, "b", has none');
});
