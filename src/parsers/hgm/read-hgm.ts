import { folderName, join, type Source } from "../../io/source.js";
import { checkLineage, type Link } from "../../model/lineage.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { FullRun, Run } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { AgentFolders } from "../agent-folders/agent-folders.js";
import type { AgentMetadata } from "../agent-folders/agent-metadata.js";
import { AGENT_FOLDERS, ATTEMPTS, METADATA_FILE, SEED_AGENT } from "../agent-folders/layout.js";
import { readAgents } from "../agent-folders/read-agents.js";
import { openAccount, type LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { SNAPSHOTS_FILE } from "./hgm-files.js";
import {
  reconcileNodes,
  warnOfMissingNodes,
  warnOfUnlistedNodes,
  wasSubmitted,
} from "./snapshot-checks.js";
import { readLastSnapshot, type Snapshot } from "./snapshots.js";

const NO_PARENT = "with no known parent";

interface HgmAttempt extends Link {
  child: string;
  /** The parent is "" where the snapshot lists the child, but nothing says whose it is. */
  parents: [string];
  turn: number;
  viable: boolean;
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

  const label = source.label(folder);
  const account = openAccount(context, label);
  const agentNames = folders.agentNames();
  const children = new Set([...agentNames, ...(snapshot?.keys() ?? [])]);
  children.delete(SEED_AGENT);
  account.found(ATTEMPTS, children.size);
  account.found(AGENT_FOLDERS, agentNames.length);

  const attempts = attemptsIn(children, folders, snapshot);
  checkLineage(attempts, {
    isRoot: (agent) => agent === SEED_AGENT,
    explain: ({ link, agent }) =>
      new InputError(
        link.metadata ? folders.labelOf(link.child) : source.label(snapshotsPath),
        `the parent ${quote(agent)} of ${quote(link.child)} is unknown, or no older than it.`,
        "Restore the parent's folder, or correct the id.",
      ),
  });

  if (snapshot) {
    warnOfMissingNodes(attempts, snapshot, label, warn);
    warnOfUnlistedNodes(attempts, snapshot, label, warn);
    reconcileNodes(snapshot, folders, account);
  }
  leaveOutOtherFolders(attempts, folders, account, warn);
  if (attempts.length > 0) return [await buildRun(attempts, folders, account, context)];
  account.leftOut(AGENT_FOLDERS, "in a run with no attempt");
  warn(
    "run-not-read",
    "The run holds no attempt yet, so it was left out. Wait until it has one.",
    label,
  );
  return [];
}

/** Leaves out a child that the snapshot lacks and whose file names no parent. */
function attemptsIn(
  children: ReadonlySet<string>,
  folders: AgentFolders,
  snapshot: Snapshot | undefined,
): HgmAttempt[] {
  const attempts: HgmAttempt[] = [];
  // Ids are timestamps, so their order is the order of events.
  for (const child of [...children].sort()) {
    const metadata = folders.metadata.get(child);
    const node = snapshot?.get(child);
    if (!node && metadata?.parent === undefined) continue;
    attempts.push({
      child,
      parents: [metadata?.parent ?? node?.parent ?? ""],
      turn: attempts.length,
      // The snapshot lists just the viable children, whether or not they are evaluated yet.
      viable: node !== undefined || wasSubmitted(metadata),
      metadata,
    });
  }
  return attempts;
}

async function buildRun(
  attempts: readonly HgmAttempt[],
  folders: AgentFolders,
  account: LogAccount,
  context: ReadContext,
): Promise<FullRun> {
  const { builder, repeatsOrdered, aimOf } = await readAgents(folders, context, account);
  for (const { child, parents, turn, viable, metadata } of attempts) {
    const strategy = metadata?.strategy;
    builder.revisions.push({
      step: turn,
      parent: parents[0],
      child,
      viable,
      ...aimOf(metadata?.entries ?? []),
      factors: strategy === undefined ? undefined : new Map([["strategy", strategy]]),
    });
    account.used(ATTEMPTS);
  }
  const isMgm = [...folders.metadata.values()].some(({ strategy }) => strategy !== undefined);
  return builder.build({
    name: folderName(folders.source, folders.runFolder),
    format: isMgm ? "mgm" : "hgm",
    draw: isMgm ? "not-random" : "random",
    simulated: false,
    reevaluated: true,
    seed: SEED_AGENT,
    parentRule: "thompson",
    repeatsOrdered,
  });
}

/** Drops each folder that belongs to no attempt, so that its outcomes are not read either. */
function leaveOutOtherFolders(
  attempts: readonly HgmAttempt[],
  folders: AgentFolders,
  account: LogAccount,
  warn: Warn,
): void {
  const children = new Set(attempts.map(({ child }) => child));
  const unplaced: string[] = [];
  for (const name of folders.agentNames()) {
    if (name === SEED_AGENT) continue;
    if (!children.has(name)) {
      unplaced.push(name);
      folders.metadata.delete(name);
      account.leftOut(AGENT_FOLDERS, NO_PARENT);
    } else if (!folders.metadata.has(name)) {
      account.leftOut(AGENT_FOLDERS, "with a file that can't be read");
    }
  }
  if (unplaced.length === 0) return;
  account.leftOut(ATTEMPTS, NO_PARENT, unplaced.length);
  warn(
    "unrecorded-folders",
    `Folders whose ${METADATA_FILE} is missing, is cut off or names no parent were left out. If ` +
      "the run is still going, analyse it again when it ends. If those attempts crashed, move " +
      "the folders out of the run's.",
    `${folders.source.label(folders.runFolder)} (${count(unplaced.length, "folder")}: ${listOf(unplaced, 3)})`,
  );
}
