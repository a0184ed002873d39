// Runs that are a folder, with a folder for each task.
import type { Source } from "../../io/source.js";
import { browserGymEpisodes } from "./browser-gym.js";
import { gradeOf } from "./episode-grades.js";
import { harborEpisodes } from "./harbor-job.js";
import type { StreamContext } from "./stream-context.js";

/** Reads a folder's episodes, and returns whether it is a run. */
export async function readRunFolder(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<boolean> {
  const episodes =
    (await browserGymEpisodes(source, folder, context)) ??
    (await harborEpisodes(source, folder, context));
  if (!episodes) return false;
  for (const episode of episodes) {
    context.data.episodes.push({
      ...episode,
      ...gradeOf(episode.score, context.options, episode.place),
    });
  }
  return true;
}
