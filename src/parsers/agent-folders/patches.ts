// The patch that made each child, which DGM and its kin leave in the child's folder.
import { readText } from "../../io/decode.js";
import { join, type Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import { InputError, type Warn } from "../../model/problems.js";

const PATCH_FILE = "model_patch.diff";

/** `foldersOf` gives the names that lead from the run's folder to an agent's patch. */
export async function readPatches(
  source: Source,
  runFolder: string,
  agents: readonly string[],
  foldersOf: (agent: string) => string[],
  warn: Warn,
): Promise<AgentTexts> {
  const texts = new Map<string, AgentText>();
  const agentAt = new Map<string, string>();
  for (const agent of agents) {
    const folders = foldersOf(agent);
    const path = join(...folders, PATCH_FILE);
    if (holdsPatch(source, runFolder, folders)) agentAt.set(join(runFolder, path), agent);
    else texts.set(agent, { reason: `The run's folder has no ${path}.` });
  }
  await source.read([...agentAt.keys()], async (path, bytes) => {
    const agent = agentAt.get(path)!;
    try {
      const label = join(...foldersOf(agent), PATCH_FILE);
      texts.set(agent, { patch: await readText(bytes, label, warn) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      texts.set(agent, { reason: error.message });
    }
  });
  return texts;
}

/** An id comes from the log, so each name must be listed before it is used in a path. */
function holdsPatch(source: Source, folder: string, [next, ...rest]: readonly string[]): boolean {
  const { files, folders } = source.list(folder);
  if (next === undefined) return files.includes(PATCH_FILE);
  return folders.includes(next) && holdsPatch(source, join(folder, next), rest);
}
