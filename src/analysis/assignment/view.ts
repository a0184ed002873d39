import { count } from "../../model/text.js";
import type { Table } from "../../report/document.js";
import type { Presenter, View } from "../../report/view.js";
import type { AssignmentEntry } from "./compute.js";

export const assignmentPresenter: Presenter<AssignmentEntry> = {
  title: "Assignment",
  view: assignmentView,
};

function assignmentView(entry: AssignmentEntry): View {
  return { answer: assignmentAnswer(entry), tables: [departuresTable(entry)], panels: [] };
}

function assignmentAnswer({ rows, attempts, departures }: AssignmentEntry): string {
  const verb =
    departures.length === 0 ? "follow" : `depart in ${count(departures.length, "way")} from`;
  return (
    `The ${count(attempts, "attempt")} ${verb} the ${count(rows, "row")} that this seed draws. ` +
    "That doesn't show that only one seed was tried, unless it was registered first."
  );
}

function departuresTable({ departures }: AssignmentEntry): Table {
  return {
    type: "table",
    id: "assignment",
    title: "Departures from the drawn sheet",
    headers: ["Departure", "Drawn", "Used"],
    labelColumns: 3,
    rows: departures.map(({ what, before, after }) => [what, before, after]),
    notes: [],
  };
}
