import type { Presenter } from "../../report/view.js";
import { count } from "../../model/text.js";
import type { AssignmentEntry } from "./compute.js";
import type { View } from "../../report/view.js";

export function assignmentView({ rows, attempts, departures }: AssignmentEntry): View {
  const found =
    departures.length === 0 ? "follow" : `depart in ${count(departures.length, "way")} from`;
  return {
    answer: `The ${count(attempts, "attempt")} ${found} the ${count(rows, "row")} that this seed draws. That doesn't show that only one seed was tried, unless it was registered first.`,
    tables: [
      {
        type: "table",
        id: "assignment",
        title: "Departures from the drawn sheet",
        labelColumns: 3,
        notes: [],
        headers: ["Departure", "Drawn", "Used"],
        rows: departures.map(({ what, before, after }) => [what, before, after]),
      },
    ],
    panels: [],
  };
}

export const assignmentPresenter: Presenter<AssignmentEntry> = {
  title: "Assignment",
  view: assignmentView,
};
