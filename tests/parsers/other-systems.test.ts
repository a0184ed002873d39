// HGM and HyperAgents are known only from their source, so these fixtures follow that.
import { describe, expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { node, performance, swe } from "../support/dgm.js";
import { folder, without } from "../support/files.js";
import { expectRoundTrips } from "../support/round-trip.js";

describe("HGM", () => {
  const id = (n: number) => `20260101_00000${n}_000000`;
  const snapshot = (...parents: number[]) => {
    const nodes = parents.map((parent_id, i) => ({
      commit_id: id(i + 1),
      id: i + 1,
      parent_id,
      mean_utility: "Infinity",
    }));
    // Python writes Infinity as a bare word.
    const text = JSON.stringify({ n_task_evals: 1, nodes }, null, 2);
    return `${text.replaceAll('"Infinity"', "Infinity")}\n`;
  };
  const RUN = {
    "hgm_metadata.jsonl": snapshot(0).repeat(2000) + snapshot(0, 1),
    "initial/metadata.json": node(undefined, undefined, performance([4], [1, 2, 3])),
    [`${id(1)}/metadata.json`]: node("initial", swe(1), performance([1], [2, 3])),
    [`${id(2)}/metadata.json`]: node(id(1), swe(1), performance([1], [2])),
    [`${id(3)}/metadata.json`]: node("initial", swe(2), null),
  };

  test("is a random draw whose anytime results aren't promised, in its export and counts too", async () => {
    const [run] = (await expectRoundTrips(folder(RUN))).runs;
    expect(run).toMatchObject({ format: "hgm", draw: "random", attempts: 3, viable: 2 });
    expect(run.directedness).toMatchObject({
      eligible: 1,
      anytimeValid: false,
      excluded: { targetNotInPool: 1, childNotEvaluated: 1 },
    });
  });

  test("a missing node is reported, even when the last snapshot is cut off", async () => {
    const tree = {
      ...without(RUN, `${id(1)}/metadata.json`),
      "hgm_metadata.jsonl": RUN["hgm_metadata.jsonl"] + snapshot(0).slice(0, 40),
    };
    const inspection = await inspect(folder(tree));
    expect(inspection.runs[0].attempts).toBe(3);
    expect(warning(inspection, "missing-nodes")).toMatch(/1 of 2 nodes: .*1 attempt from them/);
    expect(warning(inspection, "incomplete-record")).not.toBe("");
  });

  test("an unknown parent is refused", async () => {
    const tree = { ...RUN, [`${id(3)}/metadata.json`]: node("nobody", swe(2), null) };
    expect(await refusal(inspect(folder(tree)))).toMatch(/metadata.json: the parent "nobody"/);
  });
});

describe("HyperAgents", () => {
  const json = JSON.stringify;
  const report = (question_ids_passed: unknown[], question_ids_failed: unknown[]) =>
    json({ question_ids_passed, question_ids_failed });
  const RUN = {
    "archive.jsonl": [["initial"], ["initial", 1], ["initial", 1, 2]]
      .map((archive) => `${json({ archive })}\n`)
      .join(""),
    "gen_initial/review_eval/report.json": report([1], [2, 3]),
    "gen_initial/review_eval_val/report.json": report(["1"], ["2"]),
    "gen_initial/polyglot_eval/report.json": json(performance([], [1], [2])),
    "gen_1/metadata.json": json({ parent_genid: "initial", valid_parent: true }),
    "gen_1/review_eval/report.json": report([1, 2], [3]),
    "gen_1/review_eval_val/report.json": report([], [1, 2]),
    "gen_1/polyglot_eval/report.json": json(performance([2], [1])),
    "gen_2/metadata.json": json({ parent_genid: 1, valid_parent: false }),
  };

  test("has no targets, and a net change on each split", async () => {
    const [run] = (await expectRoundTrips(folder(RUN))).runs;
    expect(run).toMatchObject({
      draw: "none",
      attempts: 2,
      viable: 1,
      directedness: { reason: "No targets were drawn." },
    });
    expect(run.netChange.bySplit).toMatchObject([
      { split: "train", repaired: 2, meanPoints: 40 },
      { split: "val", broken: 1 },
    ]);
  });

  test("what can't be used is reported, and what is lost is refused", async () => {
    const inspection = await inspect(
      folder({ ...RUN, "gen_3/metadata.json": "{}", "gen_1/maze_eval/report.json": "{}" }),
    );
    expect(warning(inspection, "unrecorded-folders")).toMatch(/1 generation: 3/);
    expect(warning(inspection, "log-unscored")).toMatch(/"maze"/);
    expect(await refusal(analyze(folder(without(RUN, "gen_2/metadata.json"))))).toMatch(
      /gen_2.metadata.json: it is missing/,
    );
    expect(
      await refusal(analyze(folder({ ...RUN, "gen_1/metadata.json": json({ parent_genid: 2 }) }))),
    ).toMatch(/not an earlier generation/);
  });
});
