// A checkpoint holds only the programs that were alive, so all checkpoints are read together.
import * as z from "zod";
import { readText } from "../../io/decode.js";
import { notJson, parseJson } from "../../io/json.js";
import { join, parentOf, type Source } from "../../io/source.js";
import type { Warn } from "../../model/problems.js";
import { checkedRecord, hashOfCode } from "../program-records.js";
import { METADATA, PROGRAMS } from "./openevolve-files.js";
import { evaluationOf, type Records, type Roster, type Sighting } from "./sightings.js";

const metrics = z.record(z.string(), z.unknown());
const wholeNumber = z.int().min(0);

const programFile = z.object({
  id: z.string().min(1),
  parent_id: z.string().nullish(),
  iteration_found: wholeNumber.optional(),
  generation: wholeNumber.optional(),
  code: z.string().optional(),
  // This is SkyDiscover's name for the code.
  solution: z.string().optional(),
  metrics,
  metadata: z
    .object({
      parent_metrics: metrics.nullish(),
      migrant: z.boolean().optional(),
      // These mark SkyDiscover's copies.
      migrated_from: wholeNumber.optional(),
      seeded_to_island: wholeNumber.optional(),
      seeded_to_spawned_island: wholeNumber.optional(),
    })
    .nullish(),
});

export type ProgramFile = z.output<typeof programFile>;

const metadataFile = z.object({
  best_program_id: z.string().nullish(),
  last_iteration: wholeNumber,
  islands: z.array(z.array(z.string())).optional(),
});

export async function readCheckpoints(
  checkpoints: readonly string[],
  source: Source,
  warn: Warn,
): Promise<Records> {
  const rosters = await readRosters(checkpoints, source, warn);
  const unfinished = checkpoints.filter((checkpoint) => !rosters.has(checkpoint));
  for (const checkpoint of unfinished) {
    warn(
      "incomplete-record",
      `A checkpoint has no whole ${METADATA}, as when a run is live or was killed while saving. ` +
        "Its whole programs were read. If the run has ended, restore the checkpoint.",
      source.label(checkpoint),
    );
  }
  const finished = checkpoints.filter((checkpoint) => rosters.has(checkpoint));
  const paths = [...programPaths([...finished, ...unfinished], source).values()];
  const sightings = new Map<string, Sighting>();
  await eachWholeFile(paths, source, warn, {
    mayBeCut: (path) => !rosters.has(parentOf(parentOf(path))),
    visit: (json, path) => sightings.set(path, sightingOf(programIn(json, source.label(path)))),
  });
  // An archive gives its files in any order.
  return {
    sightings: paths.flatMap((path) => sightings.get(path) ?? []),
    rosters: finished.map((checkpoint) => rosters.get(checkpoint)!),
  };
}

/** Each program's first file, by its id. Later checkpoints only repeat it. */
export function programPaths(checkpoints: readonly string[], source: Source): Map<string, string> {
  const paths = new Map<string, string>();
  for (const checkpoint of checkpoints) {
    const folder = join(checkpoint, PROGRAMS);
    for (const name of source.list(folder).files) {
      const id = /^(.+)\.json$/.exec(name)?.[1];
      if (id !== undefined && !paths.has(id)) paths.set(id, join(folder, name));
    }
  }
  return paths;
}

export function programIn(json: unknown, label: string): ProgramFile {
  return checkedRecord(programFile, json, label);
}

/** The metadata is written after the programs, so it shows that a checkpoint is whole. */
async function readRosters(
  checkpoints: readonly string[],
  source: Source,
  warn: Warn,
): Promise<Map<string, Roster>> {
  const rosters = new Map<string, Roster>();
  const paths = checkpoints
    .filter((checkpoint) => source.list(checkpoint).files.includes(METADATA))
    .map((checkpoint) => join(checkpoint, METADATA));
  await eachWholeFile(paths, source, warn, {
    mayBeCut: (path) => parentOf(path) === checkpoints.at(-1),
    visit(json, path) {
      const metadata = checkedRecord(metadataFile, json, source.label(path));
      const best = metadata.best_program_id ?? undefined;
      const ids = (metadata.islands ?? []).flat().concat(best ?? []);
      rosters.set(parentOf(path), { ids, best, lastIteration: metadata.last_iteration });
    },
  });
  return rosters;
}

interface FileVisitor {
  /** Whether a kill could have left this file half written. Any other broken file is refused. */
  mayBeCut(path: string): boolean;
  visit(json: unknown, path: string): void;
}

function eachWholeFile(
  paths: readonly string[],
  source: Source,
  warn: Warn,
  visitor: FileVisitor,
): Promise<void> {
  return source.read(paths, async (path, bytes) => {
    const label = source.label(path);
    const text = await readText(bytes, label, warn);
    const json = parseJson(text, label);
    if (json !== undefined) visitor.visit(json, path);
    else if (!visitor.mayBeCut(path)) throw notJson(text, label);
  });
}

function sightingOf(program: ProgramFile): Sighting {
  const parent = program.parent_id || undefined;
  const parentMetrics = program.metadata?.parent_metrics ?? undefined;
  return {
    id: program.id,
    parent,
    step: program.iteration_found,
    depth: program.generation,
    isSeed:
      parent === undefined &&
      !program.iteration_found &&
      program.metadata?.seeded_to_spawned_island === undefined,
    copy: copyMarkOf(program),
    evaluation: evaluationOf(program.metrics),
    parentEvaluation: parentMetrics && evaluationOf(parentMetrics),
    code: hashOfCode(program.code ?? program.solution),
  };
}

/** OpenEvolve notes the parent's metrics in every child, but not in the copy that fills an island. */
function copyMarkOf({ parent_id, metadata }: ProgramFile): Sighting["copy"] {
  const island = metadata?.seeded_to_island ?? metadata?.seeded_to_spawned_island;
  if (!parent_id) return island === undefined ? undefined : "of-unnamed";
  if (metadata?.migrant || metadata?.migrated_from !== undefined) return "of-parent";
  return metadata?.parent_metrics ? undefined : "maybe";
}
