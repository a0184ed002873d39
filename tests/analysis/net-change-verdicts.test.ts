import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { judgeTogether } from "../../src/analysis/net-change/change-verdict.js";
import { netChangePresenter } from "../../src/analysis/net-change/view.js";
import { analyze, runPlan } from "../../src/index.js";
import { holm } from "../../src/stats/holm.js";
import { randomStream } from "../../src/stats/random.js";
import { expectClose } from "../support/checks.js";
import { folder, hasShared, SHARED, under, type Tree } from "../support/files.js";
import { outcomes, planOn, tasks } from "../support/tables.js";

const NET = { id: "net", kind: "net-change" };

async function netChange(tree: Tree, request = {}, plan = {}, input = {}) {
  return shown(await planOn(tree, { analyses: [{ ...NET, ...request }], ...plan }, input));
}

function shown(results) {
  const entry = results.analyses.find(({ kind }) => kind === "net-change");
  return { entry, result: entry.pooled, ...netChangePresenter.view(entry, results) };
}

/** A parent that passes half of 80 tasks, and 12 children that repair and break at these rates. */
function family(repair: number, breakage: number, stream = "family") {
  const random = randomStream(1, stream);
  const parent = "01".repeat(40);
  const edit = (score: string) =>
    random.uniform() < (score === "0" ? repair : breakage) ? String(1 - Number(score)) : score;
  const children = Array.from({ length: 12 }, (_, i) => [`c${i}`, [...parent].map(edit).join("")]);
  return { p: parent, ...Object.fromEntries(children) } as Record<string, string>;
}

function tablesOf(agents: Record<string, string>, parentRule?: string): Tree {
  const children = Object.keys(agents).slice(1);
  return {
    "revisions.csv": `parent,child\n${children.map((child) => `p,${child}\n`).join("")}`,
    "outcomes.csv": outcomes(agents),
    "runs.csv": `run,parent_rule\nstudy,${parentRule ?? ""}\n`,
  };
}

const answerFor = async (...given: Parameters<typeof netChange>) =>
  (await netChange(...given)).result.verdict.answer;

