// Writes data/example: made-up logs in lm-evaluation-harness's layout, for the walk-through.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { randomStream } from "../dist/stats/random.js";

const DOCUMENTS = 30;
const TARGETS = 8;
const random = randomStream(1, "example");
const tasks = ["algebra", "geometry"].flatMap((name) =>
  Array.from({ length: DOCUMENTS / 2 }, (_, id) => ({ name, id, passed: random.uniform() < 0.45 })),
);
const failures = tasks.filter((task) => !task.passed);
const idOf = ({ name, id }) => `${name}/${id}`;
const pick = (items) => items[Math.floor(random.uniform() * items.length)];

function write(path, lines) {
  mkdirSync(dirname(`data/example/${path}`), { recursive: true });
  writeFileSync(`data/example/${path}`, `${lines.join("\n")}\n`);
}

const agents = ["agent,log"];
function evaluate(agent, passes) {
  agents.push(`${agent},logs/${agent}`);
  for (const name of new Set(tasks.map((task) => task.name))) {
    const own = tasks.filter((task) => task.name === name);
    write(
      `logs/${agent}/samples_${name}_2026-01-01T00-00-00.000000.jsonl`,
      own.map((task) => JSON.stringify({ doc_id: task.id, exact_match: Number(passes(task)) })),
    );
  }
}

evaluate("base", (task) => task.passed);
const revisions = ["parent,child,target,shown,feedback,pair"];
for (let pair = 1; pair <= TARGETS; pair++) {
  const target = pick(failures);
  const control = pick(failures.filter((task) => task !== target && task.name === target.name));
  for (const [feedback, shown] of Object.entries({ shown: target, control })) {
    const child = `${feedback}-${pair}`;
    revisions.push(["base", child, idOf(target), idOf(shown), feedback, pair].join(","));
    evaluate(child, (task) => random.uniform() < (task.passed ? 0.9 : task === shown ? 0.7 : 0.15));
  }
}
write("agents.csv", agents);
write("revisions.csv", revisions);
write("runs.csv", ["run,draw,simulated", "example,random,true"]);
