// How much one evaluation varies, where an agent has one score: as the user gives it, or from repeats.
import type { Grader } from "../../engine/grader.js";
import type { Scorebook } from "../../engine/scorebook.js";
import { extentOf, sumBy } from "../../model/collections.js";
import { sameScore } from "../../model/scores.js";
import { count } from "../../model/text.js";
import { chiSquareTail, sampleVariance } from "../../stats/libraries.js";
import type { Obstacle } from "./verdict.js";

export interface EvaluationNoise {
  /** Of one evaluation, in the score's unit. */
  sd: number;
  from: "given" | "repeats";
  /** The repeats that it is from: each program's scores, less one. */
  df?: number;
}

/** The noise, or why it isn't known. */
export type NoiseFinding =
  { noise: EvaluationNoise; obstacle?: undefined } | { noise?: undefined; obstacle: Obstacle };

interface Scored {
  grader: Grader;
  scorebook: Scorebook;
}

/** Noise that made every change would have shown this often in the repeats, and hides once in 150 logs. */
const TELLING_DISAGREEMENTS = 5;
/** A noisy program can get full marks a few times running, since luck can add nothing to them. */
const TELLING_FULL_MARKS = 10;
/** Repeats refute a given SD if it makes their spread this unlikely, and theirs is this many times as large. */
const REFUTING_P = 0.001;
const REFUTING_RATIO = 2;

const GIVE_NOISE = "with --noise (noise on a plan's input)";

export const MEASURE_NOISE =
  "To settle it, evaluate the seed about ten more times, and give the standard deviation of those " +
  `scores ${GIVE_NOISE}. If a program always gets the same score, give --noise 0.`;

const NO_REPEATS: Obstacle = {
  because: "Nothing was scored twice, so the log can't show how much of a lead is noise.",
  remedy: MEASURE_NOISE,
};

const REFUTED: Obstacle = {
  because: "The log's repeated scores vary far more than the noise that was given.",
  remedy:
    "To settle it, leave out --noise (noise on a plan's input), so that the repeats are used.",
};

/** `task` is the whole evaluation on one split. */
export function noiseOn(scored: Scored, task: number): NoiseFinding {
  const programs = [...programsOn(scored, task).values()];
  const repeated = programs.filter((merits) => merits.length > 1);
  const telling = tellingRepeats(repeated, programs, scored.grader.direction);
  const df = sumBy(telling, (merits) => merits.length - 1);
  const squares = sumBy(telling, (merits) =>
    allAgree(merits) ? 0 : sampleVariance(merits) * (merits.length - 1),
  );
  const sd = Math.sqrt(squares / df);
  const given = scored.grader.rules.noise;
  if (given !== undefined) {
    const isRefuted =
      sd > REFUTING_RATIO * given &&
      (given === 0 || chiSquareTail(squares / given ** 2, df) < REFUTING_P);
    return isRefuted ? { obstacle: REFUTED } : { noise: { sd: given, from: "given" } };
  }
  if (repeated.length === 0) return { obstacle: NO_REPEATS };
  const isEnough = sd > 0 || df * changedShare(scored, task) >= TELLING_DISAGREEMENTS;
  return isEnough ? { noise: { sd, from: "repeats", df } } : { obstacle: tooFewAgree(df) };
}

/** Each of an agent's evaluations, signed so that more is better. */
function meritsOn({ grader, scorebook }: Scored, agent: string, task: number): number[] {
  const { outcomes } = grader.run.agents.get(agent)!;
  return [...outcomes.task.keys()]
    .filter((row) => outcomes.task[row] === task && grader.hasFullVerdict(outcomes, row))
    .map((row) => scorebook.meritAt(outcomes, row));
}

/** The evaluations that an agent's score is the mean of. */
export function countedMerits(scored: Scored, agent: string, task: number): number[] {
  const merits = meritsOn(scored, agent, task);
  return scored.grader.rules.repeats === "first" ? merits.slice(0, 1) : merits;
}

/** Agents with the same code are one program. */
export function programOf({ grader }: Scored, agent: string): string {
  const { code } = grader.run.agents.get(agent)!;
  return code === undefined ? `agent ${agent}` : `code ${code}`;
}

/** The evaluations of each program that has any. */
export function programsOn(scored: Scored, task: number, read = meritsOn): Map<string, number[]> {
  const programs = new Map<string, number[]>();
  for (const agent of scored.grader.run.agents.keys()) {
    const program = programOf(scored, agent);
    for (const merit of read(scored, agent, task)) {
      if (!programs.has(program)) programs.set(program, []);
      programs.get(program)!.push(merit);
    }
  }
  return programs;
}

/** A program that fails outright does so every time, however noisy the others are. */
function tellingRepeats(repeated: number[][], programs: number[][], direction: number): number[][] {
  const firsts = programs.map(([first]) => first!);
  const [worst, best] = extentOf(firsts);
  const isWorstShared = firsts.filter((merit) => sameScore(merit, worst)).length > 1;
  const isAtFloor = (merit: number): boolean =>
    merit === 0 || (isWorstShared && sameScore(merit, worst) && !sameScore(worst, best));
  const isAtCeiling = (merit: number): boolean =>
    direction === 1 && merit === best && (merit === 1 || merit === 100);
  const isMute = (merits: number[]): boolean =>
    isAtFloor(merits[0]!) || (isAtCeiling(merits[0]!) && merits.length < TELLING_FULL_MARKS);
  const inside = repeated.filter((merits) => !allAgree(merits) || !isMute(merits));
  if (inside.every(allAgree)) return inside;
  // One steady program that was scored often would hide the noise of the others.
  return inside.filter((merits) => merits.length === 2 || !allAgree(merits));
}

function allAgree(merits: readonly number[]): boolean {
  return merits.every((merit) => sameScore(merit, merits[0]!));
}

/** The share of edits that changed the score. Coarse scores often agree by chance, and then it is low. */
function changedShare(scored: Scored, task: number): number {
  const changed = scored.grader.run.revisions.flatMap(({ parent, child }) => {
    if (child === undefined || programOf(scored, parent) === programOf(scored, child)) return [];
    const before = scored.scorebook.meritsOf(parent)[task]!;
    const after = scored.scorebook.meritsOf(child)[task]!;
    return Number.isNaN(after - before) ? [] : [!sameScore(before, after)];
  });
  return changed.includes(true) ? sumBy(changed, Number) / changed.length : 1;
}

function tooFewAgree(df: number): Obstacle {
  const because =
    df === 0
      ? "The only programs that were scored again are at the floor or the ceiling of the score, where noise can't show."
      : `No score changed in ${count(df, "repeat")}, but that is too few to show that scores never vary.`;
  return { because, remedy: MEASURE_NOISE };
}
