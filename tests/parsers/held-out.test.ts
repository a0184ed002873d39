// Held-out scores that are given beside a run: whose they become, and what is refused.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Dataset } from "../../src/engine/dataset.js";
import { analyze, exportTables, inspect } from "../../src/index.js";
import type { FullRun } from "../../src/model/run.js";
import { WarningLog } from "../../src/model/warning-log.js";
import { readInputs } from "../../src/node/read-inputs.js";
import type { Input } from "../../src/parsers/input.js";
import { numbersOf, refusal, warning } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { folder, freshPath, read, readTree, under, type Tree } from "../support/files.js";
import {
  analyzeWith,
  fileWith,
  GEPA_RUN,
  heldOutTable,
  RUN,
  samples,
  SAMPLES_FILE,
  SCORES,
} from "../support/held-out.js";
import { outcomes, tasks } from "../support/tables.js";

/** Each agent's scores on the split, as digits in the order of the tasks, for each run. */
async function scoresOn(split: string, input: Input): Promise<Record<string, string>[]> {
  const log = new WarningLog();
  const { runs } = new Dataset(await readInputs([input], log), {}, log);
  return (runs as FullRun[]).map((run) => {
    const digits = [...run.agents].map(([id, { outcomes }]) => {
      const scores = outcomes.score.filter(
        (_, row) => run.tasks[outcomes.task[row]!]!.split === split,
      );
      return [id, scores.join("")] as const;
    });
    return Object.fromEntries(digits.filter(([, scores]) => scores !== ""));
  });
}

const joined = (run: Tree, table: string, split = "test") =>
  scoresOn(split, { path: folder(run), heldOutScores: fileWith(table) });

const wide = (ids: readonly (string | number)[]): string =>
  `task,seed,best\n${ids.map((id) => `${id},0,1\n`).join("")}`;

const renamed = (run: Tree, prefix: string): Tree =>
  Object.fromEntries(
    Object.entries(run).map(([name, text]) => [
      name,
      String(text).replaceAll(/,t(?=\d)/g, `,${prefix}`),
    ]),
  );

