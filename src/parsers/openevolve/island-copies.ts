// Tells the programs that were copied to an island from those that were evaluated.
import { groupBy } from "../../model/collections.js";
import { areAlike, type Evaluation, type Roster, type Sighting } from "./sightings.js";

/** What each copy was made from. `firsts` has the most trusted sighting of each program. */
export function findCopies(
  firsts: ReadonlyMap<string, Sighting>,
  sightings: readonly Sighting[],
): Map<string, string> {
  const evaluated = new Set(sightings.filter(({ copy }) => !copy).map(({ id }) => id));
  const notesParents = sightings.some(({ parentEvaluation }) => parentEvaluation);
  const programs = [...firsts.values()];
  const byCode = groupBy(programs, ({ code }) => code);

  function sourceOf({ id, parent, isSeed, copy, code, evaluation }: Sighting): string | undefined {
    if (copy === "of-parent") return parent;
    if (evaluated.has(id)) return undefined;
    if (copy === "of-unnamed") {
      // If the original was evicted, the first of its copies stands for it.
      const twins = byCode.get(code)!.filter((twin) => areAlike(twin.evaluation, evaluation));
      const original = twins.find((twin) => !twin.copy && (twin.isSeed || !isSeed));
      return (original ?? twins.find((twin) => twin.copy === copy && twin.isSeed === isSeed))?.id;
    }
    const original = firsts.get(parent!);
    if (original?.code === undefined) return notesParents ? parent : undefined;
    return original.code === code && areAlike(original.evaluation, evaluation) ? parent : undefined;
  }

  const copiedFrom = new Map<string, string>();
  for (const program of programs) {
    const source = sourceOf(program);
    if (source !== undefined && source !== program.id) copiedFrom.set(program.id, source);
  }
  return copiedFrom;
}

/**
 * If every iteration is accounted for, a parent that none of them made is a copy that was evicted.
 * Its original is the one earlier program with exactly its metrics, if there is only one.
 */
export function findLostCopies(
  firsts: ReadonlyMap<string, Sighting>,
  rosters: readonly Roster[],
): Map<string, string> {
  const copiedFrom = new Map<string, string>();
  const evaluated = [...firsts.values()].filter(({ copy }) => !copy);
  const steps = new Set(rosters.flatMap(({ idleSteps = [] }) => idleSteps));
  for (const { step } of evaluated) if (step) steps.add(step);
  if ([...steps].some((step) => step > steps.size)) return copiedFrom;

  const byMetrics = groupBy(evaluated, ({ evaluation }) => keyOf(evaluation));
  for (const [parent, children] of groupBy(evaluated, (program) => program.parent)) {
    const noted = children.find((child) => child.parentEvaluation)?.parentEvaluation;
    if (parent === undefined || firsts.has(parent) || !noted?.metrics.size) continue;
    const [original, rival] = byMetrics.get(keyOf(noted)) ?? [];
    if (!original || rival) continue;
    const isEarlier = children.every(({ step = 0 }) => step > (original.step ?? 0));
    if (isEarlier) copiedFrom.set(parent, original.id);
  }
  return copiedFrom;
}

function keyOf(evaluation: Evaluation | undefined): string {
  return JSON.stringify([...(evaluation?.metrics ?? [])]);
}
