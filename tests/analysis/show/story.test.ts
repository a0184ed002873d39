// Every expected value here can be read off the small runs by hand.
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { show as showInBrowser } from "../../../src/browser.js";
import { InputError, show } from "../../../src/index.js";
import { RUN, swe } from "../../support/dgm.js";
import { folder, read, ROOT, under } from "../../support/files.js";
import { proposal, stateFiles } from "../../support/gepa.js";
import { countsFile } from "../../support/tables.js";
import { printed } from "../../support/show.js";

/** A character is a task's score, and a dot a task that was not evaluated. */
const outcomesOf = (agents: Record<string, string>) =>
  Object.entries(agents).flatMap(([agent, digits]) =>
    [...digits].flatMap((digit, index) =>
      digit === "." ? [] : { agent, task: `t${index + 1}`, score: Number(digit) },
    ),
  );

const chain = (...agents: string[]) =>
  agents.slice(1).map((child, step) => ({ step, parent: agents[step], child }));

const lastOrigin = (story) => story.path.at(-1).origin;
const tasksWhere = (story, holds) => story.tasks.filter(holds).map(({ task }) => task);

describe("a run of DGM", () => {
  test("the path, and each step's tasks by name", async () => {
    const story = await show(folder(RUN), "c");
    expect(story).toMatchObject({ agent: "c", seed: "initial", best: "a" });
    expect(story.path.map(({ agent, scores }) => [agent, scores[0].score])).toEqual([
      ["initial", 2 / 8],
      ["a", 4 / 8],
      ["c", 3 / 8],
    ]);
    const [, a, c] = story.path.map(({ origin }) => origin);
    expect(a.shown).toMatchObject([{ task: swe(1), target: true, result: "repaired" }]);
    expect(a.parents[0].changes).toMatchObject([
      { change: 2 / 8, repaired: [1, 2, 6].map(swe), broken: [swe(8)] },
    ]);
    expect(c).toMatchObject({ goal: "solve_empty_patches", shown: [] });
    expect(story.sinceSeed).toMatchObject([
      { repaired: [1, 2, 3].map(swe), broken: [7, 8].map(swe) },
    ]);
    expect(tasksWhere(story, (task) => task.lostByBest)).toEqual([swe(8)]);
    expect(tasksWhere(story, (task) => task.neverSolved)).toEqual([4, 5].map(swe));
    expect(tasksWhere(story, (task) => task.flips >= 2)).toEqual([swe(6)]);
  });

  test("attempts without a child, and a child without scores", async () => {
    const path = folder(RUN);
    expect(printed(await show(path, "a"))).toContain("1 attempt from it made no child.");
    const story = await show(path, "d");
    expect(story.path.at(-1).scores).toEqual([]);
    expect(story.sinceSeed).toEqual([]);
    expect(lastOrigin(story).shown).toEqual([
      { task: swe(2), target: true, minibatch: false, before: 0, result: "not compared" },
    ]);
    expect(printed(story)).toContain("It didn't work, and has no scores.");
  });
});

describe("a run of GEPA", () => {
  const run = {
    trace: [
      { ...proposal(0, [0, 1], "01", "11"), new_program_idx: 1 },
      proposal(1, [2, 3], "01", "00"),
      { ...proposal(0, [2, 2], "00", "01"), new_program_idx: 2 },
      { merged: true, merged_entities: [1, 2, 0], new_program_idx: 3 },
    ],
    parents: [[0], [0], [1, 2]],
    validation: ["1000", "0100", "1010", "0111"],
  };
  const path = () => folder(stateFiles(run));

  test("a number names a candidate, and a merge is compared with both parents", async () => {
    const story = await show(path(), "3");
    expect(story.path.map(({ agent }) => agent)).toEqual([0, 1, 3].map((n) => `candidate-${n}`));
    expect(lastOrigin(story).parents).toMatchObject([
      { parent: "candidate-1", changes: [{ repaired: ["val/2", "val/3"], broken: [] }] },
      { parent: "candidate-2", changes: [{ repaired: ["val/1", "val/3"], broken: ["val/0"] }] },
    ]);
    expect(printed(story)).toMatch(/against candidate-2 +4 +\+25\.0 +2 +1\n/);
  });

  test("a rejected proposal has only its minibatch", async () => {
    const story = await show(path(), "proposal-1");
    expect(lastOrigin(story)).toMatchObject({
      shown: [
        { task: "train/2", target: true, minibatch: true, result: "still failed" },
        { task: "train/3", target: false, minibatch: true, result: "broken" },
      ],
      parents: [{ changes: [] }],
    });
    expect(printed(story)).toContain("scored only on its minibatch");
    expect(story.tasks.map(({ agents }) => agents)).toEqual([4, 4, 4, 4]);
  });

  test("a task shown twice and passed once is better, and not repaired", async () => {
    expect(lastOrigin(await show(path(), "2")).shown).toMatchObject([
      { before: 0, after: 0.5, result: "better" },
    ]);
  });

  test("with the same tasks, those shown still have their minibatch's scores", async () => {
    const story = await show(path(), "1", { sameTasks: true });
    expect(lastOrigin(story).shown[0]).toMatchObject({ task: "0", before: 0, after: 1 });
    expect(lastOrigin(story).parents[0].changes[0].broken).toEqual(["0"]);
  });

  test("an unknown id gets the nearest names", async () => {
    await expect(show(path(), "4")).rejects.toThrow(/no agent is called "4".*"candidate-3"/);
    await expect(show(path(), "bets")).rejects.toThrow(/nearest names are "best"/);
    await expect(show(path(), 3 as never)).rejects.toThrow(InputError);
  });
});

