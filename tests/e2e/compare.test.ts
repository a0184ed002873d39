import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { compare, simulate } from "../../src/index.js";
import { refusal } from "../support/checks.js";
import { cli } from "../support/cli.js";
import { scoresFile } from "../support/compare.js";
import { RUN } from "../support/dgm.js";
import { folder, freshPath, hasShared, read, ROOT, SHARED, under } from "../support/files.js";
import { GEPA_RUN, heldOutTable } from "../support/held-out.js";
import { outcomes, STUDY } from "../support/tables.js";

const table = (scores: string): string =>
  `task,score\n${[...scores].map((score, task) => `00${task},${score}\n`).join("")}`;

const FILES = {
  "old.csv": table("0000000011"),
  "new.csv": table("1111111110"),
  "other.csv": "task,score\nx,1\n",
  "several.csv": outcomes({ p: "01", q: "11", r: "10" }),
  "bad.csv": "task,score\n000,good\n",
  "notes/readme.txt": "Nothing here.",
  ...under("run", STUDY),
  ...under("runs/one", STUDY),
  ...under("runs/two", RUN),
};

/** lm-evaluation-harness's log of one model. */
function harnessLog(model: string, scores: string, metric = "acc", documents = "d") {
  const rows = [...scores].map((score, id) => ({
    doc_id: id,
    doc_hash: `${documents}${id}`,
    filtered_resps: [""],
    metrics: [metric],
    [metric]: Number(score),
  }));
  return {
    [`${model}/samples_quiz_2026-01-01T00-00-00.0.jsonl`]: rows
      .map((row) => JSON.stringify(row))
      .join("\n"),
    [`${model}/results_2026-01-01T00-00-00.0.json`]: JSON.stringify({
      results: {},
      model_name: model,
    }),
  };
}

test("the command prints the verdict, the numbers and the tasks", () => {
  const { status, stdout } = cli(["compare", "old.csv", "new.csv"], folder(FILES));
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Is B better than A\? +Yes\n/);
  // binom.test(8, 9) gives 0.03906.
  expect(stdout).toMatch(/B's lead: \+70\.0 points \[.+\], p = 0\.039 \(McNemar's exact test\)/);
  expect(stdout).toContain("B did worse on 1 task\n009\n");
});

test("--json prints what the library gives, and it fits the schema", async () => {
  const cwd = folder(FILES);
  const first = freshPath("first");
  const second = freshPath("second");
  await simulate(first, { runs: 4, seed: 1 });
  await simulate(second, { runs: 4, seed: 2 });
  const isValid = new Ajv({ strict: false }).compile(
    JSON.parse(read(ROOT, "schemas/comparison.schema.json")),
  );
  for (const [a, b] of [
    [join(cwd, "old.csv"), join(cwd, "new.csv")],
    [first, second],
  ]) {
    const json = JSON.parse(cli(["compare", a, b, "--json"]).stdout);
    expect(json).toEqual(await compare(a, b));
    expect(isValid(json), JSON.stringify(isValid.errors)).toBe(true);
    expect(isValid({ ...json, p: "small" })).toBe(false);
  }
  expect(cli(["compare", first, second]).stdout).toContain("(simulated data)");
});

test.each([
  ["old.csv absent.csv", "absent.csv: there is no such file"],
  ["old.csv other.csv", 'no task has a score in both. The first has "000"'],
  ["old.csv old.csv", "both sides are the same agent"],
  ["old.csv bad.csv", "bad.csv, row 2"],
  ["old.csv several.csv", "Pick one, as in several.csv#p"],
  ["several.csv#p several.csv#z", 'it has no agent "z"'],
  ["old.csv notes", "notes: nothing here can be compared"],
  ["old.csv run", "Name an agent of a run, as in run#best"],
  ["run#p run#seed", 'both sides are the agent "p"'],
  ["runs#p run#a", "Name the run too"],
  ["runs runs", "would count twice"],
  ["old.csv new.csv --budget-in cost", "--budget-in: it is for two sets of runs"],
])("compare %s is refused", (args, message) => {
  const { status, stdout, stderr } = cli(["compare", ...args.split(" ")], folder(FILES));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
});

test("an agent is found in a folder of runs, and a # may be part of a path", async () => {
  const root = folder(FILES);
  const found = await compare(join(root, "runs#one/seed"), join(root, "runs#one/a"));
  expect(found).toMatchObject({ a: { agent: "p" }, b: { agent: "a" }, tasks: 8 });
  expect((await compare(join(root, "old.csv"), scoresFile("try#2.csv", table("11")))).tasks).toBe(
    2,
  );
});

test("held-out.csv in a GEPA run's folder is what its seed and best are compared on", async () => {
  const scores = heldOutTable({ seed: "00000001", best: "11111111" });
  const run = folder({ ...GEPA_RUN, "held-out.csv": scores });
  expect(await compare(`${run}#0`, `${run}#best`)).toMatchObject({
    verdict: { answer: "yes" },
    tasks: 8,
    on: "held-out",
    a: { agent: "candidate-0" },
  });
});

test("a folder with a run that can't be read gets no verdict", async () => {
  const broken = { ...STUDY, "outcomes.csv": "agent,task,score\np,t1,good\n" };
  const a = folder({ ...under("x", STUDY), ...under("y", broken) });
  const b = folder({ ...STUDY, "outcomes.csv": STUDY["outcomes.csv"].replace("a,t3,0", "a,t3,1") });
  expect((await compare(a, b)).verdict.because).toContain("could not be read");
});

describe("harness logs", () => {
  const OLD = harnessLog("old", "00000001");
  const against = (tree: Record<string, string>, options = {}) =>
    compare(folder(OLD), folder(tree), options);

  test("get no verdict if their ids mean other documents, or their metrics differ", async () => {
    expect((await against(harnessLog("new", "11111111"))).verdict.answer).toBe("yes");
    const shuffled = await against(harnessLog("new", "11111111", "acc", "other"));
    expect(shuffled.verdict.because).toContain("different tasks by 8 ids");
    const otherMetric = harnessLog("new", "11111111", "f1");
    expect((await against(otherMetric)).verdict.because).toContain("different metrics");
    expect((await against(otherMetric, { metric: "acc,f1" })).verdict.answer).toBe("yes");
  });

  test("of several models count the pairs that could have been picked", async () => {
    const two = { ...OLD, ...harnessLog("new", "11111101") };
    const verdictIn = async (root: string) => (await compare(`${root}#old`, `${root}#new`)).verdict;
    const three = folder({ ...two, ...harnessLog("third", "00000011") });
    expect((await verdictIn(folder(two))).answer).toBe("yes");
    expect((await verdictIn(three)).because).toContain("one of 3 pairs");
    expect(await refusal(compare(three, folder(OLD)))).toContain("several agents");
  });
});

describe.skipIf(!hasShared)("real logs", () => {
  test("DGM's best leads its seed, which those scores can't confirm", async () => {
    const run = join(SHARED, "dgm-swe/swe_dgm");
    expect(await compare(`${run}#seed`, `${run}#best`)).toMatchObject({
      verdict: { answer: "cant-tell" },
      a: { agent: "initial" },
      b: { score: 0.5 },
    });
  });

  test("the best of edits that do nothing is significant, and gets no verdict", async () => {
    const run = join(SHARED, "../cases/statistics/gepa-inert-edits");
    const { p, verdict } = await compare(`${run}#seed`, `${run}#best`);
    expect([p < 0.05, verdict.answer]).toEqual([true, "cant-tell"]);
  });
});
