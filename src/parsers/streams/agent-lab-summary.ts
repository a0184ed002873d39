// The totals that AgentLab writes beside a study's episodes, with a row for each agent.
import { join, type Source } from "../../io/source.js";
import { tableAt } from "../../io/table/table-forms.js";
import { readTable } from "../../io/table/table.js";
import { sumBy } from "../../model/collections.js";
import { InputError } from "../../model/problems.js";
import { compareNaturally } from "../../model/text.js";
import type { LogAccount } from "../log-account.js";
import type { LoggedEpisode } from "./episode-tally.js";
import type { StreamContext } from "./stream-context.js";

const SUMMARY = {
  required: ["avg_reward", "n_completed", "n_err"],
  optional: [],
  open: true,
} as const;

/** A mean is written with three decimals. */
const ROUNDING = 0.00051;

interface AgentTotals {
  mean: number;
  episodes: number;
  crashes: number;
}

/** These tables say again what the episodes' folders do. */
export function isStudyTable(name: string): boolean {
  return /^(summary|result)_df.*\.csv$/.test(name);
}

/** A study that retries its crashes writes a summary after each try, and the last one holds. */
export async function reconcileStudy(
  source: Source,
  folder: string,
  episodes: readonly LoggedEpisode[],
  account: LogAccount,
  context: StreamContext,
): Promise<void> {
  const names = source.list(folder).files.filter((name) => /^summary_df.*\.csv$/.test(name));
  const last = names.sort(compareNaturally).at(-1);
  if (last === undefined) return;
  const agents = await agentTotalsIn(source, join(folder, last), context);
  if (agents.length === 0) return;

  const statedEpisodes = sumBy(agents, (agent) => agent.episodes);
  const statedCrashes = sumBy(agents, ({ crashes }) => crashes);
  const systems = new Set(episodes.map(({ system }) => system));
  account.reconcile("agents", agents.length, systems.size);
  account.reconcile("episodes", statedEpisodes, episodes.length);
  account.reconcile("crashes", statedCrashes, episodes.filter(({ crashed }) => crashed).length);

  // An agent's mean is over its episodes with a score, and only the whole count weighs it rightly.
  const scored = episodes.filter(({ score }) => !Number.isNaN(score));
  if (scored.length === 0 || (agents.length > 1 && scored.length < episodes.length)) return;
  const statedMean = sumBy(agents, (agent) => agent.mean * agent.episodes) / statedEpisodes;
  const mean = sumBy(scored, ({ score }) => score) / scored.length;
  account.reconcile("mean reward", statedMean, mean, ROUNDING);
}

/** None where the summary can't be read, which costs the study only this check. */
async function agentTotalsIn(
  source: Source,
  path: string,
  { warn }: StreamContext,
): Promise<AgentTotals[]> {
  const agents: AgentTotals[] = [];
  // The user's mappings of columns are for their own tables.
  const context = { warn, columns: new Map<string, string>(), mapped: new Set<string>() };
  try {
    await readTable(tableAt(source, path), SUMMARY, context, ({ columns }) => (row) => {
      const episodes = /\/(\d+)$/.exec(columns.n_completed.requiredText(row))?.[1];
      if (!episodes) throw columns.n_completed.error(row, "it is not like 4/5.", "Restore it.");
      agents.push({
        mean: columns.avg_reward.score(row),
        episodes: Number(episodes),
        crashes: columns.n_err.whole(row) ?? 0,
      });
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(
      "unreadable-report",
      "A study's summary can't be read, so its episodes were not checked against it.",
      error.message.replace(/\.$/, ""),
    );
    return [];
  }
  return agents.filter(({ mean }) => !Number.isNaN(mean));
}
