// Is the best agent really better than the seed? Its own score can't say, since it was chosen for it.
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import type { Analysed } from "../../engine/quantity.js";
import { scoredTasks, seedAndBestOf } from "../../engine/seed-and-best.js";
import type { Subject } from "../../engine/subject.js";
import { withoutSplits } from "../../engine/without-splits.js";
import { hasOneScore } from "../../model/one-score.js";
import type { Margins } from "../../model/options.js";
import { holm } from "../../stats/holm.js";
import { randomStream, type Random } from "../../stats/random.js";
import { pairScores } from "../shared/paired-scores.js";
import { costOf } from "./gain-cost.js";
import { NOTHING_WORKED, type Gain } from "./gain-result.js";
import { decisiveP, verdictOn, type PendingGain } from "./gain-verdict.js";
import { heldOutFindingOf, unshownSplits, withHeldOutLeads } from "./held-out-gain.js";
import { modelGain } from "./modelled-gain.js";
import { heldOutLeadOf, modelOneScore } from "./one-score-gain.js";
import type { GainRequest } from "./request.js";
import type { ScoredSubject } from "../compare/aligned-scores.js";

export interface GainEntry extends Requested, Analysed<Gain>, Margins {
  kind: "gain";
}

type NoGain = Extract<Gain, { reason: string }>;

const POINTS = 100;
const NOT_POOLED = "Each run has a best of its own, so gains are not pooled.";
const FILTERED =
  "The plan's filter leaves out some attempts, and the best was chosen from among them all.";

export function computeGain(request: GainRequest, data: Dataset): GainEntry {
  const { id, kind, margin, scoreMargin } = request;
  const { alpha } = data.options;
  const pending = data.subjects.map((subject) => pendingGainOf(subject, request, data));

  const tested = pending
    .filter((run) => "gain" in run)
    .filter((run) => decisiveP(run) !== undefined);
  const adjusted = holm(tested.map((run) => decisiveP(run)!));
  const pByRun = new Map(tested.map((run, index) => [run, adjusted[index]!]));
  const runs = pending.map((run, index) => {
    const name = data.runs[index]!.name;
    if (!("gain" in run)) return { run: name, result: run };
    const p = pByRun.get(run);
    const pAdjusted = tested.length > 1 ? p : undefined;
    const verdict = verdictOn(run, p, alpha);
    const cost = costOf(run.spending, verdict, alpha);
    return { run: name, result: { ...run.gain, pAdjusted, verdict, cost } };
  });
  const pooled = runs.length === 1 ? runs[0]!.result : { reason: NOT_POOLED };
  return { id, kind, margin, scoreMargin, runs, pooled };
}

function pendingGainOf(
  subject: Subject,
  request: GainRequest,
  data: Dataset,
): PendingGain | NoGain {
  const asSeen = withoutSplits(subject, data.heldOut);
  const pair = seedAndBestOf(asSeen);
  if ("reason" in pair) return pair;
  const { seed, best, named } = pair;
  // A run that has a seed and a best has outcomes.
  const scored = asSeen as ScoredSubject;
  const whole = subject as ScoredSubject;
  const { grader, scorebook } = scored;
  const { run, direction } = grader;
  const selects = data.selector(request);
  if (!run.revisions.every((revision) => selects(run, revision))) return { reason: FILTERED };

  const tasks = scoredTasks(scorebook, seed);
  const logged = pairScores(scorebook.meritsOf(seed), scorebook.meritsOf(best), tasks, direction);
  const isOneScore = hasOneScore(run);
  if (isOneScore && tasks.length === 0 && !run.revisions.some(({ viable }) => viable)) {
    return { seed, best, reason: NOTHING_WORKED };
  }
  if (!logged && isOneScore) {
    const lacking = tasks.length === 0 ? "seed" : "best";
    return {
      seed,
      best,
      reason: `The ${lacking} has no score. Evaluate it, and add its score to the tables that "directedness export" writes.`,
    };
  }
  if (!logged) {
    const lack =
      tasks.length === 0 ? "The seed has no scores" : "The best shares no task with the seed";
    return {
      seed,
      best,
      reason: `${lack}. Score the seed on the tasks that the best was scored on.`,
    };
  }
  const isSeed = best === seed;
  // Where the held-out splits are all that there is, the loop must have selected on them.
  const unseenSplits = asSeen === subject ? [] : unshownSplits(whole.run, data.heldOut);
  const passFail = !isOneScore && isPassFail(whole, [seed, best]);
  const margin = passFail ? request.margin && request.margin / POINTS : request.scoreMargin;
  const { alpha } = data.options;
  const heldOutSplits = isSeed ? [] : unseenSplits;
  const finding = isOneScore
    ? heldOutLeadOf(whole, pair, heldOutSplits)
    : heldOutFindingOf(whole, pair, heldOutSplits, { alpha, margin });
  // A held-out score of unknown noise is shown, but decides nothing.
  const decider = isOneScore && !finding?.gain.noise ? undefined : finding;
  const streamOf = (name: string): Random => randomStream(data.options.seed, name);
  const modelling = isOneScore
    ? modelOneScore(scored, pair, alpha, streamOf("gain"))
    : modelGain(scored, pair, logged, streamOf);
  const gain: PendingGain["gain"] = {
    seed,
    best,
    bestNamed: named,
    scoring: run.labels[grader.scoringLabel] || undefined,
    passFail,
    tasks: logged.tasks,
    seedScore: logged.before,
    bestScore: logged.after,
    observed: logged.difference,
    plainP: isSeed || isOneScore ? undefined : logged.p,
    ...modelling.gain,
    heldOut: finding?.gain,
    basis: decider ? "held-out" : "model",
    agents: withHeldOutLeads(modelling.gain.agents, whole, unseenSplits),
  };
  const obstacle = decider ? decider.doubt : modelling.obstacle;
  const spending = { run, best, modelling };
  return { gain, spending, obstacle, margin, pOnAllTasks: modelling.pOnAllTasks };
}

/** Scores of 0 and 10 are passes and failures too, but their differences are not shares. */
function isPassFail({ scorebook }: ScoredSubject, agents: readonly string[]): boolean {
  const isAboveOne = (merit: number): boolean => Math.abs(merit) > 1;
  return !scorebook.graded && !agents.some((agent) => scorebook.meritsOf(agent).some(isAboveOne));
}
