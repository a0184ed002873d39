// Held-out scores are read as the outcomes of a study, whose agents are the runs' own.
import { ROLES, type ScoredAgent } from "../../model/held-out-scores.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { quote, suggest } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import { anyOf, KEEP_IDS_AS_TEXT, warnOfJoined } from "../tables/join-warnings.js";
import { RunDraft } from "../tables/run-draft.js";
import { mayBeRetyped } from "../tables/spellings.js";
import { StudyDraft } from "../tables/study-draft.js";

type Meaning = ScoredAgent["meaning"];

const CANDIDATE = /^candidate-(\d+)$/;

export function heldOutStudy(runs: readonly Run[], context: ReadContext): StudyDraft {
  const study = new StudyDraft(context);
  study.runsNamed = true;
  for (const run of runs) {
    if (run.kind === "counts") continue;
    const draft = new RunDraft(run.name);
    for (const name of meaningsIn(run).keys()) draft.named.add(name);
    study.drafts.set(run.name, draft);
  }
  return study;
}

/** Every name that an agent may be given by. An agent's own id goes before any other meaning. */
function meaningsIn({ agents }: FullRun): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const role of ROLES) {
    const capitalised = role[0]!.toUpperCase() + role.slice(1);
    for (const name of [role, capitalised, role.toUpperCase()]) meanings.set(name, { role });
  }
  for (const id of agents.keys()) {
    const index = CANDIDATE.exec(id)?.[1];
    if (index !== undefined) meanings.set(index, { id });
  }
  for (const id of agents.keys()) meanings.set(id, { id });
  return meanings;
}

/** Gives a function that tells whom a name stands for, and refuses one that the run lacks. */
export function agentFinder(run: FullRun, place: string, warn: Warn): (name: string) => Meaning {
  const meanings = meaningsIn(run);
  return (name) => {
    if (meanings.has(name)) return meanings.get(name)!;
    const fits = [...meanings.keys()].filter((known) => mayBeRetyped(name, known));
    if (fits.length === 1) {
      warnOfJoined([[name, fits[0]!]], place, warn);
      return meanings.get(fits[0]!)!;
    }
    throw new InputError(
      place,
      `the run ${quote(run.name)} has no agent ${quote(name)}.`,
      fits.length > 1
        ? `It may be ${anyOf(fits)}, retyped by a tool. ${KEEP_IDS_AS_TEXT}`
        : suggest(name, [...ROLES, ...run.agents.keys()]),
    );
  };
}
