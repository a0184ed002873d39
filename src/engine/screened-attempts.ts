import type { Warn } from "../model/problems.js";
import { recordOf, type Classification } from "./attempts.js";
import type { Selector } from "./filter.js";
import type { Grader } from "./grader.js";
import { Minibatches } from "./minibatches.js";

export function classifyScreened(grader: Grader, selects: Selector, warn: Warn): Classification {
  const { run } = grader;
  const minibatches = new Minibatches(grader);
  const attempts = run.revisions.map((revision) => {
    const record = recordOf(run, revision, minibatches.targetsOf(revision));
    const counts = selects(run, revision) ? minibatches.countsOf(revision) : "filteredOut";
    return typeof counts === "string" ? { ...record, excluded: counts } : { ...record, counts };
  });
  const screening = minibatches.facts(run.revisions.filter((revision) => selects(run, revision)));
  if (run.sameTasks && screening.disagreed > 0) {
    warn(
      "same-tasks-contradicted",
      `The tasks shown are said to be those evaluated, but ${screening.disagreed} of the ` +
        `${screening.rescored} scored twice have different scores. Unless evaluation is that ` +
        "noisy, drop --same-tasks.",
    );
  }
  return { attempts, screening };
}
