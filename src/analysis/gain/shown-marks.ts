// A gain on a task that the editor was shown may be memorised, or the screen may have chosen it.
import { parentsOf } from "../../model/lineage.js";
import type { FullRun, Revision } from "../../model/run.js";
import type { Member } from "./family.js";

/** The family without each agent's scores on the tasks that were shown in making it or an ancestor. */
export function withoutShownTasks(
  family: readonly Member[],
  marks: ReadonlyMap<string, Uint8Array>,
): Member[] {
  return family.map((member) => {
    const isShown = marks.get(member.id);
    if (!isShown) return member;
    return { ...member, merits: member.merits.map((merit, task) => (isShown[task] ? NaN : merit)) };
  });
}

/** For each child, 1 at each task that was shown on the way to it. */
export function shownMarks({ revisions, tasks }: FullRun): Map<string, Uint8Array> {
  const makers = new Map<string, Revision>();
  for (const revision of revisions) {
    if (revision.child !== undefined) makers.set(revision.child, revision);
  }
  const marks = new Map<string, Uint8Array>();
  // A log needn't list a parent before its child, and a chain can be deeper than the call stack.
  const waiting = [...makers.keys()].reverse();
  while (waiting.length > 0) {
    const maker = makers.get(waiting.at(-1)!)!;
    const parents = parentsOf(maker).filter((parent) => makers.has(parent));
    const unmarked = parents.filter((parent) => !marks.has(parent));
    if (unmarked.length > 0) {
      waiting.push(...unmarked);
      continue;
    }
    const inherited = parents.map((parent) => marks.get(parent)!);
    const [first = new Uint8Array(tasks.length), second] = inherited;
    const isShown = second ? first.map((mark, task) => mark | second[task]!) : first.slice();
    for (const task of maker.shown ?? maker.targets) isShown[task] = 1;
    marks.set(waiting.pop()!, isShown);
  }
  return marks;
}
