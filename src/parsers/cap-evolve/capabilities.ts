// What a candidate's folder holds: the capability's files, and the instructions that its editor got.
import * as z from "zod";
import { join, withinLimit, type Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import { distinct } from "../../model/collections.js";
import type { Warn } from "../../model/problems.js";
import { parsed, RunFiles, slugOf } from "./run-files.js";
import type { Candidate } from "./run-history.js";
import type { CapEvolveSite } from "./run-sites.js";

const INSTRUCTIONS = "INSTRUCTIONS.md";
const TARGET_LINE = /^- (.+?) \(reward -?\d+\.\d+\):/gm;

/** What the loop and its editor write beside the capability. */
const NOTES = /^(INSTRUCTIONS|MEMORY|STATE|LEDGER|JOURNAL|PROCESS|RUNMAP)\.md$/;

const diffShape = z.object({
  files: z.array(z.object({ path: z.string(), rows: z.array(z.object({ l: z.string() })) })),
});

/** The tasks that each candidate's editor was pointed at. The file lists them twice. */
export async function readTargets(
  files: RunFiles,
  candidates: readonly Candidate[],
): Promise<Map<string, string[]>> {
  const pathOf = (id: string): string => `candidates/${id}/${INSTRUCTIONS}`;
  // In the other loops, the file is a parent's that was copied along, or speaks of training tasks.
  const ids = candidates.filter(({ loop }) => loop === "hill-climb").map(({ id }) => id);
  const instructions = await files.read(ids.map(pathOf));
  return new Map(
    ids.map((id) => {
      const lines = instructions.get(pathOf(id))?.text.matchAll(TARGET_LINE) ?? [];
      return [id, distinct([...lines].map(([, task]) => task!))];
    }),
  );
}

/** An agent that drives a run may submit its parent unchanged, as a control. That is no edit. */
export async function findCopies(
  files: RunFiles,
  candidates: readonly Candidate[],
): Promise<Set<string>> {
  const copies = new Set<string>();
  for (const { id, parent, loop, accepted } of candidates) {
    if (loop !== "agent" || accepted) continue;
    const before = await componentsOf(files, parent);
    const after = await componentsOf(files, id);
    const isSame = [...after].every(([name, text]) => before.get(name) === text);
    if (isSame && after.size > 0 && after.size === before.size) copies.add(id);
  }
  return copies;
}

export async function readCapabilities(
  sites: readonly CapEvolveSite[],
  source: Source,
  agents: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  if (sites.length !== 1) {
    const reason = "Several runs here name their candidates alike. Give one run's own folder.";
    return new Map(agents.map((agent) => [agent, { reason }]));
  }
  const files = new RunFiles(sites[0]!, source, warn);
  const diffs = await files.readExported(agents, (agent) => `_diff_${slugOf(agent)}`);
  const texts = new Map<string, AgentText>();
  for (const agent of agents) {
    const components = await componentsOf(files, agent);
    const diff = diffs.get(agent);
    if (components.size > 0) texts.set(agent, { components });
    else if (diff) texts.set(agent, { patch: patchOf(parsed(diffShape, diff)) });
    else texts.set(agent, { reason: `The run has no capability in candidates/${agent}.` });
  }
  return texts;
}

function patchOf({ files }: z.output<typeof diffShape>): string {
  return files
    .flatMap(({ path, rows }) => [`--- a/${path}`, `+++ b/${path}`, ...rows.map((row) => row.l)])
    .join("\n");
}

/** A capability may hold images and other files that are no text, so no byte is refused. */
async function componentsOf(files: RunFiles, agent: string): Promise<Map<string, string>> {
  const folder = `candidates/${agent}`;
  const names = new Map(
    namesUnder(files, folder, "").map((name) => [join(files.site.folder!, folder, name), name]),
  );
  const components = new Map([...names.values()].map((name) => [name, ""]));
  if (names.size === 0) return components;
  await files.source.read([...names.keys()], async (path, bytes) => {
    const decoder = new TextDecoder();
    let text = "";
    for await (const chunk of withinLimit(bytes, files.source.label(path))) {
      text += decoder.decode(chunk, { stream: true });
    }
    components.set(names.get(path)!, text + decoder.decode());
  });
  return components;
}

function namesUnder(files: RunFiles, root: string, folder: string): string[] {
  const listing = files.list(join(root, folder));
  const inner = listing.folders.filter((name) => !name.startsWith(".") && name !== "__pycache__");
  return [
    ...listing.files.map((name) => join(folder, name)).filter((name) => !NOTES.test(name)),
    ...inner.flatMap((name) => namesUnder(files, root, join(folder, name))),
  ];
}
