import { join } from "node:path";
import { expect, test } from "vitest";
import { analyze, loadPlan, runPlan } from "../../src/index.js";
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
  expect(spread.columnNames()).not.toContain("p");
  expect(spread.get("reason", 0)).toMatch(/\w/);
});

test("a list inside a group repeats the group's levels, and numbers its items", async () => {
  const plan = await loadPlan(join(ROOT, "analyses/study-2.yaml"));
  const results = await runPlan({ ...plan, resamples: 100, figures: undefined });
  const { hypotheses, analyses } = tidy(results);
  expect(hypotheses.array("group.setting")).toEqual(
    results.hypotheses!.map(({ group }) => group.setting),
  );
  expect(hypotheses.array("pAdjusted")).toEqual(
    results.hypotheses!.map(({ pAdjusted }) => pAdjusted ?? null),
  );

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
