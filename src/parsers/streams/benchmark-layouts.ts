// The tables of tau-bench, and of the fragility paper's release.
import type { Column } from "../../io/table/column.js";
import type { RunKey } from "../../model/stream-data.js";
import type { Origin } from "./stream-origin.js";
import type { Layout, StreamHeader } from "./stream-table.js";

/** How the `info` of an episode begins if tau-bench caught an exception in it. */
const TAU_ERROR = '{"error":';

/** A file is one system, and each of its trials is a run. */
export const tauBench: Layout = {
  fits(header) {
    const { taskId, reward, trial } = foreignColumns(header);
    const hasTrials = /^trial$/i.test(trial.header);
    return taskId.present && reward.present && hasTrials && !header.columns.system.present;
  },
  reader(header, { origin: { stem }, addEpisode }) {
    const { taskId, reward, trial } = foreignColumns(header);
    const fallbackGroup = /airline|retail|telecom/.exec(stem)?.[0] ?? "tasks";
    const info = header.others.find((column) => column.header === "info");
    return (row) =>
      addEpisode(row, {
        system: stem,
        run: trial.requiredText(row),
        fallbackGroup,
        task: taskId.requiredText(row),
        score: reward.score(row),
        crashed: info?.text(row)?.startsWith(TAU_ERROR),
      });
  },
};

/** A file is one run, which its path describes. */
export const fragilityRelease: Layout = {
  fits: (header, origin) =>
    header.columns.is_successful.present &&
    foreignColumns(header).taskId.present &&
    releaseKeyOf(origin) !== undefined,
  reader(header, { origin, addEpisode }) {
    const { taskId } = foreignColumns(header);
    const key = releaseKeyOf(origin)!;
    return (row) =>
      addEpisode(row, {
        ...key,
        task: taskId.requiredText(row),
        score: header.columns.is_successful.score(row),
      });
  },
};

/** A mapping that was meant for another file, such as `task=task_id`, may have claimed these headers. */
function foreignColumns({ columns }: StreamHeader): Record<"taskId" | "reward" | "trial", Column> {
  return {
    taskId: columns.task_id.present ? columns.task_id : columns.task,
    reward: columns.reward.present ? columns.reward : columns.score,
    trial: columns.trial.present ? columns.trial : columns.run,
  };
}

/** Reads a path such as `wa_rbank_shuffle1/gitlab_run2-00000.parquet`. */
function releaseKeyOf({ folders, stem }: Origin): Omit<RunKey, "place"> | undefined {
  const subset = /^([^_]+)_(.+?)(?:_(shuffle\d*))?$/.exec(folders.at(-1) ?? "");
  const shard = /^(.+)_(run\d+)(-.*)?$/.exec(stem);
  if (!subset || !shard) return undefined;
  const [, benchmark, system, order = "default"] = subset;
  const [, domain, run] = shard;
  // WebArena's sites keep their usual names. Another benchmark may have sites of the same name.
  const group = benchmark === "wa" ? domain : `${benchmark}_${domain}`;
  return { system: system!, run: run!, order, group, fallbackGroup: stem };
}
