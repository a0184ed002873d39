import type { Mode } from "../../model/failure-modes.js";
import { count, listOf } from "../../model/text.js";
import { LinePattern } from "../../io/line-pattern.js";
import { join, type Source } from "../../io/source.js";
import type { ReadContext } from "../parser.js";
import type { Node } from "./node.js";

/** For one agent: each mode that was looked for, and how many of a task's transcripts show it. */
export type Scan = Map<string, Map<string, number>>;

/** Streams the transcripts of failed tasks. An agent without any gets no scan: its modes are unknown. */
export async function scanTranscripts(
  source: Source,
  folder: string,
  nodes: ReadonlyMap<string, Node>,
  { modes, progress, warn }: ReadContext,
): Promise<Map<string, Scan>> {
  const scans = new Map<string, Scan>();
  const wanted = [...new Map(modes.map((own) => [own.mode, own])).values()].filter(
    (mode): mode is Mode & { pattern: string } => mode.pattern !== undefined,
  );
  if (wanted.length === 0) return scans;
  const owners = new Map<string, { scan: Scan; task: string }>();
  const lacking: string[] = [];
  for (const [agent, { first, deep }] of nodes) {
    const transcripts = transcriptsOf(source, join(folder, agent));
    if (transcripts.length === 0) continue;
    const scan: Scan = new Map(wanted.map(({ mode }) => [mode, new Map<string, number>()]));
    scans.set(agent, scan);
    const failed = new Set(
      [first, deep].flatMap((stage) => (stage ? [...stage.unresolved, ...stage.emptyPatch] : [])),
    );
    for (const { task, path } of transcripts)
      if (failed.has(task)) owners.set(path, { scan, task });
    for (const { task } of transcripts) failed.delete(task);
    for (const task of failed) lacking.push(`${agent}: ${task}`);
  }
  let done = 0;
  await source.read([...owners.keys()], async (path, bytes) => {
    const patterns = wanted.map(({ pattern, inARow = 1 }) => new LinePattern(pattern, inARow));
    for await (const chunk of bytes) for (const pattern of patterns) pattern.write(chunk);
    const { scan, task } = owners.get(path)!;
    for (const [i, { mode }] of wanted.entries()) {
      const tasks = scan.get(mode)!;
      if (patterns[i]!.found) tasks.set(task, (tasks.get(task) ?? 0) + 1);
    }
    progress("Reading transcripts", ++done, owners.size);
  });
  if (lacking.length > 0) {
    warn(
      "missing-transcripts",
      `${source.label(folder)} has no transcript of ${count(lacking.length, "failed task")} (${listOf(lacking, 2)}), ` +
        "though it has others of the same agents. Modes may be undercounted there: restore them if you can.",
    );
  }
  return scans;
}

function transcriptsOf(source: Source, agent: string): { task: string; path: string }[] {
  if (!source.list(agent).folders.includes("predictions")) return [];
  return source.list(join(agent, "predictions")).folders.flatMap((name) => {
    const folder = join(agent, "predictions", name);
    const files = source.list(folder).files.filter((file) => file.endsWith(".md"));
    return files.map((file) => ({ task: file.slice(0, -".md".length), path: join(folder, file) }));
  });
}