describe("a table", () => {
  test.each([
    ["roles", SCORES],
    ["ids", heldOutTable({ p: "000011", b: "111010" })],
    ["a column for each agent", "task,Seed,Best\nh1,0,1\nh2,0,1\nh3,0,1\nh4,0,0\nh5,1,1\nh6,1,0\n"],
  ])("may name the agents by %s", async (_, table) => {
    expect(await joined(RUN, table)).toEqual([{ p: "000011", b: "111010" }]);
  });

  test("may name GEPA's candidates by their indexes", async () => {
    expect(await joined(GEPA_RUN, heldOutTable({ 0: "01", 1: "00", best: "11" }))).toEqual([
      { "candidate-0": "01", "candidate-1": "00", "candidate-2": "11" },
    ]);
  });

  test("has no say in who the best is", async () => {
    const table = heldOutTable({ c: "1".repeat(40), best: "0".repeat(40) });
    expect(await joined(RUN, table)).toEqual([{ c: "1".repeat(40), b: "0".repeat(40) }]);
  });

  test("follows the best that the run names", async () => {
    const run = { ...RUN, "runs.csv": "run,best_agent\nstudy,a\n" };
    expect(await joined(run, SCORES)).toEqual([{ p: "000011", a: "111010" }]);
  });

  test("gives each of several runs its own rows", async () => {
    const runs = { ...under("one", RUN), ...under("two", GEPA_RUN) };
    const table = "run,task,seed,best\none,h1,0,1\ntwo,h1,1,0\n";
    expect(await joined(runs, table)).toEqual([
      { p: "0", b: "1" },
      { "candidate-0": "1", "candidate-2": "0" },
    ]);
  });

  test("gets a split to itself where the run has a test split", async () => {
    const run = { ...RUN, "tasks.csv": tasks("split", "dddddddd").replace("t8,d", "t8,test") };
    expect(await joined(run, SCORES, "held-out")).toEqual([{ p: "000011", b: "111010" }]);
    expect((await analyzeWith(run, SCORES)).heldOut).toEqual(["held-out", "test"]);
  });

  test("gives repeats, with a warning, where two names are one agent", async () => {
    const table = heldOutTable({ seed: "00", best: "11", b: "01" });
    expect(await joined(RUN, table)).toEqual([{ p: "00", b: "0111" }]);
    expect(warning(await analyzeWith(RUN, table), "held-out-same-agent")).toContain('are "b"');
  });

  test("accounts for every row", async () => {
    const heldOutScores = fileWith(`${SCORES}seed,t1,0\nbest,h7,\n`);
    const { accounts } = await inspect(folder(RUN), { heldOutScores });
    const [records] = accounts.find(({ place }) => place.endsWith("scores.csv"))!.records;
    expect(records).toMatchObject({ found: 14, used: 12 });
  });

  test.each([
    ["an unknown agent", RUN, heldOutTable({ seed: "0", bset: "1" }), /no agent "bset".*"best"/s],
    ["a candidate that GEPA lacks", GEPA_RUN, heldOutTable({ 0: "0", 3: "1" }), /no agent "3"/],
    ["an unknown run", RUN, "run,agent,task,score\nother,seed,h1,1\n", /no score for "study"/],
    [
      "rows without a run, for two",
      { ...under("one", RUN), ...under("two", GEPA_RUN) },
      SCORES,
      /row 2.*several runs.*"one".*"two"/s,
    ],
    [
      "a best that ties",
      { ...RUN, "outcomes.csv": outcomes({ p: "000", a: "110", b: "101", c: "010" }) },
      SCORES,
      /any of "a".*"b", which tie/,
    ],
    [
      "a seed of several",
      { ...RUN, "revisions.csv": "parent,child\np,a\nc,b\n" },
      SCORES,
      /no one agent.*several starting agents/s,
    ],
    ["a row of another split", RUN, "agent,task,score,split\nseed,h1,1,val\n", /split "val"/],
    ["rows that disagree", RUN, `${SCORES}seed,h1,1\n`, /h1/],
    [
      "a scoring that the run lacks",
      RUN,
      "agent,task,score,scoring\nseed,h1,1,f1\n",
      /no scoring "f1"/,
    ],
    ["no rows", RUN, "agent,task,score\n", /scores\.csv/],
  ])("is refused with %s", async (_, run, table, message) => {
    expect(await refusal(analyzeWith(run, table))).toMatch(message);
  });

  test.each([
    [{ best: "11" }, 'the seed, "p", has none'],
    [{ seed: "01", a: "11" }, 'the best, "b", has none'],
    [{ seed: "0.", best: ".1" }, "share no task"],
  ])("warns that %j gives no gain", async (agents, lack) => {
    expect(warning(await analyzeWith(RUN, heldOutTable(agents)), "held-out-unpaired")).toContain(
      lack,
    );
  });
});

describe("tasks that the run used", () => {
  test("are left out, with a warning", async () => {
    const table = wide(["t1", "t8", "h1"]);
    expect(await joined(RUN, table)).toEqual([{ p: "0", b: "1" }]);
    expect(warning(await analyzeWith(RUN, table), "held-out-used")).toContain("2 tasks");
  });

  test.each([
    ["their own ids", RUN, ["t1", "t2"]],
    ["GEPA's ids", GEPA_RUN, ["val/0", "train/1"]],
    ["the numbers of GEPA's validation set", GEPA_RUN, [0, 1, 2, 3]],
    ["the numbers of a few of them", GEPA_RUN, [1, 3]],
    ["numbers that are the run's ids", renamed(RUN, ""), [1, 2, 3]],
    ["ids without their set", renamed(RUN, "val/10"), [101, 102]],
    ["ids that lost their zeros", renamed(RUN, "00"), [1, 2]],
    ["ids that became floats", renamed(RUN, ""), ["2.0", "5.0"]],
  ])("are refused under %s", async (_, run, ids) => {
    expect(await refusal(analyzeWith(run, wide(ids)))).toContain("can't count as held out");
  });

  test("are not confused with another set that GEPA numbers from 0", async () => {
    expect(await joined(GEPA_RUN, wide([0, 1, 2, 3, 4]))).toEqual([
      { "candidate-0": "00000", "candidate-2": "11111" },
    ]);
  });

  test("can't be marked as scored after the run", async () => {
    const run = { ...RUN, "tasks.csv": "task,split,after_run\nt1,test,true\n" };
    expect(await refusal(analyze(folder(run)))).toMatch(/row 2.*used "t1"/s);
  });
});

