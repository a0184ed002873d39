// Files as OpenEvolve writes them.
import type { Tree } from "./files.js";

type Metrics = Record<string, unknown>;

export interface Evolved {
  id: string;
  code: string;
  parent_id: string | null;
  generation: number;
  iteration_found: number;
  metrics: Metrics;
  metadata: Record<string, unknown>;
}

const metricsOf = (score: number | Metrics) =>
  typeof score === "number" ? { combined_score: score } : score;

export const seed = (id: string, score: number | Metrics): Evolved => ({
  id,
  code: `CANARY = "${id}"`,
  parent_id: null,
  generation: 0,
  iteration_found: 0,
  metrics: metricsOf(score),
  metadata: { island: 0 },
});

export const child = (id: string, parent: Evolved, step: number, score: number | Metrics) => ({
  ...seed(id, score),
  parent_id: parent.id,
  generation: parent.generation + 1,
  iteration_found: step,
  metadata: { changes: "CANARY", parent_metrics: parent.metrics, island: 0 },
});

export const migrant = (id: string, original: Evolved): Evolved => ({
  ...original,
  id,
  parent_id: original.id,
  iteration_found: 0,
  metadata: { ...original.metadata, migrant: true },
});

/** The best is the first with the highest score. */
export function checkpoint(step: number, programs: Evolved[], metadata = {}): Tree {
  const score = ({ metrics }: Evolved) => Number(metrics.combined_score) || 0;
  const best = programs.toSorted((a, b) => score(b) - score(a))[0]!;
  const root = `checkpoints/checkpoint_${step}`;
  return {
    ...Object.fromEntries(
      programs.map((program) => [`${root}/programs/${program.id}.json`, JSON.stringify(program)]),
    ),
    [`${root}/metadata.json`]: JSON.stringify({
      islands: [programs.map(({ id }) => id)],
      best_program_id: best.id,
      last_iteration: step,
      ...metadata,
    }),
  };
}

export const LOG_PATH = "logs/openevolve_20260101_000000.log";

/** Each entry is a child, or a message of its own. */
export function logOf(entries: (Evolved | string)[], path = LOG_PATH): Tree {
  const messages = entries.flatMap((entry) => {
    if (typeof entry === "string") return entry;
    const metrics = Object.entries(entry.metrics).map(
      ([name, value]) => `${name}=${typeof value === "number" ? value.toFixed(4) : String(value)}`,
    );
    return [
      `Iteration ${entry.iteration_found}: Program ${entry.id} (parent: ${entry.parent_id}) completed in 1.00s`,
      `Metrics: ${metrics.join(", ")}`,
    ];
  });
  const start = "2026-01-01 00:00:00,000 - openevolve.process_parallel - INFO - ";
  return { [path]: messages.map((message) => `${start}${message}\n`).join("") };
}

export const traceRecord = (program: Evolved) => ({
  iteration: program.iteration_found,
  parent_id: program.parent_id,
  child_id: program.id,
  parent_metrics: program.metadata.parent_metrics,
  child_metrics: program.metrics,
  generation: program.generation,
  child_code: program.code,
});

export const traceOf = (programs: Evolved[]) =>
  programs.map((program) => `${JSON.stringify(traceRecord(program))}\n`).join("");

export const S = seed("s", 0.25);
export const A = child("a", S, 1, 0.512345);
export const B = child("b", A, 2, 0.123456);
export const C = child("c", A, 3, 0.75);

/** Each kind of file, a copy, an evicted program, a crash and an iteration with no program. */
export const OPENEVOLVE_RUN: Tree = {
  ...checkpoint(1, [S, A]),
  ...checkpoint(5, [A, C, migrant("m", C), child("d", C, 4, { error: 0 })]),
  ...logOf([A, B, C, "Iteration 5 error: CANARY"]),
  "evolution_trace.jsonl": traceOf([A, C]),
};
