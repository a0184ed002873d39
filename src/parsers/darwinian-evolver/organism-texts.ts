// An organism's text is in fields that each problem names for itself.
import type { JsonObject } from "../../io/json.js";
import { eachLongJsonLine } from "../../io/long-json-lines.js";
import type { Source } from "../../io/source.js";
import type { AgentText, AgentTexts } from "../../model/agent-texts.js";
import type { Warn } from "../../model/problems.js";
import { organismFieldsOf, withoutDashes } from "./organisms.js";

const SYSTEM_FIELDS = ["id", "parent_id", "from_change_summary"];

export async function readOrganismTexts(
  source: Source,
  path: string,
  agents: readonly string[],
  warn: Warn,
): Promise<AgentTexts> {
  const wanted = new Set(agents);
  const texts = new Map<string, AgentText>();
  function keep(entry: JsonObject): void {
    const fields = organismFieldsOf(entry);
    const id = withoutDashes(String(fields.id));
    if (wanted.delete(id)) texts.set(id, textOf(fields));
  }
  await source.read([path], async (_, bytes) => {
    await eachLongJsonLine(bytes, source.label(path), warn, { keep, visit: () => {} });
  });
  return texts;
}

function textOf(fields: JsonObject): AgentText {
  const components = new Map<string, string>();
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === "string" && !SYSTEM_FIELDS.includes(name)) components.set(name, value);
  }
  return components.size > 0 ? { components } : { reason: "The organism has no field of text." };
}
