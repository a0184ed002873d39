// What becomes of each row of our tables, and of files and keys that aren't ours.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze, inspect } from "../../src/index.js";
import { refusal, warning } from "../support/checks.js";
import { folder, type Tree } from "../support/files.js";
import { rowsIn } from "../support/rows.js";
import { countsFile, STUDY } from "../support/tables.js";

async function recordsOf(input: Parameters<typeof inspect>[0]) {
  const inspection = await inspect(input);
  expect(warning(inspection, "records-unaccounted")).toBe("");
  const records = inspection.accounts!.flatMap((account) => account.records);
  return Object.fromEntries(records.map(({ kind, ...counts }) => [kind, counts]));
}

const UNTIDY: Tree = {
  "revisions.csv": "run,parent,child\nx,p,a\nx,p,\n",
  "outcomes.csv":
    "run,agent,task,score,mode,screening\nx,p,t,0,,\nx,p,t,0,,\nx,p,u,,,\nx,a,t,1,,\n" +
    "x,a,u,,error,\nx,z,t,1,,\ny,p,t,1,,\nx,p,t,0,,q\n",
  "runs.csv": "run\nx\ny\n",
  "agents.csv": "agent,submitted\na,2\nz,1\n",
  "tasks.csv": "task,category\nt,c\nt,c\nu,c\nw,c\n",
};

test("each row is used or has its reason, in files and in memory", async () => {
  const expected = {
    attempts: { found: 2, used: 2, leftOut: {} },
    runs: { found: 2, used: 1, leftOut: { "of another run": 1 } },
    "rows of agents": { found: 2, used: 1, leftOut: { "of an agent that no revision names": 1 } },
    outcomes: {
      found: 8,
      used: 3,
      leftOut: {
        "repeating an earlier row": 1,
        "with an empty score": 1,
        "of an agent that no revision names": 1,
        "of another run": 1,
        "screening a child that no revision names": 1,
      },
    },
    tasks: { found: 4, used: 2, leftOut: { "repeating an earlier row": 1, "that no run has": 1 } },
  };
  const path = folder(UNTIDY);
  expect(await recordsOf(path)).toEqual(expected);
  expect(await recordsOf(rowsIn(path))).toEqual(expected);
});

test("a wide table is counted by its cells, and a row that serves two runs once", async () => {
  const tree = {
    "revisions.csv": "run,parent,child\nx,p,a\ny,p,b\n",
    "outcomes.csv": "task,p,a,b\nt,0,1,\nu,0,1,1\n",
  };
  const { outcomes } = await recordsOf(folder(tree));
  expect(outcomes).toEqual({ found: 6, used: 5, leftOut: { "with an empty score": 1 } });
});

test("counts are accounted for", async () => {
  const tree = countsFile([
    [1, 1, 3, 0],
    [1, 0, 3, 1],
  ]);
  expect(await recordsOf(folder(tree))).toEqual({ revisions: { found: 2, used: 2, leftOut: {} } });
});

