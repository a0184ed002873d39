// BrowserGym's results: a folder for each episode, with its `summary_info.json`.
import { join, type Source } from "../../io/source.js";
import { distinct, groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import { listOf } from "../../model/text.js";
import { valueAt } from "../harness/log-fields.js";
import { openAccount, type LogAccount } from "../log-account.js";
import { isStudyTable, reconcileStudy } from "./agent-lab-summary.js";
import {
  chooseEpisodes,
  episodeFolderNamed,
  positionOf,
  ranOutOfOrder,
  repeatsASeed,
  type EpisodeChoice,
  type EpisodeFolder,
} from "./browser-gym-folders.js";
import { EpisodeTally, SUPERSEDED, warnOfReruns, type LoggedEpisode } from "./episode-tally.js";
import { readJsonParts } from "./json-parts.js";
import type { StreamContext } from "./stream-context.js";
import {
  isSuperseded,
  runAt,
  runLabel,
  systemLabel,
  warnOfAssumedRuns,
  type RunName,
} from "./stream-origin.js";

const SUMMARY_FILE = "summary_info.json";
const KIND = "episodes";

type Summary = Pick<LoggedEpisode, "score" | "crashed">;

/** An episode's folder that counts, and whose run it belongs to. */
interface ChosenFolder extends RunName {
  folder: EpisodeFolder;
}

/** Reads a run, and returns the names in its folder that it covers. Undefined if it is no such run. */
export async function readBrowserGymRun(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<string[] | undefined> {
  const { files, folders: names } = source.list(path);
  const hasSummary = (name: string): boolean =>
    source.list(join(path, name)).files.includes(SUMMARY_FILE);
  const current = names.filter((name) => !isSuperseded(name));
  const folders = current.flatMap((name) => episodeFolderNamed(name) ?? []);
  const finished = new Set(folders.map(({ name }) => name).filter(hasSummary));
  if (finished.size === 0) return undefined;

  const misnamed = current.filter((name) => !episodeFolderNamed(name) && hasSummary(name));
  const replaced = names.filter(isSuperseded).filter(hasSummary);

  const account = openAccount(context, source.label(path));
  account.found(KIND, folders.length + misnamed.length + replaced.length);
  account.leftOut(KIND, SUPERSEDED, replaced.length);
  leaveOutMisnamed(misnamed, account, context.warn);
  const chosen = chooseFolders(folders, account, context);
  const episodes = await readEpisodes(source, path, chosen, finished, context);

  const tally = new EpisodeTally(account, KIND, context);
  for (const episode of episodes) tally.add(episode);
  tally.finish();
  await reconcileStudy(source, path, episodes, account, context);
  return [
    ...folders.map(({ name }) => name),
    ...misnamed,
    ...replaced,
    ...files.filter(isStudyTable),
  ];
}

function leaveOutMisnamed(names: readonly string[], account: LogAccount, warn: Warn): void {
  if (names.length === 0) return;
  account.leftOut(KIND, "in a folder that names no task", names.length);
  warn(
    "unused-file",
    "Some folders of results were not read. Name each task's folder like webarena.12, or " +
      "put an underscore before the name of one that was replaced.",
    `${account.place} (${listOf(names, 3)})`,
  );
}

/** Each agent is a system. A renamed folder doesn't name its agent, so its run is of one agent. */
function chooseFolders(
  folders: readonly EpisodeFolder[],
  account: LogAccount,
  { warn, disk }: StreamContext,
): ChosenFolder[] {
  const { system, run, systemFolder } = runAt(disk.namesAlong(account.place));
  const agents = folders.every(({ launch }) => launch)
    ? distinct(folders.map(({ launch }) => launch?.agent))
    : [];
  const systemOf = ({ launch }: EpisodeFolder): string =>
    systemLabel(system, agents.length > 1 ? launch?.agent : undefined);
  const parts = groupBy(folders, (folder) => JSON.stringify([systemOf(folder), folder.benchmark]));

  return [...parts.values()].flatMap((part) => {
    const choice = chooseEpisodes(part);
    reportChoice(choice, account, warn);
    return choice.repeats.flatMap((repeat, index) => {
      const label = runLabel(run, index + 1, choice.repeats.length > 1);
      return repeat.map((folder) => ({
        folder,
        system: systemOf(folder),
        run: label,
        systemFolder,
      }));
    });
  });
}

function reportChoice(
  { repeats, superseded }: EpisodeChoice,
  account: LogAccount,
  warn: Warn,
): void {
  account.leftOut(KIND, SUPERSEDED, superseded.length);
  warnOfReruns(account.place, superseded.length, warn);
  // Two settings of one agent in one study have the same name and the same seeds.
  if (repeatsASeed(repeats.flat())) warnOfAssumedRuns(account.place, warn);
  if (repeats.some(ranOutOfOrder)) {
    warn(
      "order-unknown",
      "The tasks are taken in the order of their ids, but were started in another. If that was " +
        "the stream's order, give a table of episodes with a position column.",
      account.place,
    );
  }
}

async function readEpisodes(
  source: Source,
  path: string,
  chosen: readonly ChosenFolder[],
  finished: ReadonlySet<string>,
  { warn }: StreamContext,
): Promise<LoggedEpisode[]> {
  const summaryPath = (name: string): string => join(path, name, SUMMARY_FILE);
  const names = chosen.map(({ folder }) => folder.name).filter((name) => finished.has(name));
  const summaries = await readJsonParts(source, names.map(summaryPath), warn, toSummary);
  return chosen.map(({ folder, ...name }) => {
    const summary = summaries.get(summaryPath(folder.name));
    return {
      ...name,
      fallbackGroup: folder.benchmark,
      task: folder.task,
      position: positionOf(folder),
      score: summary?.score ?? NaN,
      crashed: summary?.crashed,
      place: source.label(join(path, folder.name)),
    };
  });
}

function toSummary(json: unknown, file: string): Summary {
  const reward = valueAt(json, "cum_reward");
  if (typeof reward !== "number" && reward !== null) {
    throw new InputError(file, '"cum_reward" is missing or is not a number.', "Restore the file.");
  }
  return { score: reward ?? NaN, crashed: Boolean(valueAt(json, "err_msg")) };
}
