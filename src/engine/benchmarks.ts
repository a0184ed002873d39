// Which runs are shown to be of one benchmark. A mean over unrelated ones answers nobody's question.
import { hasOneScore } from "../model/one-score.js";
import { sampleCorrelation } from "../stats/libraries.js";
import { scoredTasks, seedAndBestOf } from "./seed-and-best.js";
import type { Subject } from "./subject.js";

/** An id that only says where a task stands in its list, as GEPA's do. Every benchmark has these. */
const POSITION = /^((train|val)\/)?\d+$/;
/** Named tasks are one benchmark's if this share of the smaller set is in the larger. */
const LEAST_OVERLAP = 0.5;
/** Unrelated seeds' scores correlate by this many standard errors about once in a thousand times. */
const LEAST_AGREEMENT = 3;

/** What a run shows of its benchmark. */
interface Fingerprint {
  run: string;
  /** Empty where the ids say nothing. */
  namedTasks: Set<string>;
  /** The seed's score on each task, where the ids say nothing. */
  seedScores: Map<string, number>;
}

/** The runs' names, a list for each benchmark, or undefined if there is one. Counts hold no tasks to go by. */
export function benchmarksOf(subjects: readonly Subject[]): string[][] | undefined {
  if (subjects.length < 2) return undefined;
  const benchmarks: Fingerprint[][] = [];
  for (const print of subjects.flatMap((subject) => fingerprintOf(subject) ?? [])) {
    const alike = benchmarks.find(
      ([first]) => shareTasks(first!, print) || seedsAgree(first!, print),
    );
    if (alike) alike.push(print);
    else benchmarks.push([print]);
  }
  return benchmarks.length > 1 ? benchmarks.map((runs) => runs.map(({ run }) => run)) : undefined;
}

function fingerprintOf(subject: Subject): Fingerprint | undefined {
  const { run, scorebook } = subject;
  if (run.kind === "counts" || !scorebook) return undefined;
  const ids = run.tasks.map(({ id }) => id);
  // Neither a whole evaluation nor a lone task shows which benchmark it is of.
  if (hasOneScore(run)) return { run: run.name, namedTasks: new Set(), seedScores: new Map() };
  if (ids.length > 1 && !ids.every((id) => POSITION.test(id))) {
    return { run: run.name, namedTasks: new Set(ids), seedScores: new Map() };
  }
  const seedScores = new Map<string, number>();
  const pair = seedAndBestOf(subject);
  if ("seed" in pair) {
    const merits = scorebook.meritsOf(pair.seed);
    for (const task of scoredTasks(scorebook, pair.seed)) seedScores.set(ids[task]!, merits[task]!);
  }
  return { run: run.name, namedTasks: new Set(), seedScores };
}

function shareTasks({ namedTasks: a }: Fingerprint, { namedTasks: b }: Fingerprint): boolean {
  const shared = [...a].filter((id) => b.has(id)).length;
  return shared > 0 && shared >= LEAST_OVERLAP * Math.min(a.size, b.size);
}

/** Numbered tasks are the same ones if there are as many, and the seeds found the same ones hard. */
function seedsAgree({ seedScores: a }: Fingerprint, { seedScores: b }: Fingerprint): boolean {
  const ids = [...a.keys()];
  if (a.size < 2 || a.size !== b.size || !ids.every((id) => b.has(id))) return false;
  const correlation = sampleCorrelation(
    ids.map((id) => a.get(id)!),
    ids.map((id) => b.get(id)!),
  );
  // A seed with one score throughout gives NaN, which shows nothing.
  return correlation * Math.sqrt(ids.length - 1) >= LEAST_AGREEMENT;
}
