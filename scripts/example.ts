// Writes data/example: made-up logs in lm-evaluation-harness's layout, for the walk-through.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { randomStream } from "../src/stats/random.js";

interface Task {
  subject: string;
  document: number;
  /** Whether the base agent passes it. */
  passed: boolean;
}

const SUBJECTS = ["algebra", "geometry"];
const DOCUMENTS_PER_SUBJECT = 15;
const PAIRS = 8;

const random = randomStream(1, "example");
const tasks: Task[] = SUBJECTS.flatMap((subject) =>
  Array.from({ length: DOCUMENTS_PER_SUBJECT }, (_, document) => ({
    subject,
    document,
    passed: random.uniform() < 0.45,
  })),
);
const failures = tasks.filter((task) => !task.passed);
const agentRows = ["agent,log"];
const revisionRows = ["parent,child,target,shown,feedback,pair"];

function idOf({ subject, document }: Task): string {
  return `${subject}/${document}`;
}

function pick(candidates: Task[]): Task {
  return candidates[Math.floor(random.uniform() * candidates.length)]!;
}

function write(path: string, lines: string[]): void {
  mkdirSync(dirname(`data/example/${path}`), { recursive: true });
  writeFileSync(`data/example/${path}`, `${lines.join("\n")}\n`);
}

function evaluate(agent: string, passes: (task: Task) => boolean): void {
  agentRows.push(`${agent},logs/${agent}`);
  for (const subject of SUBJECTS) {
    const samples = tasks
      .filter((task) => task.subject === subject)
      .map((task) => JSON.stringify({ doc_id: task.document, exact_match: Number(passes(task)) }));
    write(`logs/${agent}/samples_${subject}_2026-01-01T00-00-00.000000.jsonl`, samples);
  }
}

/** A child's chance of passing a task, after its editor was shown one failure. */
function chanceOfPassing(task: Task, shown: Task): number {
  if (task.passed) return 0.9;
  return task === shown ? 0.7 : 0.15;
}

evaluate("base", (task) => task.passed);
for (let pair = 1; pair <= PAIRS; pair++) {
  const target = pick(failures);
  const control = pick(
    failures.filter((task) => task !== target && task.subject === target.subject),
  );
  for (const [feedback, shown] of Object.entries({ shown: target, control })) {
    const child = `${feedback}-${pair}`;
    revisionRows.push(["base", child, idOf(target), idOf(shown), feedback, pair].join(","));
    evaluate(child, (task) => random.uniform() < chanceOfPassing(task, shown));
  }
}
write("agents.csv", agentRows);
write("revisions.csv", revisionRows);
write("runs.csv", ["run,draw,simulated", "example,random,true"]);
