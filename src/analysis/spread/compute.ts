// Did the repair reach other failures of the target's category?
import { checkCauses, type CauseGroups } from "../../engine/causes.js";
import type { Context } from "../../engine/context.js";
import type { Grouped } from "../../engine/core-results.js";
import type { Dataset } from "../../engine/dataset.js";
import { perRunAndPooled, type Analysed, type QuantityContext } from "../../engine/quantity.js";
import type { Subject } from "../../engine/subject.js";
import { concluded } from "../shared/concluded.js";
import { overGroups, type QuantityEntry } from "../shared/quantity-groups.js";
import { tabledRunOf } from "../shared/tabled-run.js";
import type { Finding } from "../shared/target-verdict.js";
import type { SpreadRequest } from "./request.js";
import { findSpread, type Spread, type SpreadRun } from "./spread-finding.js";
import { REPAIRS, spreadUnitsOf } from "./spread-units.js";

export type { Spread, SpreadResult } from "./spread-finding.js";

interface Differences {
  /** Each revision's repair rate in its target's category minus that outside. */
  differences: { run: string; child: string; difference: number }[];
}

export interface SpreadEntry extends QuantityEntry, Analysed<Spread>, Differences {
  kind: "spread";
  causes?: CauseGroups;
  groups?: Grouped<Spread>[];
}

export function computeSpread(
  request: SpreadRequest,
  data: Dataset,
  { place, options }: Context,
): SpreadEntry {
  const { id, where, kind, causes } = request;
  checkCauses(Object.values(causes ?? {}).flat(), data.subjects, place);
  const findings = overGroups(request, data, (subjects, context) =>
    findIn(subjects, context, causes),
  );
  const { scoring, differences } = findings;
  const { runs, pooled, groups } = concluded(findings, options.alpha);
  return { id, where, kind, causes, scoring, runs, pooled, differences, groups };
}

function findIn(
  subjects: readonly Subject[],
  context: QuantityContext,
  causeGroups: CauseGroups | undefined,
): Analysed<Finding<Spread>> & Differences {
  const runs = subjects.map((subject): SpreadRun => {
    // What the classification warns of concerns directedness.
    const run = tabledRunOf(subject, context.selects, () => {}, causeGroups);
    return { ...run, units: run.hasCategories ? spreadUnitsOf(run.tables, REPAIRS) : [] };
  });
  const withRates = context.groupWarn !== undefined;
  return {
    ...perRunAndPooled(runs, context, (included, scope) => findSpread(included, withRates, scope)),
    differences: runs.flatMap(({ name, units }) =>
      units.map(({ origin, observed }) => ({
        run: name,
        child: origin.revision.child!,
        difference: observed,
      })),
    ),
  };
}
