// The totals that EvoArena writes beside a table of a persona benchmark's answers.
import { readTextFile } from "../../io/decode.js";
import type { Source } from "../../io/source.js";
import { openAccount } from "../log-account.js";
import type { StreamContext } from "./stream-context.js";

const METRICS_FILE = /_metrics\.txt$/;
/** Captures the right answers, and all those given. */
const OVERALL = /^Overall: (\d+)\/(\d+) /m;

/** Returns whether the file states the totals of a table that was read, which sorts before it. */
export async function reconcilePersonaMetrics(
  source: Source,
  path: string,
  context: StreamContext,
): Promise<boolean> {
  if (!METRICS_FILE.test(path)) return false;
  const file = source.label(path);
  const rowPlace = `${file.replace(METRICS_FILE, ".csv")}, row `;
  const episodes = context.data.episodes.filter(({ place }) => place.startsWith(rowPlace));
  const text = await readTextFile(source, path, context.warn);
  const [, right, given] = OVERALL.exec(text) ?? [];
  if (episodes.length === 0 || given === undefined) return false;

  const answers = episodes.filter(({ score }) => !Number.isNaN(score));
  const account = openAccount(context, file);
  account.found("summaries");
  account.reconcile("answers", Number(given), answers.length);
  account.reconcile("right answers", Number(right), answers.filter(({ score }) => score).length);
  account.used("summaries");
  return true;
}
