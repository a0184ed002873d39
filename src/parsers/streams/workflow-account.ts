// Keeps the workflows of one text, and accounts for the entries and actions that make none.
import { count } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { StreamContext } from "./stream-context.js";
import { entriesIn, isWorkflow } from "./workflows.js";

/** Returns whether the text held any workflow. */
export function addWorkflows(
  text: string,
  site: string,
  file: string,
  context: StreamContext,
): boolean {
  const { entries, strayActions } = entriesIn(text);
  if (!entries.some(isWorkflow)) return false;

  const account = openAccount(context, file);
  account.found("workflows", entries.length);
  let unreadActions = strayActions;
  for (const entry of entries) {
    if (entry.isExample) {
      account.leftOut("workflows", "given as an example");
      continue;
    }
    unreadActions += entry.unreadActions;
    if (entry.steps.length === 0) {
      account.leftOut("workflows", "without a step");
    } else {
      context.data.workflows.push({ site, text: entry.text, steps: entry.steps });
      account.used("workflows");
    }
  }
  if (unreadActions > 0) {
    context.warn(
      "incomplete-record",
      "Some actions are in no workflow. Put a heading such as 'Workflow 1:' above them, and write " +
        "them like click('12') or [button] Go -> CLICK.",
      `${file} (${count(unreadActions, "action")})`,
    );
  }
  return true;
}
