// Results that are a whole folder: a run with a folder for each episode, or a table in parts.
import type { Source } from "../../io/source.js";
import { jobsIn } from "../harness/harbor.js";
import { browserGymRun } from "./browser-gym.js";
import { isTrialFolder, readHarborJob } from "./harbor-job.js";
import { readDataset } from "./parquet-datasets.js";
import type { StreamContext } from "./stream-context.js";

/** Reads a folder's episodes, and returns the names in it that they cover. None if it is no run. */
export async function readRunFolder(
  source: Source,
  folder: string,
  context: StreamContext,
): Promise<string[]> {
  const { files, folders } = source.list(folder);
  if (await readDataset(source, folder, context)) return [...files, ...folders];
  // A run's folder may hold its memory, but its JSON files are its harness's settings.
  const settings = files.filter((name) => /\.json$/i.test(name));
  const browserGym = browserGymRun(source, folder);
  if (browserGym) {
    await browserGym.read(context);
    return [...settings, ...browserGym.covers];
  }
  if (!(await readHarborJob(source, folder, context))) return [];
  const jobs = jobsIn(source, folder);
  return [...settings, ...folders.filter((name) => isTrialFolder(name) && !jobs.includes(name))];
}
