import type { Warn } from "../../model/problems.js";
import { quote } from "../../model/text.js";
import type { AgentFolders } from "../agent-folders/agent-folders.js";
import type { Generation, PlannedAttempt } from "./generations.js";

export interface DgmAttempt extends PlannedAttempt {
  generation: Generation;
  child?: string;
}

/**
 * Pairs a generation's children with the attempts that it planned. `children` is in order of
 * completion, so each child's own file decides. An attempt that is left over made no child.
 */
export function pairAttempts(
  generation: Generation,
  folders: AgentFolders,
  warn: Warn,
): DgmAttempt[] {
  const unpaired = [...generation.planned];
  const pairOff = (fits: (planned: PlannedAttempt) => boolean): boolean => {
    const index = unpaired.findIndex(fits);
    if (index >= 0) unpaired.splice(index, 1);
    return index >= 0;
  };

  const attempts: DgmAttempt[] = [];
  const unplanned: DgmAttempt[] = [];
  for (const child of generation.children) {
    const { parent, entry } = folders.metadata.get(child) ?? {};
    if (parent === undefined) continue;
    const attempt = { generation, child, parent, entry };
    attempts.push(attempt);
    if (!pairOff((planned) => areAlike(planned, attempt))) unplanned.push(attempt);
  }

  for (const { child, parent, entry } of unplanned) {
    // It still stands for one of the planned attempts, or that attempt would count twice.
    const paired =
      pairOff((planned) => planned.entry === entry) ||
      pairOff((planned) => planned.parent === parent);
    if (!paired) unpaired.shift();
    warn(
      "entry-mismatch",
      "A child's file gives a parent and an entry that its generation's record doesn't list, " +
        "and the child's file was used. Check that both come from the same run.",
      `${folders.labelOf(child!)} (parent ${quote(parent)}, entry ${quote(entry ?? "")}, ` +
        `generation ${generation.number})`,
    );
  }

  // A child whose file is lost can be placed only if the remaining attempts are all alike.
  const canPlace = unpaired.every((planned) => areAlike(planned, unpaired[0]!));
  const lost = canPlace ? generation.children.filter((child) => !folders.metadata.has(child)) : [];
  return attempts.concat(
    unpaired.map((planned, i) => ({ generation, ...planned, child: lost[i] })),
  );
}

export function isViable({ child, generation }: DgmAttempt): boolean {
  return child !== undefined && generation.viable.has(child);
}

function areAlike(a: PlannedAttempt, b: PlannedAttempt): boolean {
  return a.parent === b.parent && a.entry === b.entry;
}
