// Only the end of a path names a system, so results in different folders may get one name.
import { groupBy } from "../../model/collections.js";
import { InputError, type Warn } from "../../model/problems.js";
import type { Episode } from "../../model/stream-data.js";
import { quote } from "../../model/text.js";
import type { RunName } from "./stream-origin.js";

type NamedEpisode = Episode & RunName;

export function checkSharedNames(episodes: readonly NamedEpisode[], warn: Warn): void {
  const namedByPath = episodes.filter(({ systemFolder }) => systemFolder !== undefined);
  for (const namesakes of groupBy(namedByPath, ({ system }) => system).values()) {
    checkOneSystem(namesakes, warn);
  }
}

/** `gpt/memory` and `claude/memory` give one name, and may be two systems. */
function checkOneSystem(episodes: readonly NamedEpisode[], warn: Warn): void {
  const first = episodes[0]!;
  const other = episodes.find(({ systemFolder }) => systemFolder !== first.systemFolder);
  if (!other) return;
  const byTask = groupBy(episodes, ({ run, fallbackGroup, task }) =>
    JSON.stringify([run, fallbackGroup, task]),
  );
  for (const [earlier, ...others] of byTask.values()) {
    const later = others.find(({ systemFolder }) => systemFolder !== earlier!.systemFolder);
    if (!later) continue;
    throw new InputError(
      later.place,
      `its path makes it the run ${quote(later.run)} of ${quote(later.system)}, as does that of ${earlier!.place}.`,
      "Give each system a name of its own, and its runs names such as awm/run2 or awm_run2.",
    );
  }
  warn(
    "runs-assumed",
    "Results in different folders have one name, and are taken as one system's. If they are of " +
      "different systems, rename one. If not, move them into one folder.",
    `${other.place} and ${first.place} (${quote(first.system)})`,
  );
}