describe("tables", () => {
  test("a task that was not evaluated is no failure", async () => {
    const outcomes = outcomesOf({ p: "11.0", c: ".01." });
    const story = await show({ revisions: chain("p", "c"), outcomes }, "c");
    expect(story.sinceSeed).toMatchObject([
      { tasks: 1, unpaired: 3, change: -1, repaired: [], broken: ["t2"] },
    ]);
    expect(story.tasks[3]).toMatchObject({ task: "t4", agents: 1, neverSolved: true });
  });

  test("flips are counted along a line of descent, and never between siblings", async () => {
    const revisions = [...chain("p", "a", "b", "c"), { step: 3, parent: "p", child: "sibling" }];
    const outcomes = outcomesOf({ p: "0000", a: "1110", b: "01.0", c: "1100", sibling: "0001" });
    const story = await show({ revisions, outcomes }, "seed");
    expect(story.tasks.map(({ flips }) => flips)).toEqual([3, 1, 2, 1]);
  });

  test("graded scores are better or worse, the other way round where lower is better", async () => {
    const tables = { revisions: chain("p", "c"), outcomes: outcomesOf({ p: "5353", c: "9343" }) };
    const higher = await show(tables, "c");
    const lower = await show(tables, "c", { lowerIsBetter: true });
    const up = [{ task: "t1", before: 5, after: 9 }];
    const down = [{ task: "t3", before: 5, after: 4 }];
    expect(higher.sinceSeed).toMatchObject([{ change: 0.75, better: up, worse: down }]);
    expect(lower.sinceSeed).toMatchObject([{ change: 0.75, better: down, worse: up }]);
    expect([higher.best, lower.best]).toEqual(["c", "p"]);
    expect(printed(higher) + printed(lower)).not.toMatch(/repaired|broken|%/i);
  });

  test("repeats are averaged, and pass by the rule given", async () => {
    const repeated = (agent, digits) =>
      [...digits].map((digit, repeat) => ({ agent, task: "t", repeat, score: Number(digit) }));
    const outcomes = [...repeated("p", "000"), ...repeated("c", "010")];
    const tables = { revisions: chain("p", "c"), outcomes };
    const byMajority = await show(tables, "c");
    expect(byMajority.sinceSeed).toMatchObject([{ after: 1 / 3, repaired: [] }]);
    expect(byMajority.tasks).toMatchObject([{ solvedBy: 0, neverSolved: false }]);
    expect((await show(tables, "c", { repeats: "any" })).sinceSeed[0].repaired).toEqual(["t"]);
  });

  test("held-out tasks are kept apart, and don't choose the best", async () => {
    const story = await show({
      revisions: chain("p", "a", "b"),
      outcomes: outcomesOf({ p: "00100", a: "11000", b: "10111" }),
      tasks: ["train", "train", "test", "test", "test"].map((split, index) => ({
        task: `t${index + 1}`,
        split,
      })),
    });
    expect(story.agent).toBe("a");
    expect(story.sinceSeed).toMatchObject([
      { split: "train", tasks: 2, change: 1, broken: [] },
      { split: "test", tasks: 3, change: -1 / 3, broken: ["t3"] },
    ]);
    expect(printed(story)).toContain("Broken, test (held out) (1): t3");
  });

  test("a target that wasn't shown is not listed as shown", async () => {
    const revisions = [{ parent: "p", child: "c", target: "t1", shown: "t2" }];
    const story = await show({ revisions, outcomes: outcomesOf({ p: "00", c: "10" }) }, "c");
    expect(lastOrigin(story)).toMatchObject({
      shown: [{ task: "t2", target: false, result: "still failed" }],
      targetsNotShown: [{ task: "t1", result: "repaired" }],
    });
  });

  test("an agent that is called best can be reached, and so can the best", async () => {
    const outcomes = outcomesOf({ p: "00", best: "10", c: "11" });
    const tables = { revisions: chain("p", "best", "c"), outcomes };
    const namesake = await show(tables, "best");
    expect(namesake.agent).toBe("best");
    expect(printed(namesake)).toContain("The best is c.");
    expect((await show(tables)).agent).toBe("c");
  });

  test("without one seed there is no best, but an agent still has its path", async () => {
    const revisions = [...chain("p", "a"), ...chain("q", "b")];
    const tables = { revisions, outcomes: outcomesOf({ p: "0", a: "1", q: "1", b: "0" }) };
    await expect(show(tables, "best")).rejects.toThrow(/several starting agents/);
    expect(printed(await show(tables, "b"))).toContain("Path from q");
  });

  test("an agent whose origin is lost is still compared with the seed", async () => {
    const story = await show(
      {
        runs: [{ run: "r", seed_agent: "p" }],
        revisions: [...chain("p", "a"), ...chain("q", "b")].map((row) => ({ ...row, run: "r" })),
        outcomes: outcomesOf({ p: "00", a: "10", q: "10", b: "11" }),
      },
      "b",
    );
    expect(story.sinceSeed[0].repaired).toEqual(["t1", "t2"]);
    expect(printed(story)).toContain("The log doesn't say where q came from");
  });

  test("a long path marks the steps that it leaves out", async () => {
    const agents = Array.from({ length: 20 }, (_, index) => `a${index}`);
    const outcomes = outcomesOf(Object.fromEntries(agents.map((agent) => [agent, "0"])));
    const story = await show({ revisions: chain(...agents), outcomes }, "a19");
    expect(printed(story)).toMatch(/\na0 .*\n\.\.\. 5 steps\na6 /);
    expect(printed(story, { all: true }).match(/^a\d+ /gm)).toHaveLength(20);
  });

  test("the browser's entry gives the same", async () => {
    const tables = { revisions: chain("p", "c"), outcomes: outcomesOf({ p: "01", c: "11" }) };
    expect(await showInBrowser(tables, "best")).toEqual(await show(tables, "best"));
  });
});

