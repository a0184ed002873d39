// Compares the archive with the generations' folders, and reads each child's `metadata.json`.
import type { JsonObject } from "../../io/json.js";
import { join } from "../../io/source.js";
import type { Link } from "../../model/lineage.js";
import { InputError } from "../../model/problems.js";
import { count, listOf } from "../../model/text.js";
import { AGENT_FOLDERS, ATTEMPTS, METADATA_FILE } from "../agent-folders/layout.js";
import {
  ARCHIVE_FILE,
  GENERATION_PREFIX,
  generationFolder,
  INITIAL_GENERATION,
  isId,
  type RunFolder,
} from "./hyperagents-files.js";
import { readObjects } from "./read-objects.js";

/** A generation after the seed, as its metadata describes it. */
export interface ChildGeneration extends Link {
  child: string;
  /** The parent is "" where the metadata names none. */
  parents: [string];
  turn: number;
  /** It turns false when the agent later fails as an editor, so only true says anything. */
  validParent: boolean;
  /** Its edit was empty or didn't compile, or the attempt crashed. It may have reports all the same. */
  failed: boolean;
  label: string;
}

/** Warns of folders that the archive doesn't name, and refuses a generation that has none. */
export function reconcileFolders(run: RunFolder, archive: readonly string[]): void {
  const { source, path, account } = run;
  const present = new Set(generationsIn(run));
  account.found(AGENT_FOLDERS, present.size);
  const archived = new Set(archive);
  const unrecorded: string[] = [];
  for (const id of present) {
    if (archived.has(id)) continue;
    if (id === INITIAL_GENERATION) account.leftOut(AGENT_FOLDERS, "from before the first agent");
    else unrecorded.push(id);
  }
  leaveOutUnrecorded(run, unrecorded);

  const hasMetadata = (id: string): boolean =>
    source.list(generationFolder(path, id)).files.includes(METADATA_FILE);
  for (const id of archive) {
    const isSeed = id === archive[0];
    if (present.has(id) && (isSeed || hasMetadata(id))) continue;
    throw new InputError(
      source.label(metadataPath(path, id)),
      `it is missing, though ${ARCHIVE_FILE} names it.`,
      "Restore the folder.",
    );
  }
}

/** Leaves out a child whose file is damaged, as a kill can leave it: HyperAgents rewrites it in place. */
export async function readChildren(
  run: RunFolder,
  ids: readonly string[],
): Promise<ChildGeneration[]> {
  const { source, account, warn } = run;
  const paths = ids.map((id) => metadataPath(run.path, id));
  const metadataAt = new Map<string, JsonObject>();
  await readObjects(source, paths, warn, (metadata, path) => {
    if (metadata && Object.keys(metadata).length > 0) metadataAt.set(path, metadata);
  });

  const children: ChildGeneration[] = [];
  for (const [turn, path] of paths.entries()) {
    const child = ids[turn]!;
    const label = source.label(path);
    const metadata = metadataAt.get(path);
    if (!metadata) {
      leaveOutDamaged(run, label);
      continue;
    }
    const name = GENERATION_PREFIX + child;
    account.reconcile(`current_genid of ${name}`, idIn(metadata.current_genid), child);
    children.push({
      child,
      parents: [idIn(metadata.parent_genid) ?? ""],
      turn,
      validParent: metadata.valid_parent === true,
      failed: metadata.run_eval === false,
      label,
    });
  }
  return children;
}

function idIn(value: unknown): string | undefined {
  return isId(value) ? String(value) : undefined;
}

function generationsIn({ source, path }: RunFolder): string[] {
  const pattern = new RegExp(`^${GENERATION_PREFIX}(.+)$`);
  return source.list(path).folders.flatMap((name) => pattern.exec(name)?.[1] ?? []);
}

function leaveOutUnrecorded({ label, account, warn }: RunFolder, ids: readonly string[]): void {
  if (ids.length === 0) return;
  account.leftOut(AGENT_FOLDERS, "not in the archive", ids.length);
  warn(
    "unrecorded-folders",
    `Generations that ${ARCHIVE_FILE} doesn't name were left out. If the run is still ` +
      "going, analyse it again when it ends. If it was killed, move their folders out of the " +
      "run's.",
    `${label} (${count(ids.length, "generation")}: ${listOf(ids, 3)})`,
  );
}

function leaveOutDamaged({ account, warn }: RunFolder, label: string): void {
  account.leftOut(ATTEMPTS, "with no known parent");
  warn(
    "unreadable-agent",
    "A generation's file is cut off or empty, so its parent is unknown, and the attempt that " +
      "made it was left out. Restore the file to include it.",
    label,
  );
}

function metadataPath(runFolder: string, id: string): string {
  return join(generationFolder(runFolder, id), METADATA_FILE);
}
