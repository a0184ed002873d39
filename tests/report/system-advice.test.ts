// What the opening says of each system's run, and whether its user could follow the next steps.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { presentationOf } from "../../src/analysis/presentation.view.js";
import { betterBy } from "../../src/analysis/shared/improvement.view.js";
import { analyze, exportTables } from "../../src/index.js";
import { reportDocument } from "../../src/report/report-document.js";
import { sectionsOf } from "../../src/report/sections/analysis-sections.js";
import { tidy } from "../../src/tidy.js";
import { folder, freshPath, hasShared, SHARED } from "../support/files.js";

const sample = (name: string): string => join(SHARED, "systems", name);

async function openingOf(path: string | string[], options = {}) {
  const results = await analyze(path, { resamples: 100, ...options });
  const presentation = presentationOf(results);
  const { blocks } = reportDocument(presentation, sectionsOf(presentation));
  const { subject, rows } = blocks.find((block) => block.type === "verdicts")!;
  const steps = blocks.find((block) => block.type === "next")!.items.map(({ text }) => text);
  return { results, subject, netChange: rows.at(-2)!, gain: rows.at(-1)!, steps };
}

/** A made-up chain of 12 children on a scale of its own, in which only the seed has a score on "val". */
function chain(name: string, scale: number) {
  const steps = Array.from({ length: 12 }, (_, index) => index + 1);
  const scoreOf = (step: number): number => scale * (50 + ((step * 7) % 5) / 2);
  const lines = (header: string, rowOf: (step: number) => string): string =>
    `${[header, ...steps.map(rowOf)].join("\n")}\n`;
  return folder({
    "runs.csv": `run,parent_rule\n${name},best\n`,
    "revisions.csv": lines("step,parent,child", (step) => `${step},a${step - 1},a${step}`),
    "agents.csv": lines(
      `agent,score,split,after_run\na0,${scoreOf(0)},,\na0,3,val,false`,
      (step) => `a${step},${scoreOf(step)},,`,
    ),
  });
}

test("a change in score is said without a sign", () => {
  expect(betterBy(-94.1, [-193, 342])).toBe("worse by 94.1 (193 worse to 342 better)");
  expect(betterBy(504)).toBe("better by 504");
  expect(betterBy(0, [0, 2])).toBe("no better or worse (0 to 2.00 better)");
});

test("one score an agent gives no count of tasks, and says why", async () => {
  const { results } = await openingOf(chain("r", 1));
  const { netChange } = results.pooled;
  for (const key of ["repaired", "broken", "meanPoints"]) {
    expect(netChange[key]).toBeUndefined();
    expect(netChange.absent[key]).toContain("no tasks");
    expect(tidy(results).netChange.get(key, 0)).toBeNull();
  }
  const { changes } = results.analyses.find(({ kind }) => kind === "net-change");
  expect(JSON.stringify(changes)).toContain('"scores"');
  expect(JSON.stringify(changes)).not.toMatch(/repaired|broken|points/);
});

test("a split scored during the run leaves the opening and the section with one verdict", async () => {
  const { results, netChange } = await openingOf(chain("r", 1), { noise: 1 });
  expect(netChange.answer).toBe("no-evidence");
  expect(results.pooled.netChange.bySplit).toMatchObject([{ verdict: { answer: "no-evidence" } }]);
});

test("scores on different scales have no pooled net change", async () => {
  const { results } = await openingOf([chain("r", 1), chain("s", 100)]);
  expect(results.pooled.netChange).toEqual({ reason: expect.stringContaining("different scales") });
});

describe.skipIf(!hasShared)("the samples", () => {
  test("an untested held-out score is in the gain's row", async () => {
    const { gain, steps } = await openingOf(sample("skillopt/searchqa"));
    expect(gain.sentence).toContain("the best scores 0.9100 and the seed 0.9000");
    expect(steps.at(-1)).toContain("run the child on that failure");
  });

  test("the noise is asked for once, and lost attempts are counted", async () => {
    const { subject, steps } = await openingOf(sample("openevolve/circle-packing"));
    expect(subject).toContain("100 iterations (12 lost from the log)");
    expect(steps.filter((step) => step.includes("--noise"))).toEqual([
      expect.stringMatching(/^To settle net change and the gain, evaluate the seed/),
    ]);
  });

  test("a loss is called worse", async () => {
    const { netChange, gain } = await openingOf(sample("autoresearch/liquid"), { noise: 100 });
    expect(netChange.sentence).toMatch(/^On average worse by 94\.1 /);
    expect(gain.sentence).toMatch(/^Better by 504 as logged/);
  });

  test("different metrics have no pooled net change", async () => {
    const { results } = await openingOf(
      ["liquid", "h100-mar8"].map((run) => sample(`autoresearch/${run}`)),
    );
    expect(results.pooled.netChange).toEqual({ reason: expect.stringContaining("not pooled") });
  });

  test("a run in which nothing worked says so, and what to do", async () => {
    const { gain, steps } = await openingOf(sample("shinka/wal-only"));
    expect(gain.sentence).toMatch(/^No program was correct/);
    expect(steps[0]).toContain("evaluator's errors");
  });

  test("a run with its own test set is told to extend it, and that settles net change", async () => {
    const path = sample("skillopt-simulated/null-skill");
    const { steps } = await openingOf(path);
    expect(steps[0]).toContain('add these to the tables that "directedness export" writes');
    expect(steps.join()).not.toContain("--held-out");

    const tables = freshPath();
    await exportTables(path, tables);
    const file = join(tables, "outcomes.csv");
    const [header, ...rows] = readFileSync(file, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((row) => row.split(","));
    const agentColumn = header.indexOf("agent");
    const tested = rows.filter((row) => row[header.indexOf("task")].startsWith("held-out/"));
    const untested = new Set(rows.map((row) => row[agentColumn]));
    for (const row of tested) untested.delete(row[agentColumn]);
    const ofSeed = tested.filter((row) => row[agentColumn] === "initial_skill");
    for (const agent of untested) {
      appendFileSync(
        file,
        ofSeed.map((row) => `${row.with(agentColumn, agent).join()}\n`).join(""),
      );
    }
    const { results, netChange } = await openingOf(tables);
    expect(results.pooled.netChange.basis).toMatchObject({ on: "held-out", revisions: 12 });
    expect(netChange.answer).not.toBe("cant-tell");
  });

  test("a verified run is told to turn the check off", async () => {
    const { gain, steps } = await openingOf(sample("darwinian-evolver-simulated/verified-batch2"));
    expect(steps[0]).toMatch(/^For directedness and net change: .* --verify_mutations\.$/);
    expect(steps[1]).toMatch(/^To settle the gain, score the seed .* --held-out\.$/);
    expect(gain.sentence).not.toContain("the figure");
  });

  test("means of trials that differ bring no advice to show that scores never vary", async () => {
    const { steps } = await openingOf(sample("cap-evolve/tau2-airline"));
    expect(steps[1]).toMatch(/^To settle net change, .*input\)\.$/);
  });
});
