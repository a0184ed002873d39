// Gathers each run's organisms from lines that repeat all the earlier ones.
import * as z from "zod";
import type { JsonObject } from "../../io/json.js";
import { eachLongJsonLine } from "../../io/long-json-lines.js";
import type { Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { checkedRecord } from "../checked-record.js";
import {
  organismFieldsOf,
  organismOf,
  SYSTEM,
  type BornOrganism,
  type Organism,
} from "./organisms.js";

export interface Population {
  seed: string;
  /** By id, in the order in which they joined. */
  organisms: Map<string, BornOrganism>;
}

const indexes = z.array(z.int());

const lineShape = z.object({
  iteration: z.int().min(0),
  population: z.object({
    organisms: indexes.min(1),
    organisms_failed_verification: indexes.default([]),
  }),
});

export async function readPopulations(
  source: Source,
  path: string,
  warn: Warn,
): Promise<Population[]> {
  const file = source.label(path);
  const populations: Population[] = [];
  const known = new Map<unknown, Organism>();

  function keep(entry: JsonObject, place: string): Organism {
    const { id } = organismFieldsOf(entry);
    const organism = known.get(id) ?? organismOf(entry, place);
    // A seed with a fixed id is evaluated anew in each run.
    if (organism.parent !== undefined) known.set(id, organism);
    return organism;
  }

  function visit(outline: JsonObject, items: Organism[], place: string): void {
    const { iteration, population } = checkedRecord(lineShape, outline, place, SYSTEM);
    const listed = [...population.organisms, ...population.organisms_failed_verification].map(
      (index) => items[index],
    );
    if (!listed.every((organism) => organism !== undefined)) {
      throw new InputError(place, "it lists something that is no organism.", "Restore the file.");
    }
    const seed = listed[0]!.id;
    // A resumed run goes on with its seed, and writes no iteration 0.
    let run = iteration > 0 ? populations.findLast((each) => each.seed === seed) : undefined;
    if (!run) {
      run = { seed, organisms: new Map() };
      populations.push(run);
    }
    for (const organism of listed) {
      if (run.organisms.has(organism.id)) continue;
      run.organisms.set(organism.id, { ...organism, step: iteration });
    }
  }

  await source.read([path], async (_, bytes) => {
    const cutOff = await eachLongJsonLine(bytes, file, warn, { keep, visit });
    if (populations.length === 0) {
      throw new InputError(file, "it has no whole line.", "Restore it, or wait for an iteration.");
    }
    if (cutOff === undefined) return;
    warn(
      "incomplete-record",
      "The last line is cut off, as in a run that is live or was killed, so the run was read up " +
        "to the iteration before. If it is live, analyse it again when it has ended.",
      cutOff,
    );
  });
  return populations;
}
