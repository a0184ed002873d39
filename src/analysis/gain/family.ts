// The seed, and the agents that were scored on nearly all of its tasks, as a tree.
import type { Scorebook } from "../../engine/scorebook.js";
import { hasNearlyAll } from "../../engine/seed-and-best.js";
import type { FullRun } from "../../model/run.js";

export interface Member {
  id: string;
  /** The index of its nearest ancestor in the family. The seed, at 0, has −1. */
  parent: number;
  /** The edits since that ancestor. */
  steps: number;
  /** The attempts that had been made when it was. */
  attempts: number;
  /** By task of the run. NaN where it has no score. */
  merits: Float64Array;
  /** Whether the system could have returned it. */
  viable: boolean;
}

/** Where an agent stands in relation to the family. */
type Standing = Pick<Member, "parent" | "steps">;

/** Parents come before their children. A merge is joined to its first parent. */
export function familyOf(
  run: FullRun,
  scorebook: Scorebook,
  seed: string,
  tasks: readonly number[],
): Member[] {
  const merits = scorebook.meritsOf(seed);
  const family: Member[] = [{ id: seed, parent: -1, steps: 0, attempts: 0, merits, viable: true }];
  const births = birthsByParent(run);
  const waiting: [string, Standing][] = [[seed, { parent: 0, steps: 0 }]];

  function admit(id: string, above: Standing, attempts: number, viable: boolean): void {
    const standing = { parent: above.parent, steps: above.steps + 1 };
    const merits = scorebook.meritsOf(id);
    if (!hasNearlyAll(merits, tasks)) {
      waiting.push([id, standing]);
      return;
    }
    waiting.push([id, { parent: family.length, steps: 0 }]);
    family.push({ id, ...standing, attempts, merits, viable });
  }

  // An agent whose origin was lost still descends from the seed, and the best may be among them.
  const children = new Set(run.revisions.map(({ child }) => child));
  for (const id of run.agents.keys()) {
    if (id !== seed && !children.has(id)) admit(id, { parent: 0, steps: 0 }, 0, true);
  }
  for (const [id, standing] of waiting) {
    for (const index of births.get(id) ?? []) {
      const { child, viable } = run.revisions[index]!;
      admit(child!, standing, index + 1, viable);
    }
  }
  return family;
}

/** The indexes of the revisions that made each parent's children. */
function birthsByParent({ revisions }: FullRun): Map<string, number[]> {
  const births = new Map<string, number[]>();
  for (const [index, { parent, child }] of revisions.entries()) {
    if (child === undefined) continue;
    if (!births.has(parent)) births.set(parent, []);
    births.get(parent)!.push(index);
  }
  return births;
}
