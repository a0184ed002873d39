// Each warning of the readers, on many runs that all have its cause, and after its advice is followed.
import { appendFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyze, exportTables, inspect, streams, type InputOptions } from "../../src/index.js";
import { warning } from "../support/checks.js";
import { node, oneAttempt, performance, record, RECORDS, RUN, swe, zipOf } from "../support/dgm.js";
import { folder, freshPath, read, under, without, type Tree } from "../support/files.js";
import { countsFile, outcomes, planOn, STUDY, tasks } from "../support/tables.js";

const RUNS = 30;
const OUTCOMES = STUDY["outcomes.csv"];
const REVISIONS = STUDY["revisions.csv"];

const study = (changes: Tree): Tree => ({ ...STUDY, ...changes });
const withColumn = (table: string, header: string, cell: string): string =>
  table.replaceAll("\n", `,${cell}\n`).replace(`,${cell}\n`, `,${header}\n`);

const INSPECT_LOG = {
  status: "success",
  eval: { task: "q" },
  samples: [1, 2].map((id) => ({ id, scores: { match: { value: "C" }, judge: { value: "I" } } })),
};
const logged = (childLog: object): Tree => ({
  "revisions.csv": "parent,child\np,a\n",
  "agents.csv": "agent,log\np,p.json\na,a.json\n",
  "p.json": JSON.stringify(INSPECT_LOG),
  "a.json": JSON.stringify({ ...INSPECT_LOG, ...childLog }),
});
const UNJUDGED = logged({
  samples: [INSPECT_LOG.samples[0], { id: 2, scores: { match: { value: "C" } } }],
});
const statingAccuracy = (value: number): Tree =>
  logged({ results: { scores: [{ name: "match", metrics: { accuracy: { value } } }] } });
const harnessLogs = (childHash: string): Tree => ({
  "revisions.csv": "parent,child\np,a\n",
  "agents.csv": "agent,log\np,p.jsonl\na,a.jsonl\n",
  "p.jsonl": JSON.stringify({ doc_id: 0, doc_hash: "x", acc: 0 }),
  "a.jsonl": JSON.stringify({ doc_id: 0, doc_hash: childHash, acc: 1 }),
});

const CHILD = "20260101_000001_000001";
const SNAPSHOT = `${JSON.stringify({ n_task_evals: 4, nodes: [{ commit_id: CHILD, id: 1, parent_id: 0 }] })}\n`;
const HGM: Tree = {
  "hgm_metadata.jsonl": SNAPSHOT,
  "initial/metadata.json": RUN["initial/metadata.json"],
  [`${CHILD}/metadata.json`]: RUN["a/metadata.json"],
};

const REPORT = JSON.stringify({ question_ids_passed: [1], question_ids_failed: [2] });
const HYPERAGENTS: Tree = {
  "archive.jsonl": `${JSON.stringify({ archive: ["initial", 1] })}\n`,
  "gen_initial/maths_eval/report.json": REPORT,
  "gen_1/maths_eval/report.json": REPORT,
  "gen_1/metadata.json": JSON.stringify({ parent_genid: "initial" }),
};

interface Case {
  name: string;
  code: string;
  faulty: Tree;
  options?: InputOptions;
  /** The input and the options as each piece of the advice leaves them. */
  mended: [Tree, InputOptions?][];
}

