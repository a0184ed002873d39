// Tells the programs that were copied to an island from those that were evaluated.
import { groupBy } from "../../model/collections.js";
import { areAlike, type Sighting } from "./sightings.js";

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