describe("harness logs", () => {
  const logs = folder({
    [`seed/${SAMPLES_FILE}`]: samples("001"),
    [`best/${SAMPLES_FILE}`]: samples("110"),
  });
  const heldOutScores = { seed: join(logs, "seed"), best: join(logs, "best", SAMPLES_FILE) };

  test("give each agent its scores", async () => {
    expect(await scoresOn("test", { path: folder(RUN), heldOutScores })).toEqual([
      { p: "001", b: "110" },
    ]);
  });

  test("with several filters need one to be chosen", async () => {
    const log = fileWith(samples("00", "strict") + samples("01", "loose"), SAMPLES_FILE);
    const input = { path: folder(RUN), heldOutScores: { best: log } };
    expect(await refusal(scoresOn("test", input))).toContain("--metric");
    expect(await scoresOn("test", { ...input, metric: "acc,loose" })).toEqual([{ b: "01" }]);
  });

  test("are refused for several runs, for an unknown agent, and without an agent", async () => {
    const runs = folder({ ...under("one", RUN), ...under("two", GEPA_RUN) });
    expect(await refusal(analyze(runs, { heldOutScores }))).toContain("2 runs");
    const refusalOf = (paths: string | Record<string, string>) =>
      refusal(analyze(folder(RUN), { heldOutScores: paths }));
    expect(await refusalOf({ final: heldOutScores.best })).toContain('no agent "final"');
    expect(await refusalOf(heldOutScores.best)).toContain("--held-out best=");
  });

  test("are given to the command one at a time", () => {
    const out = freshPath();
    const flags = ["--held-out", "seed=seed", "--held-out", "best=best"];
    expect(cli(["export", folder(RUN), ...flags, "--out", out], logs).status).toBe(0);
    expect(read(out, "outcomes.csv")).toContain("b,held-out/quiz/0,1");

    const mixed = cli(["analyze", folder(RUN), ...flags, "--held-out", "scores.csv"], logs);
    expect([mixed.status, mixed.stderr]).toEqual([2, expect.stringContaining("one table")]);
  });
});

describe("a file called held-out", () => {
  test("is read in the folder of a system's run, unless another is given", async () => {
    const run = { ...GEPA_RUN, "held-out.csv": SCORES };
    expect(await scoresOn("test", { path: folder(run) })).toEqual([
      { "candidate-0": "000011", "candidate-2": "111010" },
    ]);
    expect(await joined(run, wide(["h1"]))).toEqual([{ "candidate-0": "0", "candidate-2": "1" }]);
  });

  test.each([
    ["holds questions", { ...GEPA_RUN, "held-out.csv": "question,answer\nWhy?,Because\n" }],
    ["lies among tables", { ...RUN, "held-out.csv": SCORES }],
  ])("is only named in a warning if it %s", async (_, run) => {
    const results = await analyze(folder(run), { resamples: 200 });
    expect(results.heldOut).toEqual([]);
    expect(warning(results, "unused-file")).toContain("held-out.csv");
  });
});

describe.each([
  ["tables", RUN],
  ["GEPA", GEPA_RUN],
])("an export of %s", (_, run) => {
  async function exported(): Promise<string> {
    const out = freshPath("study");
    await exportTables(folder(run), out, { heldOutScores: fileWith(SCORES) });
    return out;
  }

  test("keeps the scores, and gives the same results", async () => {
    const path = await exported();
    expect(await scoresOn("test", { path })).toEqual(await joined(run, SCORES));
    const results = await analyze(path, { resamples: 200 });
    expect(numbersOf(results)).toEqual(numbersOf(await analyzeWith(run, SCORES)));
  });

  test("is exported again unchanged, and takes no second set", async () => {
    const path = await exported();
    const again = freshPath("study");
    await exportTables(path, again);
    expect(readTree(again)).toEqual(readTree(path));
    const second = analyze(path, { heldOutScores: fileWith(wide(["k1"])) });
    expect(await refusal(second)).toContain("already holds");
  });
});

test("the library takes the scores as rows, beside tables in memory", async () => {
  const rows = (agent: string, scores: number[], prefix: string) =>
    scores.map((score, task) => ({ agent, task: `${prefix}${task}`, score }));
  const tables = {
    revisions: [{ parent: "p", child: "c" }],
    outcomes: [...rows("p", [0, 0], "t"), ...rows("c", [1, 0], "t")],
    heldOut: [...rows("seed", [0], "h"), ...rows("best", [1], "h")],
  };
  const out = freshPath();
  await exportTables(tables, out);
  expect(await scoresOn("test", { path: out })).toEqual([{ p: "0", c: "1" }]);
  expect(await refusal(analyze(tables, { heldOutScores: "scores.csv" }))).toContain("key heldOut");
});
