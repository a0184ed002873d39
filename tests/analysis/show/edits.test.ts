import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sentenceDiff } from "../../../src/analysis/show/sentence-diff.js";
import { analyze, inspect, show } from "../../../src/index.js";
import { WarningLog } from "../../../src/model/warning-log.js";
import { readInputs } from "../../../src/node/read-inputs.js";
import { cli } from "../../support/cli.js";
import { RUN, tarGzOf, zipOf } from "../../support/dgm.js";
import { folder, read, ROOT, under, without, type Tree } from "../../support/files.js";
import { logFiles, proposal, stateFiles } from "../../support/gepa.js";
import { printed } from "../../support/show.js";

const lastEdit = (story) => story.path.at(-1).origin.parents[0].edit;

describe("GEPA's texts", () => {
  const texts = [
    {
      instructions: "Read the question twice. Give the final answer as a number.",
      style: "Brief.",
    },
    {
      instructions:
        "Read the question twice. Give the final answer as one number. Check the units.",
      style: "Brief.",
    },
  ];
  const rejected = { ...texts[1], style: "Long." };
  const run = {
    trace: [
      { ...proposal(0, [0], "0", "1"), new_program_idx: 1 },
      { ...proposal(1, [1], "0", "0"), proposed_candidate: rejected },
    ],
    parents: [[0]],
    validation: ["00", "10"],
  };

  const iteration = (name: string, meta: object, scores?: number[], components?: object): Tree =>
    under(`iterations/${name}`, {
      "meta.json": JSON.stringify(meta),
      ...(scores && { "val_scores.json": JSON.stringify(scores) }),
      ...(components && {
        "components/_index.json": '{"instructions": "component_00.txt", "style": "style.txt"}',
        "components/component_00.txt": components.instructions,
        "components/style.txt": components.style,
      }),
    });
  const step = (index: number, parent: string, after: number) => ({
    trace_i: index,
    parent_iteration_ids: [parent],
    subsample_ids: [index],
    subsample_scores_before: [0],
    subsample_scores_after: [after],
  });
  const tree = (components: object[] = []): Tree => ({
    ...iteration(
      "seed",
      { accepted: true, candidate_idx: 0, parent_iteration_ids: [] },
      [0, 0],
      components[0],
    ),
    ...iteration(
      "x",
      { accepted: true, candidate_idx: 1, ...step(0, "seed", 1) },
      [1, 0],
      components[1],
    ),
    ...iteration("y", { accepted: false, ...step(1, "x", 0) }, undefined, components[2]),
  });

  const layouts = {
    state: stateFiles(run, { program_candidates: texts }),
    result: logFiles(run, { candidates: texts }),
    tree: tree([...texts, rejected]),
  };
  const beside = { "candidates.json": JSON.stringify(texts) };
  const withList = {
    "state and list": { ...stateFiles(run), ...beside },
    "tree and list": { ...tree(), ...beside },
  };

  test.each(Object.entries({ ...layouts, ...withList }))(
    "a candidate's, in %s",
    async (_, files) => {
      const story = await show(folder(files), "best");
      expect(lastEdit(story).components).toMatchObject([
        { name: "instructions", before: texts[0].instructions, after: texts[1].instructions },
        { name: "style", before: "Brief.", after: "Brief." },
      ]);
      const inManual = /```text\n(Edit: [^`]+)```/.exec(read(ROOT, "docs/show.md"))[1];
      expect(printed(story)).toContain(`${inManual}\nUnchanged: style.`);
    },
  );

  test.each(Object.entries(layouts))("a rejected proposal's, in %s", async (_, files) => {
    const { components } = lastEdit(await show(folder(files), "proposal-1"));
    expect(components[1]).toMatchObject({ before: "Brief.", after: "Long." });
  });

  test("a text that is lost is never shown as deleted", async () => {
    const damaged = without(layouts.tree, "iterations/x/components/style.txt");
    expect(lastEdit(await show(folder(damaged), "1"))).toEqual({
      reason: "In GEPA's log, a part of candidate-1 is missing or is not text.",
    });
    expect(lastEdit(await show(folder(stateFiles(run)), "1")).reason).toMatch(/doesn't hold/);
  });

  test("a broken file of texts costs only the edit", async () => {
    const story = await show(folder({ ...tree(), "candidates.json": "[{" }), "1");
    expect(lastEdit(story).reason).toMatch(/^study\/candidates.json.*not JSON/);
    expect(story.sinceSeed[0].repaired).toEqual(["val/0"]);
  });

  test("no analysis holds a text, or reads a file for one", async () => {
    const path = folder({
      ...under("gepa", { ...layouts.tree, ...beside }),
      ...under("dgm", { ...RUN, "a/model_patch.diff": "+Check the units.\n" }),
    });
    expect(JSON.stringify([await analyze(path), await inspect(path)])).not.toContain("the units");
    const hashes = new Map();
    await readInputs([{ path }], new WarningLog(), { hashes });
    const filesRead = [...hashes.values()].flatMap((files) => [...files.keys()]).join();
    expect(filesRead).toContain("meta.json");
    expect(filesRead).not.toMatch(/components|candidates|model_patch/);
  });
});

describe("patches", () => {
  const patch = "--- a/agent.py\n+++ b/agent.py\n@@ -1 +1 @@\n-\ttries = 1\n+\ttries = 3\n";
  const files = { ...RUN, "a/model_patch.diff": patch };

  test("are read from a folder, an archive, and an archive in a folder", async () => {
    const zipped = folder({ "run.zip": await zipOf(under("run", files)) });
    const tarred = `${folder({ "run.tar.gz": await tarGzOf(files) })}/run.tar.gz`;
    for (const path of [folder(files), zipped, tarred]) {
      const story = await show(path, "a");
      expect(lastEdit(story)).toEqual({ patch });
      expect(printed(story)).toContain(`Edit\n${patch}`);
    }
  });

  test("one that is missing is named", async () => {
    expect(lastEdit(await show(folder(files), "c")).reason).toContain("no c/model_patch.diff");
  });

  test("of HGM and HyperAgents", async () => {
    const hgm = {
      ...without(files, "dgm_metadata.jsonl"),
      "hgm_metadata.jsonl":
        '{"n_task_evals": 8, "nodes": [{"commit_id": "a", "id": 1, "parent_id": 0}]}',
    };
    expect(lastEdit(await show(folder(hgm), "a"))).toEqual({ patch });
    const report = (passed, failed) =>
      JSON.stringify({ question_ids_passed: passed, question_ids_failed: failed });
    const hyperAgents = {
      "archive.jsonl": '{"current_genid": 1, "archive": ["initial", 1]}\n',
      "gen_initial/review_eval/report.json": report([], ["q"]),
      "gen_1/review_eval/report.json": report(["q"], []),
      "gen_1/metadata.json": '{"parent_genid": "initial", "valid_parent": true}',
      "gen_1/agent_output/model_patch.diff": patch,
    };
    expect(lastEdit(await show(folder(hyperAgents), "best"))).toEqual({ patch });
  });

  test("the command prints no control character, and all of a long patch only when asked", () => {
    const long = `+\x1b[2Jred\rtext\u202e\x9b\n${"+line\n".repeat(99)}`;
    const path = folder({ ...RUN, "a/model_patch.diff": long });
    const brief = cli(["show", path, "a"]).stdout;
    expect(brief).toContain("+\ufffd[2Jred text\ufffd\ufffd\n");
    expect(brief).toContain("... 60 more lines");
    const whole = cli(["show", path, "c", "--steps", "--all"]).stdout;
    expect(whole.match(/^\+line$/gm)).toHaveLength(99);
    expect(lastEdit(JSON.parse(cli(["show", path, "--json"]).stdout)).patch).toBe(long);
  });
});

describe("the diff of sentences", () => {
  test("leaves out nothing of either text", () => {
    const word = fc.constantFrom("add", "the", "numbers", "carefully", "up.", "now!", "\n", "1.");
    const text = fc.array(word, { maxLength: 40 }).map((words) => words.join(" "));
    const ink = (value: string) => value.replace(/\s/g, "");
    fc.assert(
      fc.property(text, text, text, (start, middle, other) => {
        const before = `${start} ${middle} ${start}`;
        const after = `${start} ${other} ${start}`;
        const lines = sentenceDiff(before, after);
        const side = (dropped: string, marked: RegExp) =>
          lines
            .filter(({ change }) => change !== dropped)
            .map((line) => line.text.replace(marked, "").replace(/\[-|-\]|\{\+|\+\}/g, ""))
            .join("");
        expect(ink(side("added", /\{\+.*?\+\}/g))).toBe(ink(before));
        expect(ink(side("removed", /\[-.*?-\]/g))).toBe(ink(after));
      }),
    );
  });

  test("ends a sentence at a number, but not at that of a list's item", () => {
    const lines = sentenceDiff("", "1. Answer from 0 to 999. Be brief.");
    expect(lines.map(({ text }) => text)).toEqual(["1. Answer from 0 to 999.", "Be brief."]);
  });

  test("shows a change of indentation, which matters in code", () => {
    expect(sentenceDiff("if a:\n  b()\nc()", "if a:\n  b()\n  c()").at(-1)).toEqual({
      change: "reworded",
      text: "{+  +}c()",
    });
  });
});
