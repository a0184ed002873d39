// The one place where a reader's episodes are graded, kept and accounted for.
import type { Warn } from "../../model/problems.js";
import type { Episode } from "../../model/stream-data.js";
import type { LogAccount } from "../log-account.js";
import { gradeOf } from "./episode-grades.js";
import type { StreamContext } from "./stream-context.js";
import type { RunName } from "./stream-origin.js";

/** An episode as its log has it, before it is graded. */
export interface LoggedEpisode extends Omit<Episode, "passed">, RunName {
  crashed?: boolean;
}

export const SUPERSEDED = "superseded by a rerun";

/** Keeps the episodes of one log. `kind` is what the log's account calls their records. */
export class EpisodeTally {
  private episodes = 0;
  private crashes = 0;

  constructor(
    private readonly account: LogAccount,
    private readonly kind: string,
    private readonly context: StreamContext,
  ) {}

  add({ crashed, ...episode }: LoggedEpisode): void {
    const { account, kind } = this;
    keepEpisode(episode, account.place, this.context);
    this.episodes++;
    if (crashed) {
      this.crashes++;
      account.leftOut(kind, "crashed, counted as logged");
    } else if (Number.isNaN(episode.score)) {
      account.leftOut(kind, "without a score, counted as 0");
    } else {
      account.used(kind);
    }
  }

  finish(): void {
    warnOfCrashes(this.account.place, this.crashes, this.episodes, this.context.warn);
  }
}

/** `log` names the episode's file or folder. */
export function keepEpisode(
  episode: Omit<Episode, "passed">,
  log: string,
  { data, options }: StreamContext,
): void {
  data.episodes.push({ ...episode, ...gradeOf(episode.score, options, log) });
}

export function warnOfCrashes(log: string, crashes: number, episodes: number, warn: Warn): void {
  if (crashes === 0) return;
  warn(
    "crashed-episodes",
    "Episodes crashed with an error. Each keeps the score that was logged, or else counts as 0, " +
      "so an outage lowers a run's score. If the agent wasn't at fault, run those tasks again.",
    `${log} (${crashes} of ${episodes} crashed)`,
  );
}

export function warnOfReruns(log: string, superseded: number, warn: Warn): void {
  if (superseded === 0) return;
  warn(
    "rerun-episodes",
    "Some tasks were run again. The folder named after the task counts, or else the latest. That " +
      "flatters a run if only its failures were rerun. To set a folder aside, put _ before its name.",
    `${log} (${superseded} superseded)`,
  );
}