const CASES: Case[] = [
  {
    name: "repeated rows",
    code: "duplicate-rows",
    faulty: study({ "outcomes.csv": `${OUTCOMES}p,t1,0\n` }),
    mended: [
      [study({ "outcomes.csv": `${withColumn(OUTCOMES, "repeat", "1")}p,t1,0,2\n` })],
      [STUDY],
    ],
  },
  {
    name: "an agent in no revision",
    code: "unused-agents",
    faulty: study({ "outcomes.csv": `${OUTCOMES}A,t9,1\n` }),
    mended: [[study({ "outcomes.csv": `${OUTCOMES}a,t9,1\n` })]],
  },
  {
    name: "a task in two spellings",
    code: "similar-ids",
    faulty: study({ "outcomes.csv": OUTCOMES.replace("a,t1", "a,T1") }),
    mended: [[STUDY]],
  },
  {
    name: "a part of a table",
    code: "unused-file",
    faulty: study({ "outcomes-2.csv": "agent,task,score\na,t9,1\n" }),
    mended: [[study({ "old-outcomes.csv": "agent,task,score\na,t9,1\n" })]],
  },
  {
    name: "counts beside tables",
    code: "unused-file",
    faulty: study(countsFile([[1, 1, 4, 1]])),
    mended: [[countsFile([[1, 1, 4, 1]])]],
  },
  {
    name: "a task without a row",
    code: "tasks-not-described",
    faulty: study({ "tasks.csv": tasks("category", "xxxyyyx") }),
    mended: [[STUDY]],
  },
  {
    name: "a respelt target",
    code: "target-respelt",
    faulty: study({ "outcomes.csv": OUTCOMES.replaceAll(",t1,", ",q/t1,") }),
    mended: [
      [
        study({
          "outcomes.csv": OUTCOMES.replaceAll(",t1,", ",q/t1,"),
          "revisions.csv": REVISIONS.replace("t1", "q/t1"),
        }),
      ],
    ],
  },
  {
    name: "an unknown target",
    code: "unknown-target",
    faulty: study({ "revisions.csv": REVISIONS.replace("t1", "t9") }),
    mended: [
      [
        study({
          "revisions.csv": REVISIONS.replace("t1", "t9"),
          "outcomes.csv": `${OUTCOMES}p,t9,0\na,t9,1\n`,
        }),
      ],
    ],
  },
  {
    name: "rows of an unknown run",
    code: "run-not-read",
    faulty: study({ "revisions.csv": withColumn(REVISIONS, "run", "x"), "runs.csv": "run\nX\n" }),
    mended: [
      [study({ "revisions.csv": withColumn(REVISIONS, "run", "x"), "runs.csv": "run\nx\n" })],
    ],
  },
  {
    name: "a misspelt column",
    code: "unused-column",
    faulty: study({ "tasks.csv": tasks("catgory", "xxxyyyxy") }),
    mended: [
      [study({ "tasks.csv": tasks("catgory", "xxxyyyxy") }), { columns: { category: "catgory" } }],
    ],
  },
  {
    name: "a column under another name",
    code: "unused-column",
    faulty: study({ "tasks.csv": tasks("topic", "xxxyyyxy") }),
    mended: [
      [study({ "tasks.csv": tasks("topic", "xxxyyyxy") }), { columns: { category: "topic" } }],
    ],
  },
  {
    name: "a wide table's unknown agent",
    code: "unused-column",
    faulty: { "revisions.csv": "parent,child\np,a\n", "outcomes.csv": "task,p,agent1\nt1,0,1\n" },
    mended: [[{ "revisions.csv": "parent,child\np,a\n", "outcomes.csv": "task,p,a\nt1,0,1\n" }]],
  },
  {
    name: "data above the header",
    code: "rows-above-header",
    faulty: study({ "outcomes.csv": `p,t9,0\n${OUTCOMES}` }),
    mended: [[study({ "outcomes.csv": `${OUTCOMES}p,t9,0\n` })]],
  },
  {
    name: "Windows-1252",
    code: "encoding-assumed",
    faulty: study({ "tasks.csv": Buffer.from(tasks("category", "éxxyyyxy"), "latin1") }),
    mended: [[study({ "tasks.csv": tasks("category", "éxxyyyxy") })]],
  },
  {
    name: "another draw than the input's",
    code: "draw-overridden",
    faulty: RUN,
    options: { draw: "not-random" },
    mended: [[RUN]],
  },
  {
    name: "a target that was passed",
    code: "target-passed",
    faulty: study({ "outcomes.csv": OUTCOMES.replace("p,t1,0", "p,t1,0.6") }),
    options: { passAt: 0.5 },
    mended: [[study({ "outcomes.csv": OUTCOMES.replace("p,t1,0", "p,t1,0.6") }), { passAt: 1 }]],
  },
  {
    name: "a held-out target",
    code: "held-out-shown",
    faulty: study({ "tasks.csv": "task,split\nt1,test\nt2,train\nt4,train\nt5,test\n" }),
    mended: [[study({ "tasks.csv": "task,split\nt1,train\nt2,train\nt4,train\nt5,test\n" })]],
  },
  {
    name: "an unfinished log",
    code: "log-unfinished",
    faulty: logged({ status: "cancelled" }),
    options: { metric: "match" },
    mended: [[logged({}), { metric: "match" }]],
  },
  {
    name: "an unscored sample",
    code: "log-unscored",
    faulty: UNJUDGED,
    options: { metric: "judge" },
    mended: [
      [UNJUDGED, { metric: "match" }],
      [{ ...UNJUDGED, "agents.csv": "agent,log,metric\np,p.json,match\na,a.json,match\n" }],
    ],
  },
  {
    name: "a wrong total",
    code: "log-totals-differ",
    faulty: statingAccuracy(0.5),
    options: { metric: "match" },
    mended: [[statingAccuracy(1), { metric: "match" }]],
  },
  {
    name: "other documents",
    code: "log-other-documents",
    faulty: harnessLogs("y"),
    mended: [[harnessLogs("x")]],
  },
  {
    name: "DGM: half a record",
    code: "incomplete-record",
    faulty: { ...RUN, "dgm_metadata.jsonl": RECORDS.join("").slice(0, -20) },
    mended: [[RUN]],
  },
  {
    name: "DGM: a lost generation",
    code: "missing-generations",
    faulty: { ...RUN, "dgm_metadata.jsonl": RECORDS[1] },
    mended: [[RUN]],
  },
  {
    name: "DGM: another entry",
    code: "entry-mismatch",
    faulty: { ...RUN, "d/metadata.json": node("b", swe(1), null) },
    mended: [[RUN]],
  },
  {
    name: "DGM: a lost file",
    code: "unreadable-agent",
    faulty: without(RUN, "a/metadata.json"),
    mended: [[RUN]],
  },
  {
    name: "DGM: a killed run",
    code: "unrecorded-folders",
    faulty: { ...RUN, "e/metadata.json": RUN["a/metadata.json"] },
    mended: [[RUN]],
  },
  {
    name: "DGM: a damaged report",
    code: "unreadable-report",
    faulty: { ...RUN, "b/report.json": '{"error_ids": [' },
    mended: [[{ ...RUN, "b/report.json": JSON.stringify({ error_ids: [swe(5)] }) }]],
  },
  {
    name: "HGM: a lost node",
    code: "missing-nodes",
    faulty: without(HGM, `${CHILD}/metadata.json`),
    mended: [[HGM]],
  },
  {
    name: "HGM: a crashed attempt",
    code: "unrecorded-folders",
    faulty: { ...HGM, "20260101_000002_000001/log.txt": "" },
    mended: [[HGM]],
  },
  {
    name: "HGM: half a snapshot",
    code: "incomplete-record",
    faulty: { ...HGM, "hgm_metadata.jsonl": SNAPSHOT + SNAPSHOT.slice(0, 30) },
    mended: [[HGM]],
  },
  {
    name: "HyperAgents: a killed run",
    code: "unrecorded-folders",
    faulty: { ...HYPERAGENTS, "gen_2/log.txt": "" },
    mended: [[HYPERAGENTS]],
  },
  {
    name: "HyperAgents: half a record",
    code: "incomplete-record",
    faulty: { ...HYPERAGENTS, "archive.jsonl": `${HYPERAGENTS["archive.jsonl"] as string}{"arch` },
    mended: [[HYPERAGENTS]],
  },
];