describe("parents chosen by score", () => {
  test("leave a gain standing, and no other verdict", async () => {
    const answers = (rule: string) =>
      Promise.all(
        [family(0.5, 0.05), family(0.1, 0.1), family(0.05, 0.5)].map((agents) =>
          answerFor(tablesOf(agents, rule), { margin: 10 }),
        ),
      );
    expect(await answers("fixed")).toEqual(["yes", "ruled-out", "harm"]);
    expect(await answers("score_child_prop")).toEqual(["yes", "no-evidence", "cant-tell"]);
    expect(await answers("best")).toEqual(["yes", "cant-tell", "cant-tell"]);
  });

  test("are no obstacle on a held-out split, as the remedy says", async () => {
    const tree = tablesOf(family(0.05, 0.6), "best");
    const { result, answer } = await netChange(tree);
    expect(result.interpretation).toBe("descriptive");
    expect(answer).toMatch(/^Can't tell\. .*biased downwards.*with --held-out/);

    const splits = tasks("split", "v".repeat(30) + "h".repeat(50)).replaceAll(",h", ",test");
    const heldOut = await netChange({ ...tree, "tasks.csv": splits });
    expect(heldOut.result).toMatchObject({
      verdict: { answer: "harm" },
      basis: { on: "held-out", split: "test" },
      bySplit: [{ verdict: { answer: "harm" } }, { verdict: { answer: "cant-tell" } }],
    });
    expect(heldOut.answer).toMatch(/^On the split "test", which is taken as held out: Harm\./);
  });

  test("stay one where the held-out split covers few children, and the remedy says so", async () => {
    const agents = Object.entries(family(0.05, 0.6));
    const cut = agents.map(([id, scores], i) => [id, i < 3 ? scores : scores.slice(0, 30)]);
    const splits = tasks("split", "v".repeat(30) + "h".repeat(50)).replaceAll(",h", ",test");
    const tree = { ...tablesOf(Object.fromEntries(cut), "best"), "tasks.csv": splits };
    expect((await netChange(tree)).answer).toMatch(/"test" has scores .* for 2 of the 12 children/);
  });

  test("are no obstacle where enough repeats agree", async () => {
    const agents = family(0.05, 0.5);
    const repeated = (again: string) => {
      const rows = (scores: Record<string, string>, repeat: number) =>
        outcomes(scores).replace(/^.*\n/, "").replaceAll("\n", `,${repeat}\n`);
      const table = `agent,task,score,repeat\n${rows(agents, 1)}${rows({ p: again }, 2)}`;
      return answerFor({ ...tablesOf(agents, "best"), "outcomes.csv": table });
    };
    expect(await repeated(agents.p)).toBe("harm");
    expect(await repeated(agents.p.slice(0, 5))).toBe("cant-tell");
    expect(await repeated(`1${agents.p.slice(1)}`)).toBe("cant-tell");
  });

  test("show in a lineage that branches, and not in a chain", async () => {
    const { p, c0, c1, c2 } = family(0.1, 0.1);
    const biasesWith = async (lineage: string) => {
      const revisions = `parent,child\n${lineage.replaceAll(" ", "\n")}\n`;
      const tree = { "revisions.csv": revisions, "outcomes.csv": outcomes({ p, c0, c1, c2 }) };
      return (await netChange(tree)).result.biases;
    };
    expect(await biasesWith("p,c0 p,c1 c1,c2")).toEqual(["lucky-parents"]);
    expect(await biasesWith("p,c0 c0,c1 c1,c2")).toBeUndefined();
  });

  test("can't be excluded where no child beat the seed, until the rule is stated", async () => {
    const agents = family(0.22, 0.5);
    const { result } = await netChange(tablesOf(agents));
    expect(result.verdict.remedy).toMatch(/parent_rule "fixed"/);
    expect(await answerFor(tablesOf(agents, "fixed"))).toBe("harm");
  });
});

describe("children and tasks chosen by outcome", () => {
  test("children scored only on their parent's failures get no yes", async () => {
    const { p, ...children } = family(0.3, 0.3);
    const onFailures = Object.entries(children).map(([id, scores]) => [
      id,
      scores.replace(/(.)./g, "$1."),
    ]);
    const { result } = await netChange(tablesOf({ p, ...Object.fromEntries(onFailures) }));
    expect(result.p).toBeLessThan(0.001);
    expect(result).toMatchObject({ biases: ["mostly-failures"], interpretation: "descriptive" });
  });

  test("counting only the children that were kept gets no yes", async () => {
    const agents = family(0.3, 0.05);
    const rows = Object.keys(agents).map((child, i) => `p,${child},${i % 3 > 0}\n`);
    const tree = {
      ...tablesOf(agents),
      "revisions.csv": `parent,child,kept\n${rows.slice(1).join("")}`,
    };
    expect(await answerFor(tree)).toBe("yes");
    const { result } = await netChange(tree, { where: { kept: true } });
    expect(result.verdict.because).toMatch(/biased upwards/);
  });

  /** Each winner repairs 6 more tasks and breaks 1. `losers` lists so many after each, unscored. */
  function climb(winners: number, losers: number, stride = 1): Tree {
    const scoresAt = (i: number) =>
      `${"1".repeat(6 * i).padEnd(60, "0")}${"0".repeat(i).padEnd(10, "1")}`;
    const steps = Array.from({ length: winners + 1 }, (_, i) => i);
    const rows = steps
      .slice(1)
      .flatMap((i) => [
        `${i * stride},a${i - 1},a${i},true`,
        ...Array.from({ length: losers }, (_, j) => `${i * stride},a${i - 1},lost${i}-${j},false`),
      ]);
    return {
      "revisions.csv": `step,parent,child,kept\n${rows.join("\n")}\n`,
      "outcomes.csv": outcomes(Object.fromEntries(steps.map((i) => [`a${i}`, scoresAt(i)]))),
    };
  }

  test("a hill climber that scores only its winners gets no yes", async () => {
    const { result } = await netChange(climb(8, 2), {}, {}, { allChildren: true });
    expect(result.p).toBeLessThan(0.05);
    expect(result).toMatchObject({ biases: ["losers-unscored"], verdict: { answer: "cant-tell" } });
    expect(result.verdict.remedy).toMatch(/log the rejected children's scores/);
  });

  test("one such run withholds the pool's yes, and is named", async () => {
    const runs = {
      ...under("climber", climb(8, 2)),
      ...under("whole", tablesOf(family(0.5, 0.05))),
    };
    const { pooled } = await analyze([folder(runs)], { resamples: 200, sameBenchmark: true });
    expect(pooled.netChange.verdict).toMatchObject({
      answer: "cant-tell",
      because: expect.stringMatching(/^In 1 of the 2 runs \(climber\), /),
    });
  });

  test("a chain of winners may have lost its losers, unless it is said to be whole", async () => {
    const biasesOf = async (tree: Tree) => (await netChange(tree)).result.biases;
    expect(await biasesOf(climb(8, 0))).toEqual(["losers-unlisted"]);
    expect(await biasesOf(climb(3, 0, 4))).toEqual(["losers-unlisted"]);
    expect(await biasesOf(climb(3, 0))).toBeUndefined();
    expect(await answerFor(climb(8, 0), {}, {}, { allChildren: true })).toBe("yes");
  });

  test("children that skip a few of their parent's passes, and nothing else, get no yes", async () => {
    const { p, ...children } = family(0.5, 0.05);
    const skipping = (gap: string) =>
      Object.entries(children).map(([id, scores]) => [id, scores.replace(/^(.)(.)/, gap)]);
    const biasesWith = async (gap: string) =>
      (await netChange(tablesOf({ p, ...Object.fromEntries(skipping(gap)) }))).result.biases;
    expect(await biasesWith("$1.")).toEqual(["mostly-failures"]);
    expect(await biasesWith("..")).toBeUndefined();
  });

  test("a log in which every target was repaired may have lost its other children", async () => {
    const p = "0".repeat(20);
    const children = [...p].map((_, i) => [`c${i}`, `${p.slice(0, i)}1${p.slice(i + 1)}`]);
    const rows = children.map(([child], i) => `p,${child},t${i + 1}\n`);
    const tree = {
      "revisions.csv": `parent,child,target\n${rows.join("")}`,
      "outcomes.csv": outcomes({ p, ...Object.fromEntries(children) }),
    };
    expect((await netChange(tree)).result.biases).toEqual(["targets-all-repaired"]);
    expect((await netChange(tree, {}, {}, { allChildren: true })).result.biases).toBeUndefined();
  });
});

test("a lucky parent is replaced by its minibatches, less their lone failures and the tasks shown", async () => {
  // Each minibatch lists its tasks, then the parent's scores on them and the child's.
  const minibatches = {
    a: [[1, 2], "00", "11"],
    b: [[3, 4], "00", "10"],
    rejected1: [[5, 6], "10", "10"],
    rejected2: [[1, 7], "10", "00"],
  } as const;
  const rows = Object.entries(minibatches).flatMap(([child, [shownTasks, before, after]]) =>
    shownTasks.flatMap((task, i) => [
      `p,t${task},${before[i]},${child}`,
      `${child},t${task},${after[i]},${child}`,
    ]),
  );
  const full = outcomes({ p: "1111111", a: "1110000", b: "0111100" }).trim().split("\n").slice(1);
  const revisions = Object.entries(minibatches).map(
    ([child, [shownTasks]]) => `p,${child},t${shownTasks.join("|t")},${child.length === 1}`,
  );
  const { result, answer, tables } = await netChange({
    "outcomes.csv": [
      "agent,task,score,screening",
      ...full.map((row) => `${row},`),
      ...rows,
      "",
    ].join("\n"),
    "revisions.csv": ["parent,child,shown,viable", ...revisions, ""].join("\n"),
    "runs.csv": "run,draw,same_tasks\nstudy,screened,true\n",
  });
  // The parent has 1/2, 0, 0, 0 and 1 on t1 to t5. Child a is compared on t3 to t5, and b on t1, t2 and t5.
  expect(result.basis).toMatchObject({ on: "parent-minibatches", revisions: 2 });
  expectClose(result.basis.mean, (100 * ((1 + 0 - 1) / 3 + (-0.5 + 1 + 0) / 3)) / 2);

  expect(answer).toMatch(/^No evidence\. On the parents' scores in minibatches.*plain comparison/);
  const [plain, fairer] = tables.find(({ id }) => id === "net-change").rows;
  expect([plain.at(-1), fairer.at(-1)]).toEqual([undefined, "No evidence"]);
  expect([plain[4].text, fairer[4].text]).toEqual(["-50.0", "+8.3"]);
  const macros = netChangePresenter.macros({ pooled: { netChange: result } } as never);
  expect(macros).toMatchObject({
    NetChangeBasisMean: "+8.3",
    NetChangeBasisVerdict: "No evidence",
  });
  expect(macros.NetChangeVerdict).toBeUndefined();
});

test("a fairer comparison that Holm's adjustment leaves without a verdict is dropped", () => {
  const biases = ["lucky-parents"];
  const pendingWith = (p: number) => ({
    mayBeBestParent: false,
    estimate: { meanPoints: 1, p: 0.5, biases, basis: { on: "unshown-tasks", mean: 5, p, biases } },
  });
  const family = [pendingWith(0.001), pendingWith(0.04), pendingWith(0.04)];
  judgeTogether(family as never, { alpha: 0.05 });
  expect(family.map(({ estimate }) => estimate)).toMatchObject([
    { basis: { pAdjusted: 0.003 }, verdict: { answer: "yes" } },
    { basis: undefined, verdict: { answer: "cant-tell" } },
    { basis: undefined, verdict: { answer: "cant-tell" } },
  ]);
});

describe("several runs", () => {
  function runsOf(
    families: Record<string, string>[],
    scale = (_run: number, score: string) => score,
  ) {
    const rows = families.flatMap((agents, run) =>
      Object.entries(agents).flatMap(([agent, scores]) =>
        [...scores].map((score, task) => `r${run},${agent},t${task},${scale(run, score)}\n`),
      ),
    );
    const revisions = families.flatMap((agents, run) =>
      Object.keys(agents)
        .slice(1)
        .map((child) => `r${run},p,${child},arm${run}\n`),
    );
    return {
      "outcomes.csv": `run,agent,task,score\n${rows.join("")}`,
      "revisions.csv": `run,parent,child,arm\n${revisions.join("")}`,
    };
  }

  test("runs and groups are judged by Holm's adjustment", async () => {
    const families = [family(0.2, 0.08, "a"), family(0.1, 0.1, "b"), family(0.1, 0.1, "c")];
    const alone = await netChange(runsOf(families.slice(0, 1)));
    const alpha = 1.5 * alone.result.p;
    expect(await answerFor(runsOf(families.slice(0, 1)), {}, { alpha })).toBe("yes");

    const { entry } = await netChange(runsOf(families), { by: ["arm"] }, { alpha });
    for (const rows of [entry.runs, entry.groups]) {
      const results = rows.map(({ result }) => result);
      expect(results.map(({ pAdjusted }) => pAdjusted)).toEqual(holm(results.map(({ p }) => p)));
      expect(results[0].verdict.answer).toBe("no-evidence");
    }
    expect(entry.pooled.pAdjusted).toBeUndefined();
  });

  test("runs that share their tasks and seed pool as one family does", async () => {
    const { p, ...children } = family(0.2, 0.1);
    const halves = [0, 6].map((start) => Object.entries(children).slice(start, start + 6));
    const apart = await netChange(
      runsOf(halves.map((half) => ({ p, ...Object.fromEntries(half) }))),
    );
    const together = await netChange(runsOf([{ p, ...children }]));
    expectClose(apart.result.interval, together.result.interval);
  });

  test("the order of the inputs changes nothing", async () => {
    const renamed = ["a", "b", "c"].map((stream, index) => {
      const tree = runsOf([family(0.2, 0.1, stream)], (_, score) => `0.${score}7`);
      const named = Object.entries(tree).map(([file, text]) => [
        file,
        text.replaceAll("r0,", `r${index},`),
      ]);
      return folder(Object.fromEntries(named));
    });
    const pooled = async (inputs: string[]) =>
      (await runPlan({ version: 1, inputs, analyses: [NET] })).pooled.netChange;
    expect(await pooled(renamed.toReversed())).toEqual(await pooled(renamed));
  });

  test("scores on different scales get a verdict by run, and none pooled", async () => {
    const families = [family(0.5, 0.05, "a"), family(0.5, 0.05, "b")];
    const { entry } = await netChange(runsOf(families, (run, score) => `${score}.5e${3 * run}`));
    expect(entry.runs.map(({ result }) => result.verdict.answer)).toEqual(["yes", "yes"]);
    expect(entry.pooled.verdict.because).toMatch(/different scales/);
  });
});

describe("graded scores", () => {
  const graded = (agents: Record<string, string>, low: string, high: string): Tree => ({
    ...tablesOf(agents, "fixed"),
    "outcomes.csv": outcomes(agents).replace(/[01]$/gm, (score) => (score === "1" ? high : low)),
  });

  test("give the verdict of passes, on any scale and either way up", async () => {
    const agents = family(0.4, 0.1);
    const { result: passes } = await netChange(tablesOf(agents));
    const small = await netChange(graded(agents, "1e-6", "3e-6"));
    const costs = await netChange(graded(agents, "9e6", "4e6"), {}, {}, { lowerIsBetter: true });
    expectClose(small.result.scores.mean, 2e-8 * passes.meanPoints);
    expectClose(
      costs.result.scores.interval,
      passes.interval.map((end) => 5e4 * end),
    );
    expect([small, costs].map(({ result }) => result.verdict.answer)).toEqual(["yes", "yes"]);
    expect(small.result.meanPoints).toBe(0);
    expect(costs.panels[0].plots[0].marks[0].each).toEqual(
      costs.entry.changes.map(({ scores }) => scores.mean),
    );
  });

  test("are compared with scoreMargin, and not with margin", async () => {
    const tree = graded(family(0.1, 0.1), "0.2", "0.4");
    expect(await answerFor(tree, { scoreMargin: 0.02 })).toBe("ruled-out");
    expect(await answerFor(tree, { scoreMargin: 0.001 })).toBe("no-evidence");
    expect((await netChange(tree, { margin: 50 })).answer).toMatch(
      /^No evidence.*need --score-margin/,
    );
  });
});

test("the text and the table say the same of what the editor saw", async () => {
  const tree = { ...tablesOf(family(0.1, 0.1)), "tasks.csv": tasks("split", "v".repeat(80)) };
  const { answer, tables } = await netChange(tree);
  expect(answer).toMatch(/may have seen/);
  const { rows, notes } = tables.find(({ id }) => id === "net-change");
  expect(rows[0][0]).toMatch(/maybe shown/);
  expect(notes.join(" ")).toMatch(/\(maybe shown\):/);
  expect(notes.join(" ")).not.toMatch(/\(shown\):|Holm/);
});

describe.skipIf(!hasShared)("the shared logs and cases", () => {
  const logs = async (path: string, options = {}) =>
    shown(await analyze(join(SHARED, path), { resamples: 500, ...options }));
  const study = (name: string, options = {}) => logs(`../cases/statistics/${name}`, options);
  const rounded = ({ meanPoints, interval }) => [meanPoints, ...interval].map((x) => x.toFixed(1));

  test("DGM shows no evidence, and GEPA on HoVer no harm", async () => {
    const { entry } = await logs("dgm-swe");
    expect(rounded(entry.runs[0].result)).toEqual(["1.0", "-1.3", "3.3"]);
    for (const { result } of entry.runs) expect(result.verdict.answer).toBe("no-evidence");
    const { result } = await logs("gepa/hover");
    expect(rounded(result)).toEqual(["-4.0", "-8.6", "0.5"]);
    expect(result.verdict.answer).toBe("cant-tell");
  });

  test("children that do nothing have an interval that holds 0, whatever a bootstrap says", async () => {
    const { result } = await study("noop-children");
    expect(result.interval[0]).toBeLessThan(0);
    const bootstrapped = await study("noop-children", { bootstrap: "percentile" });
    expect(bootstrapped.result.interval[0]).toBeGreaterThan(0);
    expect(bootstrapped.result).toMatchObject({ p: result.p, testInterval: result.interval });
    expect(bootstrapped.answer).toMatch(/^No evidence.*is a bootstrap over children/);
  });

  test("inert edits do no harm", async () => {
    const { answer } = await study("gepa-inert-edits");
    expect(answer).toMatch(/^Can't tell.*biased downwards.*only the candidates that were accepted/);
    expect(answer).not.toMatch(/upwards/);
  });

  test("tasks that the log shows to be separate are taken so throughout", async () => {
    const path = join(SHARED, "../cases/statistics/gepa-inert-edits");
    const { pooled } = await analyze(path, { resamples: 500, sameTasks: true });
    expect(pooled.netChange).toEqual((await study("gepa-inert-edits")).result);
    expect(pooled.directedness.verdict.remedy).not.toMatch(/--same-tasks/);
    await expect(analyze(path, { sameTasks: true, parentScores: "minibatches" })).rejects.toThrow(
      /the log contradicts/,
    );
  });

  test("graded cases give their true change", async () => {
    expectClose((await study("graded")).result.scores.mean, 0.53);
    const { result } = await study("gepa-graded", { sameTasks: true });
    expect(result).toMatchObject({
      revisions: 57,
      scores: { above: 47 },
      verdict: { answer: "yes" },
    });
    const single = (await study("gepa-single-task")).result;
    expect(single.scores.mean * single.revisions).toBeCloseTo(2.42 - 2.02, 1);
    expect(single.scores.interval).toBeUndefined();
    expect(single.verdict.because).toMatch(/one score an agent/);
  });

  test("the screen is described as the log shows it", async () => {
    expect((await study("gepa-all-evaluated")).answer).not.toMatch(/screened|accepted/);
    expect((await study("gepa-none-accepted")).answer).toMatch(/rejected \(26 proposals\)/);
    expect((await study("target-first")).answer).toMatch(/^Can't tell.*biased upwards/);
  });

  test("two logs get McNemar's p and an interval", async () => {
    const { result } = await study("paired-two-logs", { draw: "none" });
    expectClose(result.p, 0.0078125);
    expect(result.interval[0]).toBeGreaterThan(0);
    expect(result.verdict.answer).toBe("yes");
  });
});
