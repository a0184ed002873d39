// The skill documents, which are read only when an edit is asked for.
import { readText } from "../../io/decode.js";
import { join, type Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import type { Warn } from "../../model/problems.js";
import { BEST_SKILL_FILE, holdsFile, SEED } from "./skillopt-files.js";

export async function readSkills(
  source: Source,
  folder: string,
  skills: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  const texts = new Map<string, AgentText>();
  const skillAt = new Map<string, string>();
  for (const skill of skills) {
    const paths = pathsOf(skill);
    const path = paths.find((within) => holdsFile(source, folder, within));
    if (path === undefined) texts.set(skill, { reason: `The run's folder has no ${paths[0]}.` });
    else skillAt.set(join(folder, path), skill);
  }
  await source.read([...skillAt.keys()], async (path, bytes) => {
    const text = await readText(bytes, source.label(path), warn);
    const isWhole = path.endsWith(".md");
    texts.set(
      skillAt.get(path)!,
      isWhole ? { components: new Map([["skill", text]]) } : { patch: text },
    );
  });
  return texts;
}

/** In order of preference. A partial copy may have a step's edits without the skill that they made. */
function pathsOf(skill: string): string[] {
  if (skill === SEED) return ["skills/skill_v0000.md"];
  if (skill.startsWith("step_")) {
    return [`steps/${skill}/candidate_skill.md`, `steps/${skill}/ranked_edits.json`];
  }
  if (!skill.startsWith("slow_update_epoch")) return [BEST_SKILL_FILE];
  return [`${skill.replace("_epoch", "/epoch")}/candidate_skill.md`];
}