function manyOf(tree: Tree): Tree {
  const copies = Array.from({ length: RUNS }, (_, index) => under(`run${index}`, tree));
  return Object.assign({}, ...copies);
}

function expectOneWarning({ warnings }, code: string, path: string, places = RUNS) {
  const found = warnings.filter((given) => given.code === code);
  expect(found).toHaveLength(1);
  expect(found[0].details).toHaveLength(places);
  expect(found[0].message.length).toBeLessThan(600);
  expect(JSON.stringify(warnings)).not.toContain(dirname(path));
}

describe.each(CASES)("$name", ({ code, faulty, options, mended }) => {
  test("many runs share one warning", async () => {
    // Runs of one name that hold the same are refused, so each copy's runs get its number.
    const copies = Object.entries(manyOf(faulty)).map(([file, text]) => [
      file,
      typeof text === "string" ? text.replace(/,x$/gm, `,${dirname(file)}`) : text,
    ]);
    const path = folder(Object.fromEntries(copies));
    expectOneWarning(await inspect(path, options), code, path);
  });

  test("the advice works", async () => {
    for (const [tree, mendedOptions] of mended) {
      expect(warning(await inspect(folder(tree), mendedOptions), code)).toBe("");
    }
  });
});

test("copies of a run are each named once", async () => {
  const path = folder(manyOf(STUDY));
  expectOneWarning(await inspect(path), "duplicate-run", path, RUNS - 1);
});

test.each([
  ["no records", without(RUN, "dgm_metadata.jsonl")],
  ["an empty record", { ...RUN, "dgm_metadata.jsonl": record(0, [], []) }],
  [
    "no attempt of HGM's",
    { ...without(HGM, `${CHILD}/metadata.json`), "hgm_metadata.jsonl": "{}" },
  ],
  ["no child of HyperAgents'", { ...HYPERAGENTS, "archive.jsonl": '{"archive": ["initial"]}' }],
  ["an archive of another kind", { "run.7z": "" }],
])("runs that are left out for %s share one warning", async (_, tree) => {
  const path = folder({ ...manyOf(tree), ...under("whole", RUN) });
  expectOneWarning(await inspect(path), "run-not-read", path);
});

test("an archive inside another is read once the outer one is unpacked", async () => {
  const tree = { "inner.zip": await zipOf(RUN), ...under("tables", STUDY) };
  const packed = await inspect(folder({ "outer.zip": await zipOf(tree) }));
  expect(warning(packed, "run-not-read")).toMatch(/^study\/outer.zip\/inner.zip: /);
  expect((await inspect(folder(tree))).runs).toHaveLength(2);
});

