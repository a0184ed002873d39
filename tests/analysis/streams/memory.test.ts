import { expect, test } from "vitest";
import { expectClose, refusal, warning } from "../../support/checks.js";
import type { Tree } from "../../support/files.js";
import { episodes, jsonLines, lines, memoryOf } from "../../support/streams.js";

const clicks = (ids: string) => [...ids].map((id) => `click('${id}')`);
const workflows = (...idLists: string[]) =>
  idLists.map((ids) => lines("Query: q", "<action>", ...clicks(ids), "</action>")).join("");
const BANK = jsonLines(
  {
    task_id: 0,
    status: "success",
    memory_items: ["# Memory Item 1\nUse Advanced", "Search", "# Memory Item 2\nScroll"],
  },
  { task_id: 1, status: "fail", memory_items: [] },
  { task_id: 2, status: "success", memory_items: ["advanced search again"] },
);
const retrieving = (...rows: string[]) =>
  lines("system,run,task,score,position,retrieved", ...rows);
const phrase = "advanced search";

test("overlap, coverage and utility", async () => {
  const result = await memoryOf({
    // Only b, c is shared: the third workflow repeats a pair, but of its own.
    "shop.txt": workflows("abcd", "bce", "xyxy"),
    "runs.jsonl": jsonLines(
      ...["abzcd", "acb", "ce"].map((ids, task_id) => ({
        task_id,
        site: "shop",
        action_list: clicks(ids),
      })),
      { task_id: 9, site: "map", action_list: clicks("ab") },
    ),
  });
  const [site] = result.sites;
  expect(site).toMatchObject({ workflows: 3, steps: 11, trajectories: 3 });
  expectClose([site.overlap, site.coverage, site.utility], [4 / 11, (4 / 5 + 0 + 1) / 3, 2 / 3]);
  expect(warning(result, "unknown-site")).toMatch(/map/);
  expect((await memoryOf({ "shop.txt": workflows("ab") })).sites[0].absent!.coverage).toMatch(
    /needs trajectories/,
  );
});

test("growth and the spread of a phrase, where 0 is a task's id", async () => {
  const { banks } = await memoryOf(
    {
      "bank.jsonl": BANK,
      "e.csv": retrieving("a,1,0,1,0,", "a,1,1,0,1,0", "a,1,2,1,2,0#2", "a,1,3,1,3,1|2"),
    },
    { phrase },
  );
  expect(banks).toMatchObject([
    { items: [2, 2, 3], holding: [1, 1, 2], unheaded: 1, retrievals: [{ tasks: [0, 1, 1, 2] }] },
  ]);
});

test("a bank speaks only for its own run, and only where ids were logged", async () => {
  const table = retrieving("a,run1,5,1,0,2", "a,run2,5,1,0,2");
  const retrievalsOf = async (tree: Tree) => (await memoryOf(tree, { phrase })).banks[0].retrievals;
  expect(await retrievalsOf({ "a/run2/bank.jsonl": BANK, "e.csv": table })).toEqual([
    { system: "a", run: "run2", tasks: [1] },
  ]);
  expect(await retrievalsOf({ "bank.jsonl": BANK, "e.csv": table })).toEqual([]);
  expect(await retrievalsOf({ "bank.jsonl": BANK, "e.csv": retrieving("a,1,5,1,0,true") })).toEqual(
    [],
  );
});

test.each([
  ["p1|p2", ""],
  ["1", "0"],
  ["True", "False"],
  [`"['p1', 'p2']"`, "[]"],
])("accuracy with a retrieval (%s) and without (%s)", async (yes, no) => {
  const rows = [`1,0,${yes}`, `1,1,${yes}`, `0,2,${no}`, `1,3,${no}`, `0,4,${no}`, `,5,${no}`];
  const [accuracy] = (
    await memoryOf({ "e.csv": retrieving(...rows.map((row, i) => `a,1,t${i},${row}`)) })
  ).retrieval;
  expect(accuracy).toMatchObject({
    retrieved: { episodes: 2, passed: 2 },
    none: { episodes: 3, passed: 1 },
  });
  expectClose(accuracy.retrieved.exactInterval, [Math.sqrt(0.025), 1], 1e-6);
});

test("runs that repeat a task get no interval that takes them as independent", async () => {
  const [accuracy] = (await memoryOf({ "e.csv": retrieving("a,1,x,1,0,p", "a,2,x,1,0,p") }))
    .retrieval;
  expect(accuracy.retrieved).toMatchObject({ episodes: 2, passed: 2, rate: 1 });
  expect(accuracy.retrieved.exactInterval).toBeUndefined();
  expectClose(accuracy.retrieved.interval, [0.025, 1], 1e-6);
});

test("the steps of a chain are one unit of the interval", async () => {
  const rows = ["c", "c", "c", "d", "d", "d"].map((chain, task) => `a,1,t${task},1,${chain},p`);
  const tree = { "e.csv": lines("system,run,task,score,chain,retrieved", ...rows) };
  expectClose((await memoryOf(tree)).retrieval[0].retrieved.interval, [Math.sqrt(0.025), 1], 1e-6);
});

test("episodes alone are no memory", async () => {
  expect(await refusal(memoryOf(episodes({ a: ["1"] })))).toMatch(/no memory to analyse/);
});
