// Every revision with what the analyses say of it, for the page's script to list.
import type { TaskGrid } from "../../model/task-grid.js";
import type { Block } from "../document.js";
import type { DescribedRevision } from "../listed-run.js";
import type { Presentation } from "../presentation.js";

export function revisionList(presentation: Presentation): Block[] {
  const runs = presentation.results.grids.map((grid) => ({
    ...grid,
    revisions: describeRevisions(presentation, grid),
  }));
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
