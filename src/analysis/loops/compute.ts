// Compares methods of self-improvement by what their trajectories gain.
import type { Context } from "../../engine/context.js";
import type { Grouped, Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { checkKeys, spellingOf } from "../../engine/filter.js";
import { partition, type Slice } from "../../engine/groups.js";
import { observationsOf } from "../../engine/observations.js";
import { checkSplit } from "../../engine/splits.js";
import { InputError } from "../../model/problems.js";
import { concludeLoops } from "./loop-verdict.js";
import { compareMethods, type ComparedMethods, type Loops } from "./method-gains.js";
import type { LoopsRequest } from "./request.js";
import { trajectoriesOf } from "./trajectories.js";

export interface LoopsEntry extends Requested {
  kind: "loops";
  factor: string;
  reference: string;
  split?: string;
  /** Net change, if absent. */
  measure?: "net-change" | "score-change";
  /** The split on which each final agent was the best. It was the last kept, if absent. */
  bestOn?: string;
  margin?: number;
  groups: Grouped<Loops>[];
}

export function computeLoops(
  request: LoopsRequest,
  data: Dataset,
  { place, log }: Context,
): LoopsEntry {
  const { id, kind, where, factor, split, measure, bestOn, margin, trajectory = [] } = request;
  const groupKeys = data.keysOf(request);
  checkKeys([...groupKeys, ...trajectory], data.runs, place);
  checkSplit(split, data.subjects, place);
  checkSplit(bestOn, data.subjects, place);
  const reference = spellingOf(factor, request.reference, data.runs, place);

  const compared: (Slice & ComparedMethods)[] = [];
  for (const scoring of data.scoringsOf(request)) {
    const observations = observationsOf(data.subjectsUnder(scoring), data.selector(request), place);
    // Trajectories are formed first, so that `by: [parent]` means the parent that each starts from.
    const trajectories = trajectoriesOf(request, observations, place, log.general);
    for (const { group, members } of partition(trajectories, groupKeys, id, log.general)) {
      const scope = data.scopeOf(request, { group, scoring });
      compared.push({ group, scoring, ...compareMethods(request, reference, members, scope) });
    }
  }
  if (compared.length === 0) {
    throw new InputError(
      place,
      "it finds no trajectory with a gain.",
      "Check its where, by, trajectory and split.",
    );
  }
  concludeLoops(
    compared.flatMap(({ tested }) => tested),
    margin,
    data.options.alpha,
  );
  const groups = compared.map(({ group, scoring, result }) => ({ group, scoring, result }));
  return { id, kind, where, factor, reference, split, measure, bestOn, margin, groups };
}
