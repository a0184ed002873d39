import { analyze, runPlan, type AnalyzeOptions } from "../../src/index.js";
import { folder, type Tree } from "./files.js";

/** Long outcomes from one string for each agent, task t1 first: 1 passes, 0 fails, and . has no row. */
export function outcomes(agents: Record<string, string>) {
  const rows = Object.entries(agents).flatMap(([agent, scores]) =>
    [...scores].flatMap((score, i) => (score === "." ? [] : [`${agent},t${i + 1},${score}\n`])),
  );
  return `agent,task,score\n${rows.join("")}`;
}

/** A table of tasks, with one letter for each task as its value in this column. */
export const tasks = (column: string, letters: string) =>
  `task,${column}\n${[...letters].map((letter, i) => `t${i + 1},${letter}\n`).join("")}`;

export const STUDY = {
  "revisions.csv":
    "step,parent,child,target,viable\n1,p,a,t1,true\n2,p,b,t2,true\n3,a,c,t4,false\n",
  "outcomes.csv": outcomes({ p: "00000011", a: "11000010", b: "00100111", c: "11010000" }),
  "tasks.csv": tasks("category", "xxxyyyxy"),
};

export const analyzeTree = (tree: Tree, options: AnalyzeOptions = {}) =>
  analyze(folder(tree), { resamples: 500, ...options });

/** `counts.csv` from rows of targets, targets repaired, others, others repaired. */
export const countsFile = (tables: number[][]) => ({
  "counts.csv": `draw,step,targets,targets_repaired,others,others_repaired\n${tables
    .map((table, step) => `random,${step},${table.join(",")}\n`)
    .join("")}`,
});

/** Runs a plan on these tables. */
export const planOn = (tree: Tree, plan: object, input = {}) =>
  runPlan({ version: 1, inputs: [{ path: folder(tree), ...input }], resamples: 500, ...plan });
