// Every revision with what the analyses say of it, for the page's explorer.
import type { TaskGrid } from "../../model/task-grid.js";
import type { Block } from "../document.js";
import type { DescribedRevision, ListedRun } from "../listed-run.js";
import type { Presentation } from "../presentation.js";
import { scoredGridsOf } from "../scored-grids.js";

export function revisionList(presentation: Presentation): Block[] {
  const { results } = presentation;
  const withAgents = scoredGridsOf(results).filter(({ revisions }) => revisions.length > 0);
  const runs = withAgents.map((grid): ListedRun => {
    const summary = results.runs.find(({ run }) => run === grid.run)!;
    return {
      ...grid,
      revisions: describeRevisions(presentation, grid),
      simulated: summary.simulated,
      words: summary.words,
      texts: results.edits?.find(({ run }) => run === grid.run),
    };
  });
  return runs.length > 0 ? [{ type: "revisions", runs }] : [];
}

export function describeRevisions(
  { results, presenters }: Presentation,
  grid: TaskGrid,
): DescribedRevision[] {
  const notesByKind = [...presenters.values()].map(
    (presenter) => presenter.revisionNotes?.(results, grid) ?? [],
  );
  return grid.revisions.map((revision, index) => {
    const notes = notesByKind.flatMap((kindNotes) => kindNotes[index] ?? []);
    return {
      ...revision,
      status: notes.find(({ status }) => status !== undefined)?.status,
      notes: notes.flatMap(({ text }) => text ?? []),
    };
  });
}
