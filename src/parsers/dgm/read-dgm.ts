import type { Run } from "../../model/run.js";
import { folderName, join, type Source } from "../../io/source.js";
import { readText } from "../../io/decode.js";
import type { ReadContext } from "../parser.js";
import { readAgents } from "./agents.js";
import { attemptsOf } from "./attempts.js";
import { NodeFolders, ROOT } from "./nodes.js";
import { parseRecords, RECORDS_FILE, type Generation } from "./records.js";

import { isChain, readSettings } from "./settings.js";

export async function readDgm(
  source: Source,
  folder: string,
  context: ReadContext,
): Promise<Run[]> {
  const { warn } = context;
  let generations: Generation[] = [];
  await source.read([join(folder, RECORDS_FILE)], async (path, bytes) => {
    const label = source.label(path);
    generations = parseRecords(await readText(bytes, label, warn), label, warn);
  });
  if (generations.every(({ entries, children }) => entries.length + children.length === 0)) {
    warn(
      "run-not-read",
      `${source.label(join(folder, RECORDS_FILE))} holds no whole record of an attempt, so this ` +
        "run was left out. Wait until its first generation ends, or restore the file.",
    );
    return [];
  }

  const folders = new NodeFolders(source, folder, warn);
  const { nodes } = folders;
  await folders.load([ROOT, ...generations.flatMap((generation) => generation.children)]);
  folders.checkRoot();
  folders.checkChildren(generations);
  const attempts = generations.flatMap((g) => attemptsOf(g, nodes, folders.labelOf, warn));
  // A parent whose own record is lost still has a folder.
  await folders.load(attempts.map((attempt) => attempt.parent));
  folders.checkParents(attempts, generations);
  folders.warnOfLost(attempts, generations);
  folders.warnOfUnrecorded(attempts, generations);

  const settings = await readSettings(source, folder, warn);
  const { builder, repeatsOrdered, aimOf } = await readAgents(
    source,
    folder,
    nodes,
    context,
    settings.polyglot,
  );
  for (const { generation, parent, entry, child } of attempts) {
    builder.revisions.push({
      step: generation.number,
      parent,
      child,
      ...aimOf(entry ? [entry] : []),
      viable: child !== undefined && generation.viable.has(child),
      kept: generation.archive && child !== undefined && generation.archive.has(child),
    });
  }
  return [
    builder.build({
      name: folderName(source, folder),
      format: "dgm",
      draw: "random",
      simulated: false,
      baseline: settings.baseline,
      parentRule: settings.parentRule ?? (isChain(attempts, ROOT) ? "latest" : "score_child_prop"),
      repeatsOrdered,
    }),
  ];
}
