// The opening rows are true of each run and each direction of score, and their advice works.
import { expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { improvedBy } from "../../src/analysis/shared/improvement.view.js";
import type { Results } from "../../src/index.js";
import { scoreChangeAmong } from "../../src/report/number-text.js";
import { reportDocument } from "../../src/report/report-document.js";
import { sectionsOf } from "../../src/report/sections/analysis-sections.js";
import { cli } from "../support/cli.js";
import { folder, freshPath } from "../support/files.js";
import { analyzeWith, fileWith, heldOutTable, RUN } from "../support/held-out.js";
import { analyzeTree } from "../support/tables.js";

const TASKS = 60;
const CHILDREN = 12;

interface Loop {
  /** The tasks that each child repairs, starting at its target, and those that it breaks. */
  repairs: number;
  breaks: number;
}

/** Simulated runs, whose seed fails the first half of the tasks and is the parent of every child. */
function tablesOf(loops: Record<string, Loop>, rule: string, scoreOf = (pass: boolean) => +pass) {
  const half = TASKS / 2;
  const revisions = ["run,step,parent,child,target"];
  const outcomes = ["run,agent,task,score,repeat"];
  for (const [run, { repairs, breaks }] of Object.entries(loops)) {
    for (let task = 0; task < TASKS; task++) {
      outcomes.push(`${run},p,t${task},${scoreOf(task >= half)},`);
    }
    for (let child = 0; child < CHILDREN; child++) {
      const target = (7 * child) % half;
      revisions.push(`${run},${child + 1},p,c${child},t${target}`);
      for (let task = 0; task < TASKS; task++) {
        const distance = (task + half - target) % half;
        const passes = task < half ? distance < repairs : distance >= breaks + (child % 2);
        outcomes.push(`${run},c${child},t${task},${scoreOf(passes)},`);
      }
    }
  }
  const runs = [
    "run,draw,parent_rule",
    ...Object.keys(loops).map((run) => `${run},random,${rule}`),
  ];
  const text = (lines: string[]): string => `${lines.join("\n")}\n`;
  return {
    "revisions.csv": text(revisions),
    "outcomes.csv": text(outcomes),
    "runs.csv": text(runs),
  };
}

const GOOD = { repairs: 5, breaks: 0 };
const BAD = { repairs: 0, breaks: 4 };

function openingOf(results: Results) {
  const presentation = presentationOf(results);
  const { blocks } = reportDocument(presentation, sectionsOf(presentation));
  const [directedness, , netChange] = blocks.find((block) => block.type === "verdicts")!.rows;
  const steps = blocks.find((block) => block.type === "next")!.items.map(({ text }) => text);
  return { directedness: directedness!, netChange: netChange!, steps: steps.join("\n"), blocks };
}

test("a cost that falls is said to improve", async () => {
  const costs = tablesOf({ good: GOOD }, "fixed", (pass) => (pass ? 40 : 150));
  const results = await analyzeTree(costs, { lowerIsBetter: true, passAt: 100, allChildren: true });
  const { directedness, netChange, blocks } = openingOf(results);
  expect(directedness.sentence).toMatch(/^Its score improved by 110,/);
  // Each child saves 110 on 5 of the 60 tasks, and every other child loses it on one.
  expect(netChange.sentence).toMatch(
    /^On average better by 8\.25 \([\d.]+ better to [\d.]+ better\) over/,
  );
  expect(JSON.stringify(blocks)).not.toMatch(/changed by|change of score|mean change of/i);
  expect(improvedBy(-3.32, [-3.32])).toBe("worsened by 3.32");
});

test("a change that is tiny beside another has no exponent", () => {
  expect(scoreChangeAmong([0.0123, -6.88e-5])(-6.88e-5)).toBe("-0.0001");
  expect(scoreChangeAmong([2e-6, 1e-6])(1e-6)).toBe("+1.00e-6");
});

test("an obstacle in one run is said to be that run's", async () => {
  const { directedness } = openingOf(
    await analyzeTree(tablesOf({ good: GOOD, bad: BAD }, "fixed")),
  );
  expect(directedness.sentence).toMatch(/^In the run good: Nearly every child/);
  const both = openingOf(await analyzeTree(tablesOf({ a: GOOD, b: GOOD }, "fixed")));
  expect(both.directedness.sentence).toMatch(/^Nearly every child/);
});

test("a pool without evidence names the runs that help and harm", async () => {
  const tables = tablesOf({ good: GOOD, bad: BAD }, "fixed");
  const { netChange, steps } = openingOf(await analyzeTree(tables, { allChildren: true }));
  expect(netChange.words).toBe("No evidence");
  expect(netChange.sentence).toMatch(
    /good alone the answer is yes, .* bad alone the answer is harm/,
  );
  expect(steps).toContain("An average edit does harm in bad,");
});

test("the repeats that the advice asks for settle net change, and one fewer doesn't", async () => {
  const tables = tablesOf({ bad: BAD }, "best");
  const before = openingOf(await analyzeTree(tables));
  const asked = Number(/score (\d+) pairs/.exec(before.steps)![1]);
  const wordsAfter = async (repeats: number): Promise<string> => {
    const again = tables["outcomes.csv"].split("\n").slice(1, repeats + 1);
    const outcomes = tables["outcomes.csv"] + again.map((row) => `${row}2\n`).join("");
    return openingOf(await analyzeTree({ ...tables, "outcomes.csv": outcomes })).netChange.words;
  };
  expect(await wordsAfter(asked - 1)).toBe("Can't tell");
  expect(await wordsAfter(asked)).toBe("Harm");
});

test("repeats aren't asked for once scores are seen to vary", async () => {
  const tables = tablesOf({ bad: BAD }, "best");
  tables["outcomes.csv"] += "bad,p,t0,1,2\n";
  const { steps } = openingOf(await analyzeTree(tables));
  expect(steps).toContain("To settle net change");
  expect(steps).not.toContain("never vary");
});

test("held-out scores of every parent and child settle net change", async () => {
  const tables = tablesOf({ bad: BAD }, "best");
  expect(openingOf(await analyzeTree(tables)).steps).toMatch(/net change, .* with --held-out/);
  const fresh = tables["outcomes.csv"].replaceAll(/,t(?=\d)/g, ",h");
  const { netChange, steps } = openingOf(await analyzeWith(tables, fresh));
  expect(netChange.words).toBe("Harm");
  expect(netChange.sentence).toContain("on held-out tasks");
  expect(steps).not.toContain("To settle net change");
});

test("the advice to compare another agent with the seed can be followed", async () => {
  const scores = heldOutTable({ p: "0".repeat(12), b: "110000000000", a: "111111111110" });
  const { steps } = openingOf(await analyzeWith(RUN, scores));
  const sides = /directedness compare '(RUN#\S+)' '(RUN#\S+)'.*export/.exec(steps)!.slice(1);
  const out = freshPath();
  expect(cli(["export", folder(RUN), "--held-out", fileWith(scores), "--out", out]).status).toBe(0);
  const { stdout } = cli(["compare", ...sides.map((side) => side.replace("RUN", () => out))]);
  expect(stdout).toContain("Is B better than A?  Yes");
});
