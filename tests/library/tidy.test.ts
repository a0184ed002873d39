import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, loadPlan, runPlan, sensitivity } from "../../src/index.js";
import { tidy } from "../../src/tidy.js";
import { folder, ROOT } from "../support/files.js";
import { simulatedBothWays } from "../support/rows.js";
import { countsFile } from "../support/tables.js";

test("each quantity has a row for each run and one for all, with its intervals as columns", async () => {
  const { tables } = await simulatedBothWays({ runs: 2, attempts: 30, tasks: 24 });
  const results = await analyze(tables, { resamples: 200 });
  const { runs, directedness, netChange, warnings, analyses } = tidy(results);
  const summaries = [...results.runs, results.pooled];

  expect(runs.array("run")).toEqual(results.runs.map(({ run }) => run));
  expect(runs.columnNames().filter((name) => name.startsWith("directedness"))).toEqual([]);
  expect(directedness.array("pooled")).toEqual([false, false, true]);
  expect(directedness.array("simulated")).toEqual([true, true, true]);
  expect(directedness.array("p")).toEqual(summaries.map((run) => run.directedness.p));
  expect(netChange.array("intervalLow")).toEqual(
    summaries.map((run) => run.netChange.interval![0]),
  );
  expect(netChange.array("intervalHigh")).toEqual(
    summaries.map((run) => run.netChange.interval![1]),
  );
  expect(warnings.array("code")).toEqual(results.warnings.map(({ code }) => code));

  const { attempts } = results.analyses.find((entry) => entry.kind === "directedness")!;
  expect(analyses.directedness!.attempts!.array("counts.others")).toEqual(
    attempts.map(({ counts }) => counts?.others ?? null),
  );
});

test("an infinite value is Infinity, and only an absent one is null", async () => {
  const onlyTargetsRepaired = countsFile([
    [1, 1, 5, 0],
    [1, 1, 4, 0],
  ]);
  const { directedness, spread } = tidy(await analyze(folder(onlyTargetsRepaired)));
  expect(directedness.object(0)).toMatchObject({
    oddsRatio: Infinity,
    oddsRatioIntervalHigh: Infinity,
  });
  expect(spread.get("p", 0)).toBeNull();
  expect(spread.get("reason", 0)).toMatch(/\w/);
});

test("a list inside a group repeats the group's levels, and numbers its items", async () => {
  const plan = await loadPlan(join(ROOT, "analyses/study-2.yaml"));
  const results = await runPlan({ ...plan, resamples: 100, figures: undefined });
  const { hypotheses, terms, analyses } = tidy(results);
  expect(hypotheses.array("group.setting")).toEqual(
    results.hypotheses!.map(({ group }) => group.setting),
  );
  expect(hypotheses.array("pAdjusted")).toEqual(
    results.hypotheses!.map(({ pAdjusted }) => pAdjusted ?? null),
  );

  expect(terms.array("mean")).toEqual(results.hypotheses!.flatMap(({ termMeans }) => termMeans));
  expect(new Set(hypotheses.array("simulated"))).toEqual(new Set([true]));

  const cells = results.analyses.find((entry) => entry.kind === "cells")!;
  const expected = cells.groups.flatMap(({ group, result }) =>
    result.means.map(({ meanPoints }, index) => ({
      "group.scope": group.scope,
      item: index + 1,
      meanPoints,
    })),
  );
  expect(analyses[cells.id]!["groups.means"]!.objects()).toMatchObject(expected);
});

test("the rows of a list inside a list join to their owner", async () => {
  const { tables } = await simulatedBothWays({ runs: 2, attempts: 20, tasks: 12 });
  const results = await sensitivity(tables, { resamples: 100 });
  const { specifications } = results.analyses.find((entry) => entry.kind === "sensitivity")!.result;
  const found = tidy(results).analyses.sensitivity!;
  const expected = specifications!.flatMap(({ departures }, index) =>
    departures.map((departure) => ({
      ...departure,
      "specifications.item": index + 1,
      simulated: true,
    })),
  );
  expect(expected.length).toBeGreaterThan(1);
  expect(found["specifications.departures"]!.objects()).toMatchObject(expected);
  expect(found.specifications!.array("item")).toEqual(specifications!.map((_, index) => index + 1));
});

test("a forgotten await is named", () => {
  expect(() => tidy(Promise.resolve() as never)).toThrow(/await/);
});
