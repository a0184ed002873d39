// What an answer for the pool must say of its runs, lest it be read as true of each.
import type { Analysed } from "../../engine/quantity.js";
import { listOf } from "../../model/text.js";
import { capital } from "../../report/number-text.js";
import type { Namer } from "../../report/paper/table-labels.js";
import type { Finding } from "../../report/view.js";
import { answerOf, type Judged } from "./findings.view.js";
import type { Part } from "./headlined.js";
import type { Verdict } from "./verdict.js";

type HasObstacle<Result> = (result: Result, because: string) => boolean;

const asWritten: Namer = (name) => name;

/** "the run a", where the obstacle to the pool's verdict is found in some runs and not in all. */
export function obstaclePlace<Result extends Judged>(
  { runs, pooled }: Analysed<Result>,
  nameOf: Namer,
  hasObstacle: HasObstacle<Result> = ({ verdict }, because) => verdict?.because === because,
): string | undefined {
  const because = pooled.verdict?.because;
  if (because === undefined) return undefined;
  const names = runs
    .filter(({ result }) => hasObstacle(result, because))
    .map(({ run }) => nameOf(run));
  if (names.length === 0 || names.length === runs.length) return undefined;
  return `the ${names.length === 1 ? "run" : "runs"} ${listOf(names)}`;
}

export function locatedRow<Result extends Judged>(
  row: Finding,
  entry: Analysed<Result>,
  nameOf: Namer,
  hasObstacle?: HasObstacle<Result>,
): Finding {
  const place = obstaclePlace(entry, nameOf, hasObstacle);
  return place ? { ...row, sentence: `In ${place}: ${row.sentence}` } : row;
}

export function locatedVerdict(entry: Analysed<Judged>): Verdict | undefined {
  const { verdict } = entry.pooled;
  const place = obstaclePlace(entry, asWritten);
  return verdict && place ? { ...verdict, because: `In ${place}: ${verdict.because}` } : verdict;
}

/** Pooling can hide an effect, or a harm, that one run has. */
export function dissentSentence(
  runs: readonly Part<Judged>[],
  pool: readonly Judged[],
): string | undefined {
  const clauses = (["yes", "harm"] as const).flatMap((answer) => {
    const names = runs
      .filter(({ result }) => answerOf(result) === answer)
      .map(({ label }) => label!);
    const isHidden = names.length > 0 && !pool.some((result) => answerOf(result) === answer);
    return isHidden ? [`for ${listOf(names)} alone the answer is ${answer}`] : [];
  });
  if (clauses.length === 0) return undefined;
  return `${capital(clauses.join(", and "))}, even allowing for the number of runs.`;
}

export function dissentingRunsSentence(
  { runs, pooled }: Analysed<Judged>,
  nameOf: Namer = asWritten,
): string | undefined {
  const parts = runs.map(({ run, result }) => ({ label: nameOf(run), result }));
  return dissentSentence(parts, [pooled]);
}
