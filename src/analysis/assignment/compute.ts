// Confirms that a study used the targets and controls that were drawn for it.
import type { Context } from "../../engine/context.js";
import type { Requested } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { departuresFrom, type Departure } from "./departures.js";
import { drawAssignment } from "./draw-sheet.js";
import type { AssignmentRequest } from "./request.js";
import { hasOwnChoices } from "./sheet-layout.js";

/** The attempts, against the sheet that `assign` draws. */
export interface AssignmentEntry extends Requested {
  kind: "assignment";
  rows: number;
  attempts: number;
  departures: Departure[];
}

export function computeAssignment(
  request: AssignmentRequest,
  data: Dataset,
  { place, options, log }: Context,
): AssignmentEntry {
  const { id, where, kind, seed = options.seed } = request;
  const sheet = drawAssignment(data.subjects, { ...request, seed }, place, log.general);
  const { attempts, departures } = departuresFrom(
    sheet,
    data.subjects,
    data.selector(request),
    hasOwnChoices(request),
  );
  if (departures[0]) {
    log.general(
      "assignment-differs",
      "The attempts are not those drawn, so the targets may not be random. " +
        `${departures[0].what} See them all with audit.`,
    );
  }
  return { id, where, kind, rows: sheet.length, attempts, departures };
}
