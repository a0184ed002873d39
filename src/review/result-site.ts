// Where a value lies in the results, said in one way for all the places that repeat it.
import { ANSWER_KINDS } from "../analysis/resampled-results.js";
import type { PooledResult, Results, RunResult } from "../analysis/results.js";
import { isObject, type JsonObject } from "../io/json.js";
import type { Step } from "./result-paths.js";

export interface Site {
  /** The kind of analysis, or else the key of the results that the value lies under. */
  kind: string;
  /** Dotted keys, from the result of a run, a group or the pooled runs. A list adds nothing. */
  path: string;
  value: unknown;
  /** What stored results have in its place, where they are being compared. */
  stored?: unknown;
  /** The objects that hold the value, the outermost first. */
  owners: JsonObject[];
  /** The run that the value is about or, where it names none, all of them. */
  runs: RunResult[];
  pooled: PooledResult;
}

const WAY_TO_RESULT = /^(pooled|runs\.result|groups\.result)(\.|$)/;

/** `steps` start at `results`, or at a copy of some of its keys. */
export function siteOf(steps: readonly Step[], results: Results): Site {
  const objectSteps = steps.filter(({ owner }) => isObject(owner));
  const owners = objectSteps.map(({ owner }) => owner as JsonObject);
  const [kind, keys] = kindAndKeys(
    objectSteps.map(({ key }) => key),
    owners[1]?.kind,
  );
  const namedRuns = results.runs.filter(({ run }) => owners.some((owner) => owner.run === run));
  const last = steps.at(-1)!;
  return {
    kind,
    path: keys.join(".").replace(WAY_TO_RESULT, ""),
    value: (last.owner as JsonObject)[last.key],
    owners,
    runs: namedRuns.length > 0 ? namedRuns : results.runs,
    pooled: results.pooled,
  };
}

function kindAndKeys(keys: readonly string[], entryKind: unknown): [string, readonly string[]] {
  const [top = "", ...inner] = keys;
  if (top === "analyses") return [String(entryKind), inner];
  if (top === "cells") return ["streams", keys];
  const answerKind = ANSWER_KINDS.get(inner[0] ?? "");
  if ((top === "runs" || top === "pooled") && answerKind) return [answerKind, inner.slice(1)];
  return [top, inner];
}

/** Whether a site's path is one of these, or lies inside one. A cause's row counts as its result. */
export function isAt({ path }: Site, paths: readonly string[]): boolean {
  const inResult = path.replace(/^byCause\./, "");
  return paths.some((wanted) => inResult === wanted || inResult.startsWith(`${wanted}.`));
}
