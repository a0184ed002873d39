// An `iterations/` tree names no parent of a merge. And where a step has several proposals, each of
// its folders gets the first one's parent and minibatch, whichever proposal it stands for.
import { groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { count } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import { RUN_LOG_FILE, STATE_FILE } from "./gepa-files.js";
import {
  isMerge,
  MINIBATCH_SCORES,
  PROPOSALS,
  scoreCount,
  type History,
  type Proposal,
} from "./history.js";
import { stretchesOf } from "./metric-calls.js";

const PROBLEM = "GEPA copies the first proposal's parent and minibatch into each folder of a step";
const CURE = `Put ${STATE_FILE} beside the folder, or ${RUN_LOG_FILE} and a JSON file with result.to_dict().`;

/** Takes out the proposals whose folders can't be trusted. Their candidates stay, without parents. */
export function keepKnownOrigins(history: History, account: LogAccount, warn: Warn): void {
  const { label, candidates, proposals } = history;
  const copied = copiedProposals(history);
  if (copied.size > 0 && proposals.every((proposal) => copied.has(proposal) || isMerge(proposal))) {
    throw new InputError(
      label,
      `every step of this run has several proposals, and ${PROBLEM}.`,
      CURE,
    );
  }
  for (const proposal of copied) {
    account.leftOut(PROPOSALS, "of steps with several proposals");
    account.leftOut(MINIBATCH_SCORES, "of steps with several proposals", scoreCount(proposal));
    for (const index of proposal.added) candidates.get(index)!.parents = [];
  }
  history.proposals = proposals.filter((proposal) => !copied.has(proposal));

  if (copied.size > 0) {
    warn(
      "origin-unknown",
      `Steps with several proposals count as no attempts, since ${PROBLEM}. Their candidates ` +
        `have scores but no parent. ${CURE}`,
      `${label} (${count(new Set([...copied].map(({ step }) => step)).size, "step")})`,
    );
  }
  const merges = proposals.filter(({ parents }) => parents.length === 0);
  if (merges.length > 0) {
    warn(
      "origin-unknown",
      "Merges count as no attempts, since their folders name no parents. Their candidates have " +
        `scores but no parent. ${CURE}`,
      `${label} (${count(merges.length, "merge")})`,
    );
  }
}

/** A step gets one folder unless it accepts several, but the other proposals' calls are counted. */
function copiedProposals(history: History): Set<Proposal> {
  const steps = [...groupBy(history.proposals, ({ step }) => step).values()];
  const siblings = steps.filter((folders) => folders.length > 1).flat();
  const stepOf = new Map(
    history.proposals.flatMap(({ added, step }) => added.map((index) => [index, step])),
  );
  const oneAStep = steps.map(([first]) => first!);
  const stretches = stretchesOf({ ...history, proposals: oneAStep }, stepOf).filter(
    ({ proposals }) => !proposals.every(isMerge),
  );
  const busy = stretches.filter(({ excess }) => excess > 0);

  let copied: Proposal[] = [];
  if (busy.length > 0 && busy.length === stretches.length) copied = history.proposals;
  else if (siblings.length > 0)
    copied = [...siblings, ...busy.flatMap(({ proposals }) => proposals)];
  return new Set(copied.filter((proposal) => !isMerge(proposal)));
}
