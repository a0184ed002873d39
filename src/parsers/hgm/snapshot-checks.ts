// Compares the last snapshot with the agents' folders.
import type { Warn } from "../../model/problems.js";
import { count, listOf, quote } from "../../model/text.js";
import type { AgentFolders } from "../agent-folders/agent-folders.js";
import type { AgentMetadata } from "../agent-folders/agent-metadata.js";
import { METADATA_FILE } from "../agent-folders/layout.js";
import type { LogAccount } from "../log-account.js";
import type { Snapshot } from "./snapshots.js";

/** As much of an attempt as these checks need. */
interface Child {
  child: string;
  parents: readonly [string];
  metadata?: AgentMetadata;
}

/** An evaluation that errored counts too: HGM submits tasks only for the nodes of its tree. */
export function wasSubmitted(metadata: AgentMetadata | undefined): boolean {
  return (metadata?.first?.submitted ?? 0) > 0;
}

/**
 * HGM adds descendants' results to a parent's own count, and a file may gain evaluations after the
 * last snapshot. So a count says only that a node with no child has at least so many passes.
 */
export function reconcileNodes(
  snapshot: Snapshot,
  folders: AgentFolders,
  account: LogAccount,
): void {
  const parents = new Set([...snapshot.values()].map(({ parent }) => parent));
  for (const [agent, { parent, passes }] of snapshot) {
    const metadata = folders.metadata.get(agent);
    if (!metadata) continue;
    account.reconcile(`the snapshot's parent of ${quote(agent)}`, parent, metadata.parent);
    if (passes === undefined || parents.has(agent)) continue;
    const listed = metadata.first?.resolved.length ?? 0;
    account.reconcile(`the snapshot's passes of ${quote(agent)}`, passes, Math.min(passes, listed));
  }
}

export function warnOfMissingNodes(
  attempts: readonly Child[],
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

/** A node enters the snapshot before it is evaluated, so these are of another run or a later time. */
export function warnOfUnlistedNodes(
  attempts: readonly Child[],
  snapshot: Snapshot,
  label: string,
  warn: Warn,
): void {
  const unlisted = attempts
    .filter(({ child, metadata }) => wasSubmitted(metadata) && !snapshot.has(child))
    .map(({ child }) => child);
  if (unlisted.length === 0) return;
  warn(
    "unlisted-nodes",
    "The last snapshot lacks some evaluated agents, which were counted as part of this run. If " +
      "an earlier run wrote to the same folder, move its agents' folders out. If not, restore " +
      "the latest snapshots.",
    `${label} (${count(unlisted.length, "agent")}: ${listOf(unlisted, 3)})`,
  );
}
