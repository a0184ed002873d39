// Results that are a whole folder: a run with a folder for each episode, or a table in parts.
import type { Source } from "../../io/source.js";
import { jobsIn } from "../harness/harbor.js";
import { readBrowserGymRun } from "./browser-gym.js";
import { readHarborJob } from "./harbor-job.js";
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
  const ofBrowserGym = await readBrowserGymRun(source, folder, context);
  if (ofBrowserGym) return [...settings, ...ofBrowserGym];
  if (!(await readHarborJob(source, folder, context))) return [];
  const jobs = jobsIn(source, folder);
  const trials = folders.filter((name) => name.includes("__") && !jobs.includes(name));
  return [...settings, ...trials];
}
