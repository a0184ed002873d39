// Up to 0.0.14, GEPA keeps the seed's scores and the Pareto front in one list. Wherever a candidate
// beat the seed, the seed then seems to have that candidate's score.
import { readJsonIfWhole } from "../../io/json.js";
import { join, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { OUTPUTS_FOLDER, SEED_OUTPUT_FILE } from "./gepa-files.js";
import { meanOf, VALIDATION_SCORES, type Candidate, type History } from "./history.js";

/** A stated mean is compared with a sum in another order, or of single-precision scores. */
const TOLERANCE = 1e-7;

type Scores = Map<string, number>;

/** Puts the seed's own scores back. If the log doesn't determine them all, the seed gets none. */
export async function restoreSeed(
  history: History,
  readSaved: () => Promise<Scores>,
  account: LogAccount,
  warn: Warn,
): Promise<void> {
  const seed = history.candidates.get(0);
  const beaten = seed ? overwrittenIds(history, seed) : [];
  if (!seed || beaten.length === 0) return;
  // A later version that resumes the run works out the mean and the best anew, from the wrong scores.
  if (hasMean(seed.validation, seed.statedMean)) {
    seed.statedMean = undefined;
    history.stated.best = undefined;
  }

  const restored = deduce(history, seed, beaten) ?? fillFrom(await readSaved(), seed, beaten);
  const detail = `${history.label} (${count(beaten.length, "score")})`;
  if (restored) {
    seed.validation = restored;
    warn(
      "seed-restored",
      "GEPA up to 0.0.14 overwrites the seed's score wherever a candidate beats it. The seed's own " +
        "scores were worked out from the rest of the log, and used.",
      detail,
    );
    return;
  }
  // The scores that remain are the seed's best, and alone would make every child look worse.
  account.leftOut(VALIDATION_SCORES, "of a seed that GEPA overwrote", seed.validation.size);
  seed.validation = new Map();
  warn(
    "seed-overwritten",
    "GEPA up to 0.0.14 overwrites the seed's score wherever a candidate beats it, and the rest of " +
      "the log doesn't give those scores. The seed counts as not evaluated, so nothing is compared " +
      `with it. Put the run's ${OUTPUTS_FOLDER} folder beside the state to have them read.`,
    detail,
  );
}

/** The tasks whose front lacks the seed, if on any of them it seems to have the front's score. */
function overwrittenIds({ candidates, stated }: History, { validation }: Candidate): string[] {
  const beaten = [...(stated.frontMembers ?? [])].filter(
    ([id, members]) => validation.has(id) && !members.includes(0),
  );
  const isOverwritten = beaten.some(
    ([id, [leader]]) => validation.get(id) === candidates.get(leader!)?.validation.get(id),
  );
  return isOverwritten ? beaten.map(([id]) => id) : [];
}

/** The mean gives the sum of the lost scores. That settles them if there is one, or all are the lowest. */
function deduce(history: History, seed: Candidate, beaten: readonly string[]): Scores | undefined {
  const { validation, statedMean } = seed;
  const scores = scoresIn(history);
  const zeroed = replaced(validation, beaten, () => 0);
  if (statedMean === undefined) {
    return scores.every((score) => score === 0 || score === 1) ? zeroed : undefined;
  }
  if (scores.every((score) => score >= 0) && hasMean(zeroed, statedMean)) return zeroed;
  if (beaten.length > 1) return undefined;
  const lost = Number(((statedMean - meanOf(zeroed)) * validation.size).toPrecision(10));
  return lost < validation.get(beaten[0]!)! ? replaced(validation, beaten, () => lost) : undefined;
}

function scoresIn({ candidates, proposals }: History): number[] {
  return [
    ...[...candidates.values()].flatMap(({ validation }) => [...validation.values()]),
    ...proposals.flatMap(({ before = [], after = [] }) => before.concat(after)),
  ];
}

/** Saved scores count only if they give the stated mean, as another run may have written over them. */
function fillFrom(saved: Scores, seed: Candidate, beaten: readonly string[]): Scores | undefined {
  if (!beaten.every((id) => saved.has(id))) return undefined;
  const filled = replaced(seed.validation, beaten, (id) => saved.get(id)!);
  return seed.statedMean === undefined || hasMean(filled, seed.statedMean) ? filled : undefined;
}

function replaced(scores: Scores, ids: readonly string[], scoreAt: (id: string) => number): Scores {
  const copy = new Map(scores);
  for (const id of ids) copy.set(id, scoreAt(id));
  return copy;
}

function hasMean(scores: Scores, mean: number | undefined): boolean {
  return mean !== undefined && Math.abs(meanOf(scores) - mean) <= TOLERANCE * Math.abs(mean);
}

/** These versions save the seed's score on each task, in the file that is meant for its output. */
export async function readSeedFiles(source: Source, folder: string, warn: Warn): Promise<Scores> {
  const saved: Scores = new Map();
  if (!source.list(folder).folders.includes(OUTPUTS_FOLDER)) return saved;
  const outputs = join(folder, OUTPUTS_FOLDER);
  const idsByPath = new Map(
    source
      .list(outputs)
      .folders.filter((name) => source.list(join(outputs, name)).files.includes(SEED_OUTPUT_FILE))
      .map((name) => [join(outputs, name, SEED_OUTPUT_FILE), name.replace(/^task_/, "")]),
  );
  await readJsonIfWhole(source, [...idsByPath.keys()], warn, (score, path) => {
    const isScore = typeof score === "number" || typeof score === "boolean";
    if (isScore) saved.set(idsByPath.get(path)!, Number(score));
  });
  return saved;
}
