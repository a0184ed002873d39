import { join } from "node:path";
import * as aq from "arquero";
import { expect, test } from "vitest";
import type { RowTables } from "../../../src/parsers/rows/row-tables.js";
import { refusal, warning } from "../../support/checks.js";
import { folder, under } from "../../support/files.js";
import { jsonLines } from "../../support/streams.js";
import { fromFiles, fromFolder, fromJson, fromRows, frozen, type Tables } from "./compare.js";

const STREAMS = { holdsStreams: true };

const episodes = [
  { system: "awm", run: 1, task: 7, score: 0.6, retrieved: [3, 4n], model: "small" },
  { system: "awm", run: 2, task: "t", score: null, position: 2 },
];
const memories = [
  { task_id: 1, status: "success", memory_items: ["# Memory Item 1", "a", "# Memory Item 2"] },
  { task_id: 2n, status: undefined, memory_items: "plain" },
];
const patches = [{ family_id: "git", change_types: ["path"], what_changed: "a new port" }];
const EVERY_TABLE: Tables = frozen({
  episodes,
  memories,
  patches,
  tasks: [{ task: 7, group: "shop", template: 1 }],
  totals: [{ system: "base", run: 1, successes: 3, tasks: 4 }],
  trajectories: [
    { site: "shop", action_list: ["click('1')"] },
    { site: undefined, action_list: ["click [1]"] },
  ],
});

test("every table gives what its file gives", async () => {
  const settings = { ...STREAMS, passAt: 0.5, simulated: true };
  const expected = await fromJson(EVERY_TABLE, settings);
  expect(warning(expected, "incomplete-record")).toMatch(/^trajectories, row 2/);
  expect(await fromRows(EVERY_TABLE, settings)).toEqual(expected);

  const arquero = Object.entries(EVERY_TABLE).map(([key, rows]) => [
    key,
    aq.from(rows, [...new Set(rows.flatMap((row) => Object.keys(row)))]),
  ]);
  expect(await fromRows(Object.fromEntries(arquero), settings)).toEqual(expected);
});

test("tau-bench's records are episodes", async () => {
  const tables = { episodes: [{ task_id: 0, reward: 1, trial: 0, traj: [{ role: "user" }] }] };
  expect(await fromRows(tables, STREAMS)).toEqual(await fromJson(tables, STREAMS));
});

test("a row of workflows is the text of a site's file", async () => {
  const text =
    "Query: a\n<action>\nclick('1')\n</action>\nQuery: b\n<action>\ngoto('x')\n</action>";
  const expected = await fromFiles({ "shop.txt": text }, STREAMS);
  expect(expected.streams?.workflows).toHaveLength(2);
  expect(await fromRows({ workflows: [{ site: "shop", text }] }, STREAMS)).toEqual(expected);
});

test.each(["awm", "awm_run2", "awm/run2"])("the name %s gives a bank its run", async (name) => {
  const bank = [memories[0]!];
  const root = folder(under(name, { "memories.jsonl": jsonLines(...bank) }));
  expect(await fromRows({ name, memories: bank }, STREAMS)).toEqual(
    await fromFolder(join(root, name), STREAMS),
  );
});

test("what is read shares no array with the caller's rows", async () => {
  const { streams } = await fromRows({ patches }, STREAMS);
  expect(streams?.patches[0]?.types).toEqual(patches[0]!.change_types);
  expect(streams?.patches[0]?.types).not.toBe(patches[0]!.change_types);
});

test("a table of revisions goes unread, with a warning", async () => {
  const result = await fromRows({ episodes, revisions: [] }, STREAMS);
  expect(warning(result, "unused-file")).toMatch(/^revisions: Not read/);
});

test.each<[Tables, RegExp]>([
  [{ episodes: [{ ...episodes[0], score: "maybe" }] }, /^episodes, row 1, column "score"/],
  [{ episodes: [{ system: "a", run: 1, task: 1, points: 1 }] }, /^episodes: .*no column "score"/],
  [{ totals: [{ system: "a", run: 1, successes: 5, tasks: 4 }] }, /^totals, row 1.*fewer tasks/],
  [{ memories: [...memories, { task_id: 3 }] }, /^memories, row 3: "memory_items"/],
  [{ memories: [{ memory_items: [] }] }, /^memories, row 1: "task_id"/],
  [{ trajectories: [{ action_list: "click('1')" }] }, /^trajectories, row 1: "action_list"/],
  [{ patches: [{ family_id: "git", change_types: [1] }] }, /^patches, row 1: "change_types"/],
])("bad rows get the message for their files: %#", async (tables, pattern) => {
  const message = await refusal(fromRows(tables, STREAMS));
  expect(message).toMatch(pattern);
  expect(message).toBe(await refusal(fromJson(tables, STREAMS)));
});

test.each<[RowTables, RegExp]>([
  [{}, /^study: no episodes or memories/],
  [{ episodes: aq.from(episodes).filter(() => false) }, /^study: no episodes or memories/],
  [{ memories: [] }, /^memories: the table is empty/],
  [{ episodes, totals: [{ system: "a" }] }, /^totals: there is no column/],
  [{ episodes, tasks: [{ task: 7, category: "x" }] }, /^tasks: .*"group" or "template"/],
  [{ trajectories: [{ actions: [] }] }, /^trajectories, row 1: "action_list" is missing/],
  [{ memories: [{ task_id: 1, memory_items: new Set("a") }] }, /column "memory_items".*Set/],
  [{ workflows: [{ site: "shop", text: "hello" }] }, /^workflows, row 1, .*holds no workflows/],
  [{ workflows: [{ text: "hello" }] }, /^workflows, row 1: "site" is missing/],
])("a table that isn't what its name says is refused: %#", async (tables, pattern) => {
  expect(await refusal(fromRows(tables, STREAMS))).toMatch(pattern);
});
