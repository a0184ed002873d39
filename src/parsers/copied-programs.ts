// Systems with islands copy a program, and its score, under a new id. A copy is no child.
import { InputError } from "../model/problems.js";
import { quote } from "../model/text.js";

/** Given what each copy was made from, which may be a copy too, gives any id's original. */
export function originalsOf(
  copiedFrom: ReadonlyMap<string, string>,
  place: string,
): (id: string) => string {
  const originals = new Map<string, string>();
  for (const copy of copiedFrom.keys()) {
    const chain = new Set<string>();
    let id = copy;
    while (copiedFrom.has(id) && !originals.has(id)) {
      if (chain.has(id)) {
        throw new InputError(place, `${quote(id)} is a copy of itself.`, "Restore its record.");
      }
      chain.add(id);
      id = copiedFrom.get(id)!;
    }
    const original = originals.get(id) ?? id;
    for (const link of chain) originals.set(link, original);
  }
  return (id) => originals.get(id) ?? id;
}
