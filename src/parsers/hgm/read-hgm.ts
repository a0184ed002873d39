import { folderName, join, type Source } from "../../io/source.js";
import { checkLineage, type Link } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { AgentFolders, looksLikeAttempt } from "../agent-folders/agent-folders.js";
import { listedTasks, type AgentMetadata } from "../agent-folders/agent-metadata.js";
import { METADATA_FILE, SEED_AGENT } from "../agent-folders/layout.js";
import { readAgents } from "../agent-folders/read-agents.js";
import type { ReadContext } from "../read-context.js";
import { SNAPSHOTS_FILE } from "./hgm-files.js";
import { readLastSnapshot, type Snapshot } from "./snapshots.js";

interface HgmAttempt extends Link {
  child: string;
  /** The parent is "" where neither the child's file nor the snapshot names one. */
  parents: [string];
  turn: number;
  /** Absent if only the snapshot knows of the child. */
  metadata?: AgentMetadata;
}

export async function readHgm(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  const snapshotsPath = join(folder, SNAPSHOTS_FILE);
  const snapshot = await readLastSnapshot(source, snapshotsPath, warn);
  const folders = new AgentFolders(source, folder, warn);
  await folders.load(folders.names);
  folders.checkSeed();

  const attempts = attemptsIn(folders, snapshot);
  checkLineage(attempts, {
    isRoot: (agent) => agent === SEED_AGENT,
    explain: ({ link, agent }) =>
      new InputError(
        link.metadata ? folders.labelOf(link.child) : source.label(snapshotsPath),
        `the parent ${quote(agent)} of ${quote(link.child)} is unknown, or no older than it.`,
        "Restore the parent's folder, or correct the id.",
      ),
  });

  const label = source.label(folder);
  warnOfMissingNodes(attempts, snapshot, label, warn);
  warnOfUnreadFolders(attempts, folders, label, warn);
  if (attempts.length > 0) return [await buildRun(attempts, folders, context)];
  warn(
    "run-not-read",
    "The run holds no attempt yet, so it was left out. Wait until it has one.",
    label,
  );
  return [];
}

function attemptsIn(folders: AgentFolders, snapshot: Snapshot): HgmAttempt[] {
  const children = new Set([...folders.metadata.keys(), ...snapshot.keys()]);
  children.delete(SEED_AGENT);
  // Ids are timestamps, so their order is the order of events.
  return [...children].sort().map((child, turn) => {
    const metadata = folders.metadata.get(child);
    return { child, parents: [metadata?.parent ?? snapshot.get(child) ?? ""], turn, metadata };
  });
}

async function buildRun(
  attempts: readonly HgmAttempt[],
  folders: AgentFolders,
  context: ReadContext,
): Promise<FullRun> {
  const { builder, repeatsOrdered, aimOf } = await readAgents(folders, context);
  for (const { child, parents, turn, metadata } of attempts) {
    const strategy = metadata?.strategy;
    builder.revisions.push({
      step: turn,
      parent: parents[0],
      child,
      // A child without a file is known from the snapshot, which lists only viable ones.
      viable: !metadata || wasEvaluated(metadata),
      ...aimOf(metadata?.entries ?? []),
      factors: strategy === undefined ? undefined : new Map([["strategy", strategy]]),
    });
  }
  const isMgm = [...folders.metadata.values()].some(({ strategy }) => strategy !== undefined);
  return builder.build({
    name: folderName(folders.source, folders.runFolder),
    format: isMgm ? "mgm" : "hgm",
    draw: isMgm ? "not-random" : "random",
    simulated: false,
    reevaluated: true,
    parentRule: "thompson",
    repeatsOrdered,
  });
}

function wasEvaluated({ first }: AgentMetadata): boolean {
  return first !== undefined && listedTasks(first).length > 0;
}

function warnOfMissingNodes(
  attempts: readonly HgmAttempt[],
  snapshot: Snapshot,
  label: string,
  warn: Warn,
): void {
  const missing = attempts.filter(({ metadata }) => !metadata).map(({ child }) => child);
  if (missing.length === 0) return;
  const orphans = attempts.filter(({ parents }) => missing.includes(parents[0])).length;
  warn(
    "missing-nodes",
    `Nodes of the last snapshot have no whole ${METADATA_FILE}. Each counts as a viable ` +
      "attempt with no target or outcomes, and attempts from it can't be analysed. Restore " +
      "those folders to include them.",
    `${label} (${missing.length} of ${count(snapshot.size, "node")}: ${listOf(missing, 3)}; ` +
      `${count(orphans, "attempt")} from them)`,
  );
}

function warnOfUnreadFolders(
  attempts: readonly HgmAttempt[],
  folders: AgentFolders,
  label: string,
  warn: Warn,
): void {
  const children = new Set(attempts.map(({ child }) => child));
  const unread = [...folders.names].filter((name) => looksLikeAttempt(name) && !children.has(name));
  if (unread.length === 0) return;
  warn(
    "unrecorded-folders",
    `Folders with no whole ${METADATA_FILE} were left out. If the run is still going, analyse ` +
      "it again when it ends. If those attempts crashed, move the folders out of the run's.",
    `${label} (${count(unread.length, "folder")}: ${listOf(unread, 3)})`,
  );
}
