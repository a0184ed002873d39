import { describe, expect, test } from "vitest";
import R from "../../oracles/study.json";
import { expectClose, refusal, warning } from "../../support/checks.js";
import type { Tree } from "../../support/files.js";
import { outcomes, planOn, tasks } from "../../support/tables.js";

const term = (weight: number, where: object) => ({ weight, where });

describe("against R, from the raw outcomes", async () => {
  const study = {
    "revisions.csv": `parent,child,target,setting,combination,feedback,scope\n${R.revisions.join("\n")}\n`,
    "outcomes.csv": outcomes(R.agents),
    "tasks.csv": tasks("split", "d".repeat(30) + "t".repeat(30)),
  };
  const paired = { pairedBy: ["combination"], clusterBy: ["parent", "target"] };
  const cell = (weight: number, scope: string, feedback: string) =>
    term(weight, { scope, feedback });
  const measures = [
    { measure: "target-repair" },
    { measure: "breakage", split: "t" },
    { measure: "net-change", split: "t" },
  ];
  const { hypotheses, analyses } = await planOn(study, {
    resamples: 200_000,
    bootstrap: "percentile",
    by: ["setting"],
    hypotheses: [
      {
        id: "H1",
        alternative: "greater",
        contrast: [term(1, { feedback: "shown" }), term(-1, { feedback: "control" })],
      },
      {
        id: "H2",
        alternative: "greater",
        contrast: [term(1, { scope: "whole" }), term(-1, { scope: "module" })],
      },
      {
        id: "H3",
        contrast: [
          cell(1, "module", "shown"),
          cell(-1, "whole", "shown"),
          cell(-1, "module", "control"),
          cell(1, "whole", "control"),
        ],
      },
    ].map((hypothesis, i) => ({ ...hypothesis, ...measures[i], ...paired })),
    families: [{ hypotheses: ["H1", "H2", "H3"] }],
    analyses: [{ id: "cells", kind: "cells", by: ["setting", "feedback", "scope"], measures }],
  });

  test.each(hypotheses!.map((result) => [result.id, result.group.setting, result]))(
    "%s, %s",
    (id, setting, ours) => {
      const { units, clusters, enumerated, estimate, p, pAdjusted, interval } =
        R.contrasts[setting][id];
      expect(ours).toMatchObject({ units, clusters, enumerated, dropped: 0 });
      expectClose(ours.estimate, estimate);
      // R's sampled p has five times our draws, and Holm multiplies by 3 at most.
      const slack = enumerated ? 1e-12 : 4.5 * ours.monteCarloError;
      expect(Math.abs(ours.p - p)).toBeLessThan(slack);
      expect(Math.abs(ours.pAdjusted - pAdjusted)).toBeLessThan(3 * slack);
      for (const end of [0, 1]) {
        expect(Math.abs(ours.interval[end] - interval[end])).toBeLessThan(
          0.02 * (interval[1] - interval[0]),
        );
      }
    },
  );

  test.each(R.cells)(
    "the cell $setting, $feedback, $scope",
    ({ repair, breakage, change, ...group }) => {
      const { result } = analyses[0].groups.find((found) =>
        Object.keys(group).every((key) => found.group[key] === group[key]),
      );
      expectClose(
        result.means.map((mean) => mean.meanPoints),
        [repair, breakage, change],
      );
    },
  );
});

