// Finds a table of held-out scores in the folder of a system's run. Its reader is loaded only if there is one.
import { join, type Listing, type Source } from "../../io/source.js";
import { isUnpackedBeside } from "../../io/table/table-stem.js";
import type { ScorableRun } from "../../model/held-out-scores.js";
import { hasOneScore } from "../../model/one-score.js";
import { InputError } from "../../model/problems.js";
import type { ReadContext } from "../read-context.js";
import type { Entry } from "../walk.js";

const HELD_OUT_FILE = /^held[-_]?out\.(?:(?:csv|tsv|jsonl?|ndjson)(?:\.gz)?|parquet|xlsx)$/i;

/** The option takes the place of any such table. */
export async function useHeldOutBeside(
  found: readonly ScorableRun[],
  at: Entry,
  source: Source,
  context: ReadContext,
): Promise<void> {
  if (found.length === 0 || context.options.heldOutScores !== undefined) return;
  if (at.kind === "file") {
    if (at.given) warnOfUnreadHeldOut(source.list(""), "", source, context);
    return;
  }
  // A study's own folder may well have had such a file when its plan was locked. Release 0.1.0
  // read no tables with one score an agent, so those are free to have one.
  if (
    found.some(({ run }) => run.kind === "counts" || (run.format === "tables" && !hasOneScore(run)))
  ) {
    warnOfUnreadHeldOut(at, at.path, source, context);
    return;
  }
  let firstRead: string | undefined;
  for (const name of heldOutFilesIn(at)) {
    const path = join(at.path, name);
    const { readIfHeldOut } = await import("./held-out-beside-run.js");
    if (!(await readIfHeldOut(found, source, path, context))) continue;
    if (firstRead !== undefined) {
      const problem = `${firstRead} has held-out scores for the same run.`;
      throw new InputError(source.label(path), problem, "Keep only one of them.");
    }
    firstRead = name;
  }
}

export function warnOfUnreadHeldOut(
  listing: Listing,
  folder: string,
  source: Source,
  { warn, options }: ReadContext,
): void {
  if (options.heldOutScores !== undefined) return;
  for (const name of heldOutFilesIn(listing)) {
    warn(
      "unused-file",
      "A held-out table is found only in the folder of a system's run, when that folder is read. " +
        "If this one holds held-out scores, give it to analyze with --held-out, or as heldOutScores in a plan.",
      source.label(join(folder, name)),
    );
  }
}

function heldOutFilesIn({ files }: Listing): string[] {
  return files.filter((name) => HELD_OUT_FILE.test(name) && !isUnpackedBeside(name, files));
}
