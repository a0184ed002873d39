// A file called held-out may be the held-out tasks themselves, and must then change nothing.
import type { Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import type { ScorableRun } from "../../model/held-out-scores.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { LogAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { readHeldOutTable } from "./held-out-table.js";

/** Returns whether the file has the columns of held-out scores. Only then is a fault in it refused. */
export async function readIfHeldOut(
  found: readonly ScorableRun[],
  source: Source,
  path: string,
  context: ReadContext,
): Promise<boolean> {
  const table = tableAt(source, path);
  const wasHashed = context.hashes?.has(table.label);
  const warnings: Parameters<Warn>[] = [];
  const accounts: LogAccount[] = [];
  const warn: Warn = (...warning) => warnings.push(warning);
  let isOurs = false;
  try {
    await readHeldOutTable(table, found, { ...context, warn, accounts }, () => {
      isOurs = true;
    });
  } catch (error) {
    if (isOurs || !(error instanceof InputError)) throw error;
    // A file that changes no result is not part of the data that a lock holds.
    if (!wasHashed) context.hashes?.delete(table.label);
    context.warn(
      "unused-file",
      "A file beside a run was not used, since it can't be read as held-out scores, with the " +
        "columns agent, task and score. If it isn't meant as such, rename it.",
      error.message.replace(/\.$/, ""),
    );
    return false;
  }
  context.accounts.push(...accounts);
  for (const warning of warnings) context.warn(...warning);
  return true;
}
