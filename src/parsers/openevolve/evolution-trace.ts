// The optional trace has a record for each child, with exact metrics.
import * as z from "zod";
import { gunzipped } from "../../io/gzip.js";
import { eachJsonLine, parseJson, readJson } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { checkedRecord, hashOfCode } from "../program-records.js";
import { evaluationOf, type Sighting } from "./sightings.js";

const metrics = z.record(z.string(), z.unknown());

const traceRecord = z.object({
  iteration: z.int().min(0),
  parent_id: z.string().min(1),
  child_id: z.string().min(1),
  parent_metrics: metrics,
  child_metrics: metrics,
  generation: z.int().min(0).optional(),
  parent_code: z.string().optional(),
  child_code: z.string().optional(),
});

const traceFile = z.object({ traces: z.array(traceRecord) });

export type TraceRecord = z.output<typeof traceRecord>;

export function sightingInTrace(record: TraceRecord): Sighting {
  return {
    id: record.child_id,
    parent: record.parent_id,
    step: record.iteration,
    depth: record.generation,
    evaluation: evaluationOf(record.child_metrics),
    parentEvaluation: evaluationOf(record.parent_metrics),
    code: hashOfCode(record.child_code),
  };
}

export async function eachTraceRecord(
  paths: readonly string[],
  source: Source,
  warn: Warn,
  visit: (record: TraceRecord) => void,
): Promise<void> {
  for (const path of paths) {
    const label = source.label(path);
    if (path.endsWith(".hdf5")) {
      warn("unused-file", "A trace in HDF5 is not read. Set its format to jsonl.", label);
    } else if (path.endsWith(".json")) {
      await readJson(source, [path], warn, (json) => {
        for (const record of checkedRecord(traceFile, json, label).traces) visit(record);
      });
    } else {
      await readTraceLines(path, path.endsWith(".gz") ? gunzipped(source) : source, warn, visit);
    }
  }
}

/** Only the last line may be cut off, since a kill can do that. */
async function readTraceLines(
  path: string,
  source: Source,
  warn: Warn,
  visit: (record: TraceRecord) => void,
): Promise<void> {
  const label = source.label(path);
  const broken = {};
  let brokenAt: string | undefined;
  const visitLine = (record: object, line: number): void => {
    if (brokenAt !== undefined) {
      throw new InputError(
        brokenAt,
        "it is cut off or is not JSON.",
        "Restore or delete the line.",
      );
    }
    if (record === broken) brokenAt = `${label}, line ${line}`;
    else visit(checkedRecord(traceRecord, record, `${label}, line ${line}`));
  };
  await source.read([path], (_, bytes) =>
    eachJsonLine(bytes, label, warn, visitLine, (text) => parseJson(text, label) ?? broken),
  );
  if (brokenAt === undefined) return;
  warn(
    "incomplete-record",
    "The last line of a trace is cut off, as when a run is live or was killed. The rest was read.",
    brokenAt,
  );
}
