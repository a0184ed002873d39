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

const TASKS = 24;
/** The parent fails the tasks before this one, and passes the rest. */
const FIRST_PASSED = 16;
const STEPS = 12;

/** One run's rows. Its name is also in those of its agents, tasks and categories. */
function rowsOfRun(run: string, levels: string[], random) {
  const parent = `p${run}`;
  const taskIds = Array.from({ length: TASKS }, (_, task) => `${run.replaceAll("|", "")}${task}`);
  const tasks = taskIds.map((id, task) => [run, id, `${run}${task % 2}`, levels[task % 2]]);
  const revisions = [];
  const outcomes = [];

  function evaluate(agent: string, passes: boolean[]) {
    passes.forEach((passed, task) => {
      const mode = !passed && random.uniform() < 0.3 ? "empty-patch" : undefined;
      outcomes.push([run, agent, taskIds[task], Number(passed), mode]);
    });
  }

  const parentPasses = taskIds.map((_, task) => task >= FIRST_PASSED);
  evaluate(parent, parentPasses);
  for (let step = 0; step < STEPS; step++) {
    const child = `${step}${run}`;
    const pair = Math.floor(step / 2);
    const goal = step % 6 === 5 ? "solve_empty_patches" : undefined;
    const target = goal ? undefined : taskIds[pair];
    revisions.push([run, step, parent, child, target, goal, true, levels[step % 2], pair, step]);
    const childPasses = parentPasses.map((passed) => random.uniform() < (passed ? 0.9 : 0.2));
    evaluate(child, childPasses);
  }
  return { tasks, revisions, outcomes };
}

function tablesOf(names: string[], levels: string[]) {
  const random = randomStream(1, "archives");
  const runs = names.map((name) => rowsOfRun(name, levels, random));
  const rowsOf = (table) => runs.flatMap((run) => run[table]);
  const csv = (header, rows) => `${header}\n${rows.map(csvLine).join("")}`;
  const runRows = names.map((name) => [name, "random", "score_child_prop", true]);
  return {
    "runs.csv": csv("run,draw,parent_rule,simulated", runRows),
    "revisions.csv": csv(
      "run,step,parent,child,target,goal,kept,arm,pair,loop",
      rowsOf("revisions"),
    ),
    "outcomes.csv": csv("run,agent,task,score,mode", rowsOf("outcomes")),
    "tasks.csv": csv("run,task,category,cause", rowsOf("tasks")),
  };
}

function requestsOf(levels: string[]) {
  return [
    { kind: "directedness" },
    { kind: "spread" },
    { kind: "net-change" },
    { kind: "modes" },
    { kind: "growth" },
    { kind: "selection", model: { simulations: 50 } },
    { kind: "spread", by: ["run"] },
    { kind: "net-change", by: ["run"] },
    {
      kind: "cells",
      by: ["run", "arm"],
      measures: [{ measure: "net-change" }, { measure: "breakage" }],
    },
    { kind: "paired", measure: "net-change", factor: "arm", levels, pairedBy: ["run", "pair"] },
    { kind: "neutralized", by: ["run"], rules: [{ cause: levels[0], category: levels[0] }] },
    { kind: "loops", by: ["run"], trajectory: ["loop"], factor: "arm", reference: levels[0] },
  ];
}

/**
 * Every kind of analysis of revisions, on runs with these names. The first name is also the title,
 * and begins the names of the levels and of the analyses.
 */
export function everything(names: string[], plan = {}) {
  const [title] = names;
  const levels = [`${title}0`, `${title}1`];
  const analyses = requestsOf(levels).map((request, index) => ({
    id: `${title.slice(0, 40)}${index}`,
    ...request,
  }));
  const inputs = [folder(tablesOf(names, levels))];
  return runPlan({ version: 1, title, inputs, resamples: 200, analyses, ...plan });
}
