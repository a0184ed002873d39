// The Huxley-Gödel Machine and the Mendel Gödel Machine: DGM's folders, with snapshots of the tree.
import { checkLimit } from "../../model/limits.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Run } from "../../model/run.js";
import { count, listOf, quote } from "../../model/text.js";
import { isObject, splitJsonObjects } from "../../io/json.js";
import { folderName, join, type Source } from "../../io/source.js";
import { decode } from "../../io/decode.js";
import type { ReadContext } from "../parser.js";
import { readAgents } from "../dgm/agents.js";
import { listed, NODE_FILE } from "../dgm/node.js";
import { NodeFolders, ROOT } from "../dgm/nodes.js";

const SNAPSHOTS = "hgm_metadata.jsonl";

export async function readHgm(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  const tree = await lastSnapshot(source, join(folder, SNAPSHOTS), warn);
  const folders = new NodeFolders(source, folder, warn);
  const { nodes } = folders;
  const names = source.list(folder).folders;
  await folders.load(names);
  folders.checkRoot();

  // Ids are timestamps, so their order is the order of events.
  const children = [...new Set([...nodes.keys(), ...tree.keys()])]
    .filter((id) => id !== ROOT)
    .sort();
  const parentOf = (id: string): string | undefined => nodes.get(id)?.parent ?? tree.get(id);
  for (const id of children) {
    const parent = parentOf(id);
    if (parent === ROOT || (parent !== undefined && parent < id && children.includes(parent)))
      continue;
    throw new InputError(
      nodes.has(id) ? folders.labelOf(id) : source.label(join(folder, SNAPSHOTS)),
      `the parent ${quote(parent ?? "")} of ${quote(id)} is unknown, or no older than it.`,
      "Restore the parent's folder, or correct the id.",
    );
  }
  const missing = children.filter((id) => !nodes.has(id));
  if (missing.length > 0) {
    const orphans = children.filter((id) => missing.includes(parentOf(id)!)).length;
    warn(
      "missing-nodes",
      `${source.label(folder)}: ${count(missing.length, "node")} of the last snapshot's ${tree.size} ` +
        `had no whole ${NODE_FILE} (${listOf(missing)}). Each counts as a viable attempt with no target or ` +
        `outcomes, and ${count(orphans, "attempt")} from them can't be analysed. Restore those folders to include them.`,
    );
  }
  const unread = names.filter((id) => /^\d{8}_\d{6}/.test(id) && !children.includes(id));
  if (unread.length > 0) {
    warn(
      "unrecorded-folders",
      `${source.label(folder)}: ${count(unread.length, "folder")} had no whole ${NODE_FILE} (${listOf(unread, 3)}), so ` +
        "those attempts were left out. A run that is still going, or an attempt that crashed, leaves these.",
    );
  }
  if (children.length === 0) {
    warn(
      "run-not-read",
      `${source.label(folder)} holds no attempt yet, so this run was left out. Wait until it has one.`,
    );
    return [];
  }

  const { builder, repeatsOrdered, aimOf } = await readAgents(source, folder, nodes, context);
  for (const [step, child] of children.entries()) {
    const node = nodes.get(child);
    const viable = !node || (node.first !== undefined && listed(node.first).length > 0);
    builder.revisions.push({
      step,
      parent: parentOf(child)!,
      child,
      viable,
      ...aimOf(node?.entries ?? []),
      factors: node?.strategy === undefined ? undefined : new Map([["strategy", node.strategy]]),
    });
  }
  const isMgm = [...nodes.values()].some((node) => node.strategy !== undefined);
  return [
    builder.build({
      name: folderName(source, folder),
      ...(isMgm ? { format: "mgm", draw: "not-random" } : { format: "hgm", draw: "random" }),
      simulated: false,
      reevaluated: true,
      parentRule: "thompson",
      repeatsOrdered,
    }),
  ];
}

const SNAPSHOT_START = /\{\s*"n_task_evals"|^\{/m;

/** Each node's parent. The file repeats the whole tree after every evaluation, so only its end is kept. */
async function lastSnapshot(
  source: Source,
  path: string,
  warn: Warn,
): Promise<Map<string, string | undefined>> {
  const label = source.label(path);
  let tail = "";
  await source.read([path], async (_, bytes) => {
    for await (const text of decode(bytes, label, warn)) {
      tail += text;
      checkLimit("wholeFile", tail.length, label);
      if (!text.includes("\n{") && !text.startsWith("{")) continue;
      const last = tail.lastIndexOf("\n{");
      if (last > 0) tail = tail.slice(Math.max(0, tail.lastIndexOf("\n{", last - 1)));
    }
  });
  const pieces = splitJsonObjects(tail, SNAPSHOT_START, label);
  if (!pieces.at(-1)?.value) {
    warn(
      "incomplete-record",
      `${label}: the last snapshot is cut off, so a missing node could go unnoticed. If the run is still going, analyse it again when it ends.`,
    );
  }
  const nodes = pieces.findLast(({ value }) => value)?.value!.nodes ?? [];
  const isNode = (node: unknown): node is { commit_id: string; id: unknown; parent_id: unknown } =>
    isObject(node) && typeof node.commit_id === "string";
  if (!Array.isArray(nodes) || !nodes.every(isNode)) {
    throw new InputError(
      label,
      '"nodes" is not a list of nodes, each with a "commit_id".',
      "Restore the file as HGM wrote it.",
    );
  }
  const commits = new Map<unknown, string>([
    [0, ROOT],
    ...nodes.map((node) => [node.id, node.commit_id] as const),
  ]);
  return new Map(nodes.map((node) => [node.commit_id, commits.get(node.parent_id)]));
}
