import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loadPlan, lockPlan, runPlan, type Plan } from "../../src/index.js";
import { folder, under } from "../support/files.js";
import { DATA } from "../support/review.js";

async function lockedPlan(analysis = "{ id: change, kind: net-change }") {
  const yaml = `version: 1\ninputs: [data]\nresamples: 100\nanalyses:\n  - ${analysis}\n`;
  const file = join(folder({ "plan.yaml": yaml, ...under("data", DATA) }), "plan.yaml");
  await lockPlan(file);
  return loadPlan(file);
}

const statusOf = async (plan: Plan) => (await runPlan(plan)).analyses[0]!.status;

test("a copy of a loaded plan still finds its lock, and a changed copy departs from it", async () => {
  const plan = await lockedPlan();
  expect(await statusOf({ ...plan, title: "Renamed" })).toBe("pre-specified");
  expect(await statusOf({ ...plan, seed: 2 })).toBe("exploratory");
});

test("a plan that went through JSON or a structured clone runs, with no lock", async () => {
  const plan = await lockedPlan();
  const saved = JSON.parse(JSON.stringify(plan));
  expect(Object.keys(saved)).toEqual(["version", "inputs", "resamples", "analyses"]);
  expect(await statusOf(saved)).toBe("exploratory");
  expect(await statusOf(structuredClone(plan))).toBe("exploratory");
});

test("a loaded plan that a program saves, as YAML or from a clone, loads again", async () => {
  const plan = await lockedPlan();
  for (const text of [stringify(plan), JSON.stringify(structuredClone(plan))]) {
    const saved = await loadPlan(join(folder({ "saved.yaml": text }), "saved.yaml"));
    expect(await statusOf(saved)).toBe("exploratory");
  }
  await expect(runPlan({ ...plan, origin: "x" } as never)).rejects.toThrow(/"origin" is unknown/);
});

test("a copy still places a mistake at its line", async () => {
  const plan = await lockedPlan("{ id: change, kind: net-change, where: { arm: z } }");
  await expect(runPlan({ ...plan })).rejects.toThrow(/plan\.yaml, line 5 \(change\)/);
});

test("a file can't give an origin", async () => {
  const file = join(
    folder({ "plan.yaml": "version: 1\ninputs: [data]\norigin: { file: x }\n" }),
    "plan.yaml",
  );
  await expect(loadPlan(file)).rejects.toThrow(/"origin" is unknown/);
});
