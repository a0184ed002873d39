import type { AgentText, Edit } from "../../model/agent-texts.js";

const NO_TEXT = "The input holds no prompts or code.";

/** The edit that turned a parent into its child, as far as the log has their texts. */
export async function editBetween(parent?: AgentText, child?: AgentText): Promise<Edit> {
  if (!child) return { reason: NO_TEXT };
  if (!("components" in child)) return child;
  if (!parent || "patch" in parent) return { reason: NO_TEXT };
  if ("reason" in parent) return parent;

  const { sentenceDiff } = await import("./sentence-diff.js");
  const names = new Set([...child.components.keys(), ...parent.components.keys()]);
  const components = [...names].map((name) => {
    const before = parent.components.get(name);
    const after = child.components.get(name);
    return { name, before, after, diff: sentenceDiff(before ?? "", after ?? "") };
  });
  return { components };
}
