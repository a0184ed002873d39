// Runs that are a folder, with a folder for each episode.
import type { Source } from "../../io/source.js";
import { browserGymRun } from "./browser-gym.js";
import { isTrialFolder, readHarborJob } from "./harbor-job.js";
import type { StreamContext } from "./stream-context.js";

/** Reads a folder's episodes, and returns the names in it that they cover. None if it is no run. */
export async function readRunFolder(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<string[]> {
  const { files, folders } = source.list(folder);
  // A run's folder may hold its memory, but its JSON files are its harness's settings.
  const settings = files.filter((name) => /\.json$/i.test(name));
  const browserGym = browserGymRun(source, folder);
  if (browserGym) {
    await browserGym.read(context);
    return [...settings, ...browserGym.covers];
  }
  const isJob = await readHarborJob(source, folder, context);
  return isJob ? [...settings, ...folders.filter(isTrialFolder)] : [];
}
