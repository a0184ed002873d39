import { describe, expect, test } from "vitest";
import type { StreamsEntry } from "../../src/analysis/streams/compute.js";
import type { Where } from "../../src/engine/where.js";
import { refusal } from "../support/checks.js";
import type { Tree } from "../support/files.js";
import { lines, streamsOf } from "../support/streams.js";
import { outcomes, planOn } from "../support/tables.js";

/** Three children, a to c, with these levels of the factor `setting`. */
async function childrenKept(levels: string[], where: Where): Promise<string[]> {
  const tree = {
    "revisions.csv": lines(
      "parent,child,setting",
      ...levels.map((level, index) => `p,${"abc"[index]},${level}`),
    ),
    "outcomes.csv": outcomes({ p: "0", a: "1", b: "1", c: "1" }),
  };
  const { analyses } = await planOn(tree, { analyses: [{ id: "x", kind: "net-change", where }] });
  const entry = analyses.find((analysis) => analysis.kind === "net-change")!;
  return entry.changes.map(({ child }) => child);
}

/** Three systems, a to c, with these levels of the column `setting`. */
function episodesWith(levels: string[]): Tree {
  const rows = levels.map((level, index) => `${"abc"[index]},1,t,1,${level}`);
  return { "web.csv": lines("system,run,task,score,setting", ...rows) };
}

async function systemsKept(levels: string[], where: Where): Promise<string[]> {
  const plan = { analyses: [{ id: "x", kind: "streams", where }] };
  const { analyses } = await planOn(episodesWith(levels), plan);
  return (analyses[0] as StreamsEntry).cells.map(({ system }) => system);
}

describe.each([
  { noun: "attempt", kept: childrenKept, unknownKey: /attempts have no "seting".*"setting"/ },
  { noun: "run", kept: systemsKept, unknownKey: /the runs have no "seting".*"setting"/ },
])("a filter on each $noun", ({ noun, kept, unknownKey }) => {
  test("a list matches any of its levels", async () => {
    expect(await kept(["x", "y", "z"], { setting: ["x", "z"] })).toEqual(["a", "c"]);
  });

  test("true matches a spreadsheet's TRUE", async () => {
    expect(await kept(["TRUE", "FALSE", "TRUE"], { setting: true })).toEqual(["a", "c"]);
  });

  test("1 matches 1.0, unless some row has 1", async () => {
    expect(await kept(["1.0", "2.0", "1.0"], { setting: 1 })).toEqual(["a", "c"]);
    expect(await kept(["1.0", "1", "2"], { setting: 1 })).toEqual(["b"]);
  });

  test("a level or a key that no row has is refused", async () => {
    const levels = ["shown", "hidden", "hidden"];
    expect(await refusal(kept(levels, { setting: "shwn" }))).toContain(
      `no ${noun} has setting = "shwn". Did you mean "shown"?`,
    );
    expect(await refusal(kept(levels, { seting: "shown" }))).toMatch(unknownKey);
  });
});

test("where true is spelt in two ways, attempts and streams match both", async () => {
  const levels = ["true", "TRUE", "false"];
  expect(await childrenKept(levels, { setting: true })).toEqual(["a", "b"]);
  expect(await systemsKept(levels, { setting: true })).toEqual(["a", "b"]);
});

test("a filter on an order that no run states asks for the column", async () => {
  expect(await refusal(systemsKept(["x"], { order: "default" }))).toMatch(
    /no run states its order\. Give the table an order column\./,
  );
});

test("a baseline's level must be spelt as in the data", async () => {
  const tree = episodesWith(["1.0", "2.0", "2.0"]);
  expect(await refusal(streamsOf(tree, { baseline: "setting=1" }))).toMatch(
    /no run has setting = "1"/,
  );
});
