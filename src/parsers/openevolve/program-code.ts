import { readJson } from "../../io/json.js";
import type { Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import type { Warn } from "../../model/problems.js";
import type { Entry } from "../walk.js";
import { programIn, programPaths } from "./checkpoints.js";
import { eachTraceRecord } from "./evolution-trace.js";
import { runFilesAt } from "./openevolve-files.js";

const EVICTED =
  "No checkpoint holds this program. To keep all code, set evolution_trace.include_code.";

export async function readProgramCode(
  at: Entry,
  source: Source,
  agents: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  const texts = new Map<string, AgentText>(agents.map((id) => [id, { reason: EVICTED }]));
  const note = (id: string, code: string | undefined): void => {
    if (code === undefined || !texts.has(id)) return;
    texts.set(id, { components: new Map([["program", code]]) });
  };
  const { checkpoints, traces } = runFilesAt(at, source);
  const saved = programPaths(checkpoints, source);
  const paths = [...texts.keys()].flatMap((id) => saved.get(id) ?? []);
  await readJson(source, paths, warn, (json, path) => {
    const { id, code, solution } = programIn(json, source.label(path));
    note(id, code ?? solution);
  });
  if (paths.length === texts.size) return texts;
  await eachTraceRecord(traces, source, warn, (record) => {
    note(record.parent_id, record.parent_code);
    note(record.child_id, record.child_code);
  });
  return texts;
}
