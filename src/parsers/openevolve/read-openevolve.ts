import { folderName, parentOf, type Source } from "../../io/source.js";
import { InputError } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import type { Entry } from "../walk.js";
import { buildFamilyRun } from "./build-family-run.js";
import { readCheckpoints } from "./checkpoints.js";
import { eachTraceRecord, sightingInTrace } from "./evolution-trace.js";
import { readLogs } from "./iteration-log.js";
import { runFilesAt } from "./openevolve-files.js";
import { poolOf } from "./program-pool.js";
import type { Records, Sighting } from "./sightings.js";
import { splitBySeed } from "./split-by-seed.js";

export async function readOpenEvolve(
  at: Entry,
  source: Source,
  context: ReadContext,
): Promise<Run[]> {
  const place = source.label(at.path);
  const records = await readRecords(at, source, context);
  if (records.sightings.length === 0) {
    throw new InputError(
      place,
      "no program is recorded here.",
      "Give the output folder of a run that has evaluated one, with its checkpoints and logs.",
    );
  }
  const account = openAccount(context, place);
  const families = splitBySeed(poolOf(records, account), account, context.warn);
  const name = folderName(source, at.kind === "file" ? parentOf(at.path) : at.path);
  if (families.length === 1)
    return [buildFamilyRun(families[0]!, { name, place, account }, context)];
  const tags = shortIds(families.map(({ seed }) => seed!));
  return families.map((family, index) => {
    const tag = tags[index]!;
    const site = { name: `${name}-${tag}`, place: `${place}, seed ${tag}`, account };
    return buildFamilyRun(family, site, context);
  });
}

/** The first part of each UUID, if that tells them apart. */
function shortIds(ids: readonly string[]): readonly string[] {
  const short = ids.map((id) => id.split("-")[0]!);
  return new Set(short).size === ids.length ? short : ids;
}

/** A checkpoint knows most of a program, and the log knows least. */
async function readRecords(at: Entry, source: Source, { warn }: ReadContext): Promise<Records> {
  const files = runFilesAt(at, source);
  const saved = await readCheckpoints(files.checkpoints, source, warn);
  const traced: Sighting[] = [];
  await eachTraceRecord(files.traces, source, warn, (record) => {
    traced.push(sightingInTrace(record));
  });
  const logged = await readLogs(files.logs, source, warn);
  return {
    sightings: [...saved.sightings, ...traced, ...logged.sightings],
    rosters: [...saved.rosters, ...logged.rosters],
  };
}