test("any rows add up", async () => {
  const row = fc.tuple(
    fc.constantFrom("", "1", "2", "2.0", "3"),
    fc.constantFrom("p", "a-1", "a.1", "b", "z"),
    fc.constantFrom("t", "u", "empty"),
  );
  const property = fc.asyncProperty(fc.array(row, { maxLength: 25 }), async (rows) => {
    const lines = rows.map((cells) => `${cells.join()},${cells[2] === "empty" ? "" : 0}\n`);
    const tree = {
      "revisions.csv": "run,parent,child\n1,p,a-1\n2,p,b\n",
      "outcomes.csv": `run,agent,task,score\n,p,v,0\n${lines.join("")}`,
    };
    const { outcomes } = await recordsOf(folder(tree));
    expect(outcomes.found).toBeGreaterThan(rows.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  [7, /submitted for "a": it states 7, and its records give 8/],
  [8, /^$/],
  [9, /^$/],
])("%i submitted, for 8 outcomes", async (submitted, message) => {
  const inspection = await inspect(
    folder({ ...STUDY, "agents.csv": `agent,submitted\na,${submitted}\n` }),
  );
  expect(warning(inspection, "log-totals-differ")).toMatch(message);
  expect(inspection.accounts![0].totalsChecked).toBe(1);
});

describe("a key that is misspelt in some rows", () => {
  const { outcomes } = rowsIn(folder(STUDY));
  const revisions = [
    { parent: "p", child: "a", target: "t1" },
    { parent: "p", child: "b", traget: "t2" },
  ];

  test("is named, in memory and in JSON", async () => {
    const tree = {
      "revisions.json": JSON.stringify(revisions),
      "outcomes.csv": STUDY["outcomes.csv"],
    };
    for (const input of [{ revisions, outcomes }, folder(tree)]) {
      const message = warning(await inspect(input), "misspelt-column");
      expect(message).toMatch(/"traget" for "target" in 1 row, first in row 2/);
    }
  });

  test("is named in the outcomes", async () => {
    const rows = [...(outcomes as object[]), { agent: "a", task: "t9", scoer: 1 }];
    const inspection = await inspect({ revisions: revisions.slice(0, 1), outcomes: rows });
    expect(warning(inspection, "misspelt-column")).toMatch(/"scoer" for "score"/);
  });

  test("is told from a factor of a similar name", async () => {
    const rows = [
      { parent: "p", child: "a", target: "t1", targets: 1, tool: "saw" },
      { parent: "p", child: "b", targets: 0, goal: "tidy" },
    ];
    expect(warning(await inspect({ revisions: rows, outcomes }), "misspelt-column")).toBe("");
  });
});

describe("a file that is none of our tables", () => {
  const refusalOf = (name: string, text: string, options = {}) =>
    refusal(analyze(join(folder({ [name]: text }), name), options));

  test.each([
    ["results.csv", "model,question,correct\nm,1,1\n"],
    ["notes.txt", "Some words.\n"],
    ["config.json", '{"seed": 1}'],
  ])("%s gets a description of the tables", async (name, text) => {
    const message = await refusalOf(name, text);
    expect(message).toMatch(/revisions.csv \(parent, child.*outcomes.csv.*--column/);
    expect(message).not.toMatch(/targets_repaired/);
  });

  test("what is meant as counts is told what it lacks", async () => {
    expect(await refusalOf("mine.csv", "targets,others\n1,2\n")).toMatch(/"targets_repaired"/);
    expect(await refusalOf("mine.csv", "a,b\n1,2\n", { format: "counts" })).toMatch(/"targets"/);
  });
});

describe("what was typed in the wrong place or in two ways", () => {
  const TYPED: Tree = {
    "revisions.csv": "parent,child,target\np,a,t\n",
    "outcomes.csv": "task,p,a\nt,0,1\nu,0,0\n",
  };

  test.each([
    ["tasks.csv", "task,category\nt,Set theory\nu,set-theory\n", "similar-ids", /"Set theory" and/],
    ["tasks.csv", "task,split\nt,train\nu,Train\n", "similar-ids", /"Train" and "train"/],
    ["revisions.csv", "parent,child,target,draw\np,a,t,not-random\n", "unused-column", /--draw/],
    ["revisions.csv", "parent,child,Target task\np,a,t\n", "unused-column", /"Target task"/],
    ["revisions.csv", "parent,child,task_id\np,a,t\n", "unused-column", /holds the targets/],
    ["run.csv", "run,draw\nx,not-random\n", "unused-file", /run\.csv/],
  ] as const)("%s of %j draws a warning", async (name, text, code, message) => {
    expect(warning(await inspect(folder(TYPED)), code)).toBe("");
    expect(warning(await inspect(folder({ ...TYPED, [name]: text })), code)).toMatch(message);
  });
});
