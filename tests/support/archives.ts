// Inputs that strain a report: many runs, long names, and names that could act.
import { runPlan } from "../../src/index.js";
import { csvLine } from "../../src/io/write-csv.js";
import { randomStream } from "../../src/stats/random.js";
import { folder } from "./files.js";

export const HOSTILE = [
  "</script><img src=x onerror=alert(1)>",
  "a|b*c*_%",
  "\\input{/x}$^&#~",
  "=1+1",
  "../up",
  "__proto__",
  "[x](y)",
  "a\x1b[2Jb'+x+'\"",
];
export const LONG =
  "qwen2.5-coder-32b-instruct_with_a_very_long_description_of_its_settings_temperature-0.7";

/** Every kind of analysis on runs with these names, which also name their agents, tasks, categories and levels. */
export function everything(names: string[], plan = {}) {
  const random = randomStream(1, "archives");
  const revisions = [];
  const outcomes = [];
  const tasks = [];
  for (const run of names) {
    const ids = Array.from({ length: 24 }, (_, i) => `${run.replaceAll("|", "")}${i}`);
    ids.forEach((id, i) => tasks.push([run, id, `${run}${i % 2}`, `${names[0]}${i % 2}`]));
    const score = (agent, passes) =>
      ids.forEach((id, i) =>
        outcomes.push([
          run,
          agent,
          id,
          +passes(i),
          !passes(i) && random.uniform() < 0.3 ? "empty-patch" : undefined,
        ]),
      );
    score(`p${run}`, (i) => i >= 16);
    for (let step = 0; step < 12; step++) {
      const luck = ids.map(() => random.uniform());
      const aim = step % 6 === 5 ? [undefined, "solve_empty_patches"] : [ids[step >> 1], undefined];
      revisions.push([
        run,
        step,
        `p${run}`,
        `${step}${run}`,
        ...aim,
        true,
        `${names[0]}${step % 2}`,
        step >> 1,
        step,
      ]);
      score(`${step}${run}`, (i) => luck[i] < (i >= 16 ? 0.9 : 0.2));
    }
  }
  const table = (header, rows) => `${header}\n${rows.map(csvLine).join("")}`;
  const path = folder({
    "runs.csv": table(
      "run,draw,parent_rule,simulated",
      names.map((run) => [run, "random", "score_child_prop", true]),
    ),
    "revisions.csv": table("run,step,parent,child,target,goal,kept,arm,pair,loop", revisions),
    "outcomes.csv": table("run,agent,task,score,mode", outcomes),
    "tasks.csv": table("run,task,category,cause", tasks),
  });
  const levels = [0, 1].map((level) => `${names[0]}${level}`);
  const analyses = [
    ...["directedness", "spread", "net-change", "modes", "growth"].map((kind) => ({ kind })),
    { kind: "selection", model: { simulations: 50 } },
    ...["spread", "net-change"].map((kind) => ({ kind, by: ["run"] })),
    {
      kind: "cells",
      by: ["run", "arm"],
      measures: [{ measure: "net-change" }, { measure: "breakage" }],
    },
    { kind: "paired", measure: "net-change", factor: "arm", levels, pairedBy: ["run", "pair"] },
    { kind: "neutralized", by: ["run"], rules: [{ cause: levels[0], category: levels[0] }] },
    { kind: "loops", by: ["run"], trajectory: ["loop"], factor: "arm", reference: levels[0] },
  ].map((own, i) => ({ id: `${names[0].slice(0, 40)}${i}`, ...own }));
  return runPlan({
    version: 1,
    title: names[0],
    inputs: [path],
    resamples: 200,
    analyses,
    ...plan,
  });
}