test("several runs need a name, unless only one has the agent", async () => {
  const gepa = stateFiles({
    trace: [{ ...proposal(0, [0], "0", "1"), new_program_idx: 1 }],
    parents: [[0]],
    validation: ["0", "1"],
  });
  const path = folder({ ...under("one", RUN), ...under("two", gepa) });
  await expect(show(path, "best")).rejects.toThrow("2 runs. Name one of: one, two.");
  await expect(show(path, "best", { run: "too" })).rejects.toThrow('Did you mean "two"?');
  expect((await show(path, "best", { run: "two" })).agent).toBe("candidate-1");
  expect((await show(path, "c")).run).toBe("one");
});

test("counts are refused", async () => {
  await expect(show(folder(countsFile([[1, 1, 3, 0]])))).rejects.toThrow(/counts hold no agents/);
});

test("simulated data is labelled in the title and in each table", async () => {
  const text = printed(await show(folder(RUN), "best", { simulated: true }));
  expect(text.match(/\(simulated/g)).toHaveLength(3);
});

test("the result follows its published schema", async () => {
  const valid = new Ajv({ strict: false }).compile(
    JSON.parse(read(ROOT, "schemas/show.schema.json")),
  );
  const story = await show(folder({ ...RUN, "a/model_patch.diff": "+x\n" }), "c");
  expect(valid(story)).toBe(true);
  expect(valid({ ...story, path: [{ agent: 1 }] })).toBe(false);
});
