// Looks for failure modes in the transcripts of failed tasks.
import { LinePattern } from "../../io/line-pattern.js";
import { join, type Bytes, type Source } from "../../io/source.js";
import type { Mode } from "../../model/failure-modes.js";
import { count } from "../../model/text.js";
import type { ReadContext } from "../read-context.js";
import type { AgentFolders } from "./agent-folders.js";
import { stagesOf, type AgentMetadata } from "./agent-metadata.js";

/** For one agent: each mode that was looked for, and how many of a task's transcripts show it. */
export type Scan = Map<string, Map<string, number>>;

type SearchableMode = Mode & { pattern: string };

interface Transcript {
  task: string;
  path: string;
}

/** Scans each agent. One without any transcript gets no scan, since its modes are unknown. */
export async function scanTranscripts(
  { source, runFolder, metadata }: AgentFolders,
  context: ReadContext,
): Promise<Map<string, Scan>> {
  const scans = new Map<string, Scan>();
  const modes = searchableModes(context.modes);
  if (modes.length === 0) return scans;

  const toRead = new Map<string, { scan: Scan; task: string }>();
  const lacking: string[] = [];
  for (const [agent, agentMetadata] of metadata) {
    const transcripts = transcriptsIn(source, join(runFolder, agent));
    if (transcripts.length === 0) continue;
    const scan: Scan = new Map(modes.map(({ mode }) => [mode, new Map<string, number>()]));
    scans.set(agent, scan);
    const failed = failedTasks(agentMetadata);
    for (const { task, path } of transcripts) {
      if (failed.has(task)) toRead.set(path, { scan, task });
    }
    const transcribed = new Set(transcripts.map(({ task }) => task));
    for (const task of failed) {
      if (!transcribed.has(task)) lacking.push(`${agent}: ${task}`);
    }
  }

  let done = 0;
  await source.read([...toRead.keys()], async (path, bytes) => {
    const { scan, task } = toRead.get(path)!;
    for (const { mode } of await modesShown(bytes, modes)) {
      const showing = scan.get(mode)!;
      showing.set(task, (showing.get(task) ?? 0) + 1);
    }
    done++;
    context.progress("Reading transcripts", done, toRead.size);
  });
  warnOfLacking(lacking, source.label(runFolder), context);
  return scans;
}

/** The modes of a task's next failed evaluation. Each transcript marks one, so it is used up. */
export function takeModes(scan: Scan, task: string): string[] {
  const modes: string[] = [];
  for (const [mode, showing] of scan) {
    const left = showing.get(task) ?? 0;
    if (left === 0) continue;
    showing.set(task, left - 1);
    modes.push(mode);
  }
  return modes;
}

/** The modes that have a pattern. Of two with one name, the later counts. */
function searchableModes(modes: readonly Mode[]): SearchableMode[] {
  const byName = new Map(modes.map((mode) => [mode.mode, mode]));
  return [...byName.values()].filter((mode): mode is SearchableMode => mode.pattern !== undefined);
}

function failedTasks(metadata: AgentMetadata): Set<string> {
  return new Set(stagesOf(metadata).flatMap((stage) => stage.unresolved.concat(stage.emptyPatch)));
}

/** They lie at `predictions/<evaluation>/<task>.md`. */
function transcriptsIn(source: Source, agentFolder: string): Transcript[] {
  if (!source.list(agentFolder).folders.includes("predictions")) return [];
  return source.list(join(agentFolder, "predictions")).folders.flatMap((evaluation) => {
    const folder = join(agentFolder, "predictions", evaluation);
    const files = source.list(folder).files.filter((file) => file.endsWith(".md"));
    return files.map((file) => ({ task: file.slice(0, -".md".length), path: join(folder, file) }));
  });
}

/** Transcripts are large, so each is streamed once past all the patterns. */
async function modesShown(bytes: Bytes, modes: SearchableMode[]): Promise<SearchableMode[]> {
  const patterns = modes.map(({ pattern, inARow = 1 }) => new LinePattern(pattern, inARow));
  for await (const chunk of bytes) {
    for (const pattern of patterns) pattern.write(chunk);
  }
  return modes.filter((_, index) => patterns[index]!.found);
}

function warnOfLacking(lacking: string[], label: string, { warn }: ReadContext): void {
  if (lacking.length === 0) return;
  warn(
    "missing-transcripts",
    "Some failed tasks have no transcript, though others of the same agents do, so failure " +
      "modes may be undercounted. Restore the transcripts if you can.",
    `${label} (${count(lacking.length, "failed task")}, such as ${lacking[0]})`,
  );
}
