// A small controlled study in a folder, to lock, alter and audit.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { auditPlan, loadPlan, lockPlan, runPlan } from "../../src/index.js";
import { folder, read, under } from "./files.js";
import { outcomes, tasks } from "./tables.js";

export const DATA = {
  "revisions.csv":
    "parent,child,target,arm,pair\np,a,t1,x,1\np,b,t1,y,1\np,c,t2,x,2\np,d,t2,y,2\np,e,t3,x,3\np,f,t3,y,3\n",
  "outcomes.csv": outcomes({
    p: "00000011",
    a: "11001011",
    b: "00100110",
    c: "01011111",
    d: "00000001",
    e: "10100011",
    f: "00101010",
  }),
  "tasks.csv": tasks("split", "ddddhhhh"),
};

const hypothesis = (id: string, rest: object) => ({
  id,
  contrast: [
    { weight: 1, where: { arm: "x" } },
    { weight: -1, where: { arm: "y" } },
  ],
  pairedBy: ["pair"],
  ...rest,
});

export const basePlan = () => ({
  version: 1,
  title: "A study",
  inputs: ["data"],
  resamples: 200,
  hypotheses: [
    hypothesis("H1", { measure: "target-repair", alternative: "greater" }),
    hypothesis("H2", { measure: "net-change", split: "h" }),
    hypothesis("H3", { measure: "breakage" }),
  ],
  families: [{ hypotheses: ["H1", "H2"] }],
  analyses: [
    { id: "repair", kind: "directedness" },
    { id: "gain", kind: "net-change" },
  ],
});

export function study(data: Record<string, string> = DATA, plan: object = basePlan()) {
  const root = folder({ "plan.yaml": stringify(plan), ...under("data", data) });
  const file = join(root, "plan.yaml");
  const write = (name: string, text: string) => writeFileSync(join(root, name), text);
  const run = async () => runPlan(await loadPlan(file));
  return {
    root,
    file,
    write,
    run,
    lock: (options = {}) => lockPlan(file, options),
    audit: (options = {}) => auditPlan(file, options),
    /** Writes the plan as it first was, but for this change. */
    change(edit: (plan) => unknown) {
      const changed = structuredClone(plan);
      edit(changed);
      write("plan.yaml", stringify(changed));
    },
    editJson(name: string, edit: (json) => unknown) {
      const json = JSON.parse(read(root, name));
      edit(json);
      write(name, JSON.stringify(json));
    },
    /** Runs the plan, and keeps its results without drawing a report. */
    async store() {
      write("results.json", JSON.stringify(await run()));
      return join(root, "results.json");
    },
    async labels() {
      const { hypotheses, analyses } = await run();
      return Object.fromEntries([...hypotheses, ...analyses].map(({ id, status }) => [id, status]));
    },
  };
}

export const discrepancies = ({ checks }) => checks.flatMap((check) => check.discrepancies);
