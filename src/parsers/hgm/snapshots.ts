// Reads `hgm_metadata.jsonl`, which repeats the whole tree after every evaluation.
import { decode } from "../../io/decode.js";
import { isObject, splitJsonObjects } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import { checkLimit } from "../../model/limits.js";
import { InputError, type Warn } from "../../model/problems.js";
import { SEED_AGENT } from "../agent-folders/layout.js";
import { statedNumber } from "../json-logs.js";

const SNAPSHOT_START = /\{\s*"n_task_evals"|^\{/m;

/** What a snapshot says of one agent. */
export interface TreeNode {
  parent?: string;
  /** The passes that HGM had counted. Those of a parent may include its descendants'. */
  passes?: number;
}

/** Each agent in the tree, but for the seed. */
export type Snapshot = ReadonlyMap<string, TreeNode>;

interface SnapshotNode {
  commit_id: string;
  id: unknown;
  parent_id: unknown;
  mean_utility: unknown;
  num_evals: unknown;
}

/** The last snapshot that is whole, if any is. */
export async function readLastSnapshot(
  source: Source,
  path: string,
  warn: Warn,
): Promise<Snapshot | undefined> {
  const label = source.label(path);
  const pieces = splitJsonObjects(await readTail(source, path, warn), SNAPSHOT_START, label);
  if (!pieces.at(-1)?.value) {
    warn(
      "incomplete-record",
      "The last snapshot is cut off, so a missing node could go unnoticed. If the run is " +
        "still going, analyse it again when it ends. If not, restore the file.",
      label,
    );
  }
  const lastWhole = pieces.findLast(({ value }) => value)?.value;
  if (!lastWhole) return undefined;
  const nodes = lastWhole.nodes ?? [];
  if (!Array.isArray(nodes) || !nodes.every(isSnapshotNode)) {
    throw new InputError(
      label,
      '"nodes" is not a list of nodes, each with a "commit_id".',
      "Restore the file as HGM wrote it.",
    );
  }
  // Nodes refer to each other by number, and the seed, which is not listed, is 0.
  const agentOf = new Map<unknown, string>([[0, SEED_AGENT]]);
  for (const node of nodes) agentOf.set(node.id, node.commit_id);
  return new Map(
    nodes.map((node) => [
      node.commit_id,
      { parent: agentOf.get(node.parent_id), passes: passesOf(node) },
    ]),
  );
}

/** A node that is not yet evaluated has the mean `Infinity`, which is read as no number. */
function passesOf(node: SnapshotNode): number | undefined {
  const mean = statedNumber(node.mean_utility);
  const evaluations = statedNumber(node.num_evals);
  if (mean === undefined || evaluations === undefined) return undefined;
  return Math.round(mean * evaluations);
}

/** The file can be large, so only two snapshots are kept: the last may be cut off. */
async function readTail(source: Source, path: string, warn: Warn): Promise<string> {
  const label = source.label(path);
  let tail = "";
  await source.read([path], async (_, bytes) => {
    for await (const text of decode(bytes, label, warn)) {
      tail += text;
      checkLimit("wholeFile", tail.length, label);
      const mayStartSnapshot = text.includes("\n{") || text.startsWith("{");
      if (mayStartSnapshot) tail = lastTwoSnapshots(tail);
    }
  });
  return tail;
}

/** Only a snapshot's own opening brace starts a line. */
function lastTwoSnapshots(text: string): string {
  const last = text.lastIndexOf("\n{");
  if (last <= 0) return text;
  return text.slice(Math.max(0, text.lastIndexOf("\n{", last - 1)));
}

function isSnapshotNode(node: unknown): node is SnapshotNode {
  return isObject(node) && typeof node.commit_id === "string";
}
