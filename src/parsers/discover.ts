// Finds the runs in an input, and names what might be a run but can't be read.
import { ARCHIVE_NAME } from "../io/archive.js";
import { join } from "../io/source.js";
import type { ScorableRun } from "../model/held-out-scores.js";
import { InputError } from "../model/problems.js";
import { firstClaim, type FormatChoice } from "./detection.js";
import type { Format } from "./format.js";
import { useHeldOutBeside, warnOfUnreadHeldOut } from "./held-out/nearby-held-out.js";
import type { ReadContext } from "./read-context.js";
import { SkippedParts } from "./skipped-parts.js";
import { useTasksBeside, warnOfTasksAbove } from "./tables/nearby-tasks.js";
import {
  walk,
  type Entry,
  type FileEntry,
  type FolderEntry,
  type FolderVisitor,
  type OpenedInput,
  type WalkableSource,
} from "./walk.js";

const UNSUPPORTED_ARCHIVE = /\.(tar\.(xz|bz2|zst)|7z|rar)$/i;

export interface FoundRun extends ScorableRun {
  /** The folder or file that it came from. */
  place: string;
  site?: RunSite;
}

/** Enough to open a run's files again. */
export interface RunSite {
  /** The folder, archive or file that was opened. */
  path: string;
  at: Entry;
  format: Format;
}

/** A search under way in one source. */
interface Search {
  /** What the source was opened from. */
  path: string;
  source: WalkableSource;
  formats: FormatChoice;
  context: ReadContext;
  found: FoundRun[];
  skipped: SkippedParts;
}

/** Reads every run in a folder, an archive or a file. */
export async function discover(
  { path, source, file }: OpenedInput,
  formats: FormatChoice,
  context: ReadContext,
): Promise<FoundRun[]> {
  const skipped = new SkippedParts();
  const search: Search = { path, source, formats, context, found: [], skipped };
  if (file === undefined) await searchFolders(search);
  else await readGivenFile(file, path, search);
  skipped.report(search.found.length > 0, context.warn);
  return search.found;
}

async function readGivenFile(file: string, place: string, search: Search): Promise<void> {
  const { source, formats } = search;
  const at: FileEntry = { kind: "file", path: file, given: true };
  const needsFolder = formats.known.some((format) => format.needsFolder?.(file));
  const claim = needsFolder
    ? undefined
    : await firstClaim(at, source, formats, search.context.hashes);
  if (!claim) {
    throw new InputError(
      source.label(file),
      "one file is not enough.",
      "Give the run's whole folder.",
    );
  }
  await addRuns(claim.format, at, place, search);
}

function searchFolders(search: Search): Promise<void> {
  const { source, formats, found, skipped } = search;
  const visit: FolderVisitor = async (at, descend) => {
    const foundBefore = found.length;
    const claim = await firstClaim(at, source, formats, search.context.hashes);
    // A folder that only looked like a run may still hold some.
    const wasRead = claim && (await addRuns(claim.format, at, source.label(at.path), search));
    if (wasRead && claim.ownsFolders) return;

    await descend();
    const paths = at.files.map((name) => join(at.path, name));
    for (const path of paths) {
      if (ARCHIVE_NAME.test(path)) await searchArchive(path, search).catch(skipped.skip);
    }
    if (claim) return;
    const foundBelow = found.length;
    for (const path of paths) await readLooseFile(path, at, search);
    const isRunFolder = found.slice(foundBelow).some(({ site }) => site?.format.isOneToAFolder);
    const runsBelow = found.slice(foundBefore).map(({ run }) => run);
    warnOfTasksAbove(runsBelow, at, source, search.context);
    if (found.length === foundBefore) warnIfLeftOut(at, search);
    else if (!isRunFolder) warnOfUnreadHeldOut(at, at.path, source, search.context);
  };
  return walk(source, visit, skipped.skip);
}

async function searchArchive(path: string, search: Search): Promise<void> {
  const { source, context } = search;
  if (!source.openArchive) {
    context.warn(
      "run-not-read",
      "An archive inside another is not read. Unpack the outer one, and give its folder.",
      source.label(path),
    );
    return;
  }
  const archive = await source.openArchive(path);
  try {
    await searchFolders({ ...search, path: source.label(path), source: archive });
  } finally {
    archive.close();
  }
}

/** A loose file lies in a folder that no format claimed. */
async function readLooseFile(path: string, folder: FolderEntry, search: Search): Promise<void> {
  const { source, formats, context } = search;
  const place = source.label(path);
  if (UNSUPPORTED_ARCHIVE.test(path)) {
    context.warn(
      "run-not-read",
      "Of archives, only .zip, .tar and .tar.gz can be read. Replace this one with what it " +
        "holds.",
      place,
    );
  } else if (source.isBrokenLink(path)) {
    context.warn(
      "run-not-read",
      "A link leads to nothing. Restore what it points to, or delete it.",
      place,
    );
  } else {
    const at: FileEntry = { kind: "file", path, given: false };
    const claim = await firstClaim(at, source, formats, search.context.hashes);
    if (!claim) return;
    await addRuns(claim.format, at, place, search, claim.format.isOneToAFolder ? folder : at);
  }
}

/** Returns whether the entry could be read. Its held-out scores are looked for in `home`. */
async function addRuns(
  format: Format,
  at: Entry,
  place: string,
  search: Search,
  home = at,
): Promise<boolean> {
  const runs = await search.skipped.attempt(search.context, async (context) => {
    const read = await format.read(at, search.source, context);
    if (format.words) for (const run of read) run.words = format.words;
    await useTasksBeside(read, at, search.source, context);
    const site = { path: search.path, at, format };
    const found = read.map((run) => ({ run, place, site }));
    await useHeldOutBeside(found, home, search.source, context);
    return found;
  });
  for (const run of runs ?? []) search.found.push(run);
  return runs !== undefined;
}

/** A folder with some of a run's files must not drop out of a set of runs unnoticed. */
function warnIfLeftOut(at: FolderEntry, { source, formats, context }: Search): void {
  for (const format of formats.tried) {
    const reason = format.whyLeftOut?.(at, source);
    if (reason !== undefined) context.warn("run-not-read", reason, source.label(at.path));
  }
}