describe("a small design", () => {
  const ROWS = ["p,a,t1,x,1", "p,b,t1,y,1", "p,c,t2,x,2", "p,d,t2,y,2"];
  const study = (rows = ROWS, more = {}) => ({
    "revisions.csv": `parent,child,target,arm,unit\n${rows.join("\n")}\n`,
    "outcomes.csv": outcomes({ p: "0001", a: "1001", b: "0001", c: "1101", d: "0100" }),
    ...more,
  });
  const H = {
    id: "H",
    measure: "net-change",
    pairedBy: ["unit"],
    contrast: [term(1, { arm: "x" }), term(-1, { arm: "y" })],
  };
  const run = (tree: Tree, change = {}, plan = {}) =>
    planOn(tree, { hypotheses: [{ ...H, ...change }], ...plan });

  test("passes its checks, and says that two clusters can show nothing", async () => {
    const results = await run(study());
    expect(results.hypotheses).toMatchObject([{ units: 2, estimate: 37.5, p: 0.5 }]);
    expect(results.hypotheses![0].verdict).toMatchObject({
      answer: "cant-tell",
      because: expect.stringMatching(/Only 2 clusters/),
    });
    expect(results.warnings.filter(({ code }) => code !== "draw-assumed")).toEqual([]);
  });

  test("a non-viable child is its parent unchanged, or is dropped with its unit", async () => {
    const tree = study(ROWS.with(2, "p,,t2,x,2"));
    expect((await run(tree)).hypotheses).toMatchObject([{ units: 2, estimate: 12.5 }]);
    const dropped = await run(tree, { nonViable: "drop" });
    expect(dropped.hypotheses).toMatchObject([{ units: 1, dropped: 1, estimate: 25 }]);
    expect(warning(dropped, "missing-cell")).toMatch(/drops 1 unit .*unit = 2/);
  });

  test.each([
    ["unbalanced-units", study([...ROWS, "p,e,t2,y,2"]), /1 \+ 1, 1 \+ 2 revisions/],
    ["target-passed", study(ROWS.with(0, "p,a,t4,x,1")), /"t4" by "p"/],
    [
      "held-out-shown",
      study(ROWS, { "tasks.csv": "task,split\nt1,dev\nt2,test\nt3,test\nt4,dev\n" }),
      /"t2" of "test"/,
    ],
    ["empty-level", study(ROWS.with(0, "p,a,t1,x,")), /1 attempt with no unit/],
  ])("%s", async (code, tree, message) => {
    expect(warning(await run(tree), code)).toMatch(message);
  });

  test("a missing cell is reported, unless the plan expects it", async () => {
    const cells = {
      id: "c",
      kind: "cells",
      by: ["arm", "unit"],
      measures: [{ measure: "accuracy" }],
    };
    const missing = async (more: object) =>
      warning(
        await planOn(study(ROWS.slice(0, 3)), { analyses: [{ ...cells, ...more }] }),
        "missing-cell",
      );
    expect(await missing({})).toMatch(/\(arm = y, unit = 2\)/);
    expect(await missing({ emptyCells: [{ arm: "y", unit: 2 }] })).toBe("");
  });

  test.each([
    [
      study(ROWS, { "tasks.csv": "task,split\nt1,dev\nt1,test\n" }),
      {},
      /row 3.*can't be in two splits/,
    ],
    [
      study(),
      { contrast: [term(1, { arm: "X " })] },
      /no attempt has arm = "X ". Did you mean "x"/,
    ],
    [study(), { pairedBy: ["units"] }, /Did you mean "unit"/],
    [study(), { clusterBy: ["child"] }, /has no single child/],
    [study(), { split: "test" }, /no task is in the split "test"/],
    [
      study(),
      { measure: "cause-repair", cause: "rule" },
      /no parent's failure has the cause "rule"/,
    ],
    [
      study(),
      { contrast: [term(1, { arm: "x", child: "b" })] },
      /no selected attempt has those levels together/,
    ],
  ])("a mistake is an error, never an empty result: %#", async (tree, change, message) => {
    expect(await refusal(run(tree, change))).toMatch(message);
  });

  test("a hypothesis that a group can't test still counts in its family", async () => {
    const other = { ...H, id: "G", where: { unit: 1 } };
    const { hypotheses } = await planOn(study(), {
      by: ["unit"],
      hypotheses: [{ ...H, alternative: "greater" }, other],
      families: [{ hypotheses: ["H", "G"] }],
    });
    expect(hypotheses![1]).toMatchObject({ id: "H", group: { unit: "2" }, p: 0.5, pAdjusted: 1 });
  });
});
