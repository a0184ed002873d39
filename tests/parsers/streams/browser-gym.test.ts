import { expect, test } from "vitest";
import { inspect } from "../../../src/index.js";
import { warning } from "../../support/checks.js";
import { folder, under } from "../../support/files.js";
import { lines, memoryOf, streamsOf } from "../../support/streams.js";
import { launched, recordsOf, summary, together } from "./episode-logs.js";

test.each([
  ["webarena.12_7", "webarena"],
  ["webarena.12_7_1", "webarena"],
  ["webarena_verified.279.12.2_7", "webarena_verified"],
  ["miniwob.click-test-2_7_b6312d", "miniwob"],
  ["workarena.servicenow.order-ipad_7", "workarena"],
  ["assistantbench.validation.3_7", "assistantbench.validation"],
])("a folder that ends in %s is of %s", async (end, group) => {
  const name = `2026-01-02_03-04-05_Agent_on_call-4.1_on_${end}`;
  expect((await streamsOf(summary(name, 1))).cells).toMatchObject([{ system: "study", group }]);
});

test("a study's agents are systems, and its seeds are runs", async () => {
  const tree = together(
    summary(launched("miniwob.a", 10, 0), 0),
    summary(launched("miniwob.a", 9, 1), 1),
    summary(launched("miniwob.b", 3, 2), 1),
    summary(launched("miniwob.b", 4, 3), 1),
    summary(launched("miniwob.a", 9, 4, "Other"), 0),
    summary(launched("miniwob.b", 3, 5, "Other"), 0),
  );
  const { cells, warnings } = await streamsOf(tree);
  expect(cells).toMatchObject([
    { system: "study/Bot", scores: [100, 50] },
    { system: "study/Other", scores: [0] },
  ]);
  expect(warnings).toEqual([]);
});

test("WorkArena's uneven seeds are tasks of one run", async () => {
  const tree = together(
    summary(launched("workarena.a", 1), 1),
    summary(launched("workarena.a", 2), 0),
    summary(launched("workarena.a", 3), 0),
    summary(launched("workarena.b", 1), 0),
  );
  expect((await streamsOf(tree)).cells).toMatchObject([{ tasks: 4, scores: [25] }]);
});

test("of one task's reruns the latest counts, unless one was renamed", async () => {
  const rerun = together(
    summary(launched("webarena.1", 9, 0), 0),
    summary(launched("webarena.2", 1, 1), 1),
    summary(launched("webarena.1", 2, 2), 1),
  );
  const result = await streamsOf(rerun);
  expect(result.cells).toMatchObject([{ scores: [100] }]);
  expect(warning(result, "rerun-episodes")).toMatch(/1 superseded/);
  expect(warning(result, "order-unknown")).toMatch(/started in another/);
  const renamed = await streamsOf({ ...rerun, ...summary("webarena.1", 0) });
  expect(renamed.cells).toMatchObject([{ scores: [50] }]);
});

test("two settings under one agent's name are not pooled in silence", async () => {
  const name = launched("webarena.1", 7);
  const result = await streamsOf(together(summary(name, 1), summary(`${name}_1`, 0)));
  expect(warning(result, "runs-assumed")).toMatch(/runs of one system/);
});

test("every episode's folder is used, or counted under its reason", async () => {
  const tree = together(
    summary("webarena.1", 1),
    summary("_webarena.1", 0),
    summary("webarena.2", 0, "Timeout"),
    summary("copy", 1),
    { "webarena.3/summary_info.json": '{"cum_rew', [`${launched("webarena.4", 1)}/log`]: "" },
  );
  expect(await recordsOf(tree)).toEqual([
    {
      kind: "episodes",
      found: 6,
      used: 1,
      leftOut: {
        "superseded by a rerun": 1,
        "in a folder that names no task": 1,
        "crashed, counted as logged": 1,
        "without a score, counted as 0": 2,
      },
    },
  ]);
  const result = await streamsOf(tree);
  expect(result.cells).toMatchObject([{ tasks: 4, mean: 25 }]);
  expect(warning(result, "incomplete-record")).toMatch(/webarena.3.summary_info.json/);
});

test("a study is checked against its last summary", async () => {
  const stated = (row: string) => lines("agent.agent_name,avg_reward,n_completed,n_err", row);
  const study = together(
    ...[1, 0, 0].map((reward, id) => summary(launched(`webarena.${id}`, 1), reward)),
    {
      "summary_df_trial_1_of_3.csv": stated("Bot,0.0,3/3,1"),
      "summary_df_trial_2_of_3.csv": stated("Bot,0.333,3/3,0"),
      "result_df_trial_2_of_3.csv": lines("env.task_name,cum_reward", "webarena.0,1"),
    },
  );
  expect(await inspect(folder(study))).toMatchObject({
    accounts: [{ totalsChecked: 4, differences: [] }],
    warnings: [],
  });
  const cutShort = await streamsOf({
    ...study,
    "summary_df_trial_3_of_3.csv": stated("Bot,0.5,4/4,0"),
  });
  expect(warning(cutShort, "log-totals-differ")).toMatch(/states 4, and its records give 3/);
});

test("a memory or another run inside a run's folder is found", async () => {
  const tree = together(summary("webarena.1", 1), under("again", summary("webarena.1", 0)), {
    "webarena.1/package_versions.txt": "a==1",
    "workflow/shop.txt": lines("Query: q", "<action>", "click('1')", "</action>"),
  });
  const { cells, warnings } = await streamsOf(tree);
  expect([cells.map(({ system }) => system), warnings]).toEqual([["again", "study"], []]);
  expect((await memoryOf(tree)).sites).toMatchObject([{ site: "shop", workflows: 1 }]);
});

test("for any mix of agents, seeds and reruns, the account balances", async () => {
  let state = 13;
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  for (let round = 0; round < 15; round++) {
    const episodes = Array.from({ length: 1 + below(20) }, (_, second) => {
      const name = launched(`webarena.${below(5)}`, below(3), second, `Agent${below(2)}`);
      return summary(name, below(2), below(4) === 0 ? "Error" : null);
    });
    const [records] = await recordsOf(together(...episodes));
    expect(records.found).toBe(episodes.length);
    expect(records.leftOut).not.toHaveProperty("for no known reason");
    // A run that had a task twice would be refused.
    expect((await streamsOf(together(...episodes))).cells.length).toBeGreaterThan(0);
  }
});