test("an unknown benchmark gets its pool from the option, and categories from an export", async () => {
  const id = (n: number): string => `t${n}`;
  const run = oneAttempt(
    "t1",
    performance([], [1, 2], [3], 0, id),
    performance([1], [2, 3], [], 0, id),
  );
  const path = folder(manyOf(run));
  expectOneWarning(await inspect(path), "unknown-benchmark", path);

  const pooledWith = async (pool?: "with-empty") =>
    (await analyze(folder(run), { pool, resamples: 100 })).pooled.directedness.expected;
  expect([await pooledWith(), await pooledWith("with-empty")]).toEqual([1 / 2, 1 / 3]);

  const out = freshPath();
  await exportTables(folder(run), out);
  writeFileSync(join(out, "tasks.csv"), withColumn(read(out, "tasks.csv"), "category", "k"));
  expect((await inspect(out)).warnings).toEqual([]);
});

test("a domain without tasks can be added to an export", async () => {
  const run = { ...HYPERAGENTS, "gen_1/maze_eval/report.json": '{"reward": 0.5}' };
  const path = folder(manyOf(run));
  expectOneWarning(await inspect(path), "log-unscored", path);

  const out = freshPath();
  await exportTables(folder(run), out);
  appendFileSync(join(out, "outcomes.csv"), "study,initial,maze,0\nstudy,1,maze,1\n");
  appendFileSync(join(out, "tasks.csv"), "maze,maze,train\n");
  const results = await analyze(out, { resamples: 100 });
  expect(results.pooled.netChange).toMatchObject({ repaired: 1 });
  expect(warning(results, "log-unscored") + warning(results, "tasks-not-described")).toBe("");
});

test("attempts without a level can be left out by listing the levels", async () => {
  const tree = study({ "revisions.csv": "parent,child,arm\np,a,x\np,b,y\na,c,\n" });
  const analyses = ["one", "two"].map((id) => ({ id, kind: "net-change", by: ["arm"] }));
  expect(warning(await planOn(tree, { analyses }), "empty-level")).toMatch(
    /^one \(1 attempt with no arm\) and two \(1 attempt with no arm\): [^\n]*$/,
  );
  const listed = await planOn(tree, { analyses, where: { arm: ["x", "y"] } });
  expect(warning(listed, "empty-level")).toBe("");
});

test("a training task is not the held-out task of the same id", async () => {
  const tree = study({ "tasks.csv": "task,split\nt1,test\n" });
  const separate = { ...tree, "runs.csv": "run,draw,same_tasks\nstudy,screened,false\n" };
  expect(warning(await inspect(folder(tree)), "held-out-shown")).not.toBe("");
  expect(warning(await inspect(folder(separate)), "held-out-shown")).toBe("");
});

test("a mapping whose header has a space is quoted for the shell", async () => {
  const tree = study({ "tasks.csv": tasks("cate gory", "xxxyyyxy") });
  expect(warning(await inspect(folder(tree)), "unused-column")).toContain(
    "--column 'category=cate gory'.",
  );
});

test("files that hold no stream share one warning", async () => {
  const episodes = "system,run,task,score\ns,1,t1,1\ns,2,t1,0\n";
  const path = folder({ ...manyOf({ "notes.txt": "hello" }), "episodes.csv": episodes });
  expectOneWarning(await streams(path, { resamples: 100 }), "unused-file", path);
});

describe("paths", () => {
  const FAULTY = study({ "outcomes.csv": `${OUTCOMES}A,t9,1\n` });

  test("inputs of one name keep the folder that tells them apart", async () => {
    const other = { ...FAULTY, "outcomes.csv": `${outcomes({ p: "0000", a: "1111" })}A,t9,1\n` };
    const root = folder({ ...under("x/run", FAULTY), ...under("y/run", other) });
    const inspection = await inspect([join(root, "x/run/"), `${root}/y//run`]);
    expect(warning(inspection, "unused-agents")).toMatch(
      /^x\/run\/outcomes.csv \("A"\) and y\/run\/outcomes.csv \("A"\): /,
    );
  });

  test("a log outside the input is named without its folders", async () => {
    const tree = logged({ status: "cancelled" });
    const log = join(folder(tree), "a.json");
    const path = folder({ ...tree, "agents.csv": `agent,log\np,p.json\na,${log}\n` });
    expect(warning(await inspect(path, { metric: "match" }), "log-unfinished")).toMatch(
      /^a.json \(/,
    );
  });

  test("a link to nothing is named from the input on", async () => {
    const path = folder(under("run", STUDY), "my runs (1)");
    symlinkSync(join(path, "gone"), join(path, "latest"));
    expect(warning(await inspect(path), "run-not-read")).toMatch(/^my runs \(1\)\/latest: /);
  });
});
