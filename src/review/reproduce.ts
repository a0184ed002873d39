import { count, describeValue } from "../model/text.js";
import { isObject } from "../io/json.js";
import type { Results } from "../analysis/results.js";
import { hashOf } from "./canonical.js";
import type { Change } from "./changes.js";
import { monteCarloSlack, namesOf, type Step } from "./values.js";

const MOST_LISTED = 12;
/** Machines may differ in a function's last digits. */
const RELATIVE = 1e-9;

/**
 * The stored name of each run that the same data now gives another name. A run that its files
 * don't name is called after their folder, which a reviewer's copy need not keep.
 */
export function renamedRuns(stored: Results, rerun: Results): Map<string, string> {
  const [was, is] = [stored, rerun].map(({ runs }) => runs.map(({ run }) => run)) as [
    string[],
    string[],
  ];
  const sameData = hashOf([stored.provenance?.inputs]) === hashOf([rerun.provenance?.inputs]);
  if (!sameData || was.length !== is.length) return new Map();
  return new Map(
    is.flatMap((name, i) =>
      was.includes(name) || is.includes(was[i]!) ? [] : [[name, was[i]!] as const],
    ),
  );
}

/** Where stored results differ from a rerun's. Across resampler versions, resampled values may move. */
export function resultChanges(stored: Results, rerun: Results): Change[] {
  const renamed = renamedRuns(stored, rerun);
  const sameDraws = stored.tool.resampler === rerun.tool.resampler;
  // A later release may have added keys.
  const sameRelease = stored.tool.version === rerun.tool.version;
  const found: Change[] = [];
  const compare = (was: unknown, is: unknown, path: string, steps: Step[]): void => {
    if (was === is || (was === undefined && !sameRelease)) return;
    if (typeof is === "string" && typeof was === "string" && renamed.get(is) === was) return;
    // Results repeat these as the plan spelt them.
    if (path.endsWith(".where") && hashOf({ where: was }) === hashOf({ where: is })) return;
    if (path.endsWith(".family") && hashOf([was].flat().sort()) === hashOf([is].flat().sort()))
      return;
    const slack = (): number => (sameDraws ? 0 : monteCarloSlack(steps, rerun.options.resamples));
    if (
      typeof was === "number" &&
      typeof is === "number" &&
      Math.abs(was - is) <= RELATIVE * Math.abs(is) + 1e-14 + slack()
    )
      return;
    // A resampled p may fall on either side of the level, and is itself compared.
    if (
      !sameDraws &&
      path.endsWith(".significant") &&
      (steps.at(-1)![0] as { enumerated?: boolean }).enumerated === false
    )
      return;
    if (Array.isArray(was) && Array.isArray(is) && was.length === is.length) {
      return is.forEach((item, i) =>
        compare(was[i], item, `${path}[${namesOf(item).join(", ") || i}]`, [
          ...steps,
          [is, `${i}`],
        ]),
      );
    }
    if (isObject(was) && isObject(is)) {
      for (const key of new Set([...Object.keys(is), ...Object.keys(was)]))
        compare(was[key], is[key], `${path}.${key}`, [...steps, [is, key]]);
      return;
    }
    const shown = (value: unknown): string =>
      Array.isArray(value) && value.some(isObject)
        ? count(value.length, "item")
        : describeValue(value).slice(0, 200);
    found.push({
      kind: "result",
      what: `The stored ${path.slice(1)} doesn't reproduce.`,
      before: shown(was),
      after: shown(is),
    });
  };

  const ids = ({ hypotheses = [], analyses }: Results): string[] =>
    [...hypotheses, ...analyses].map(({ id }) => id);
  const common = ids(stored).filter((id) => ids(rerun).includes(id));
  const comparable = (results: Results): object => ({
    hypotheses: results.hypotheses?.filter(({ id }) => common.includes(id)),
    pooled: results.pooled,
    runs: results.runs,
    cells: results.cells,
    analyses: results.analyses.filter(({ id }) => common.includes(id)),
    title: results.title,
    description: results.description,
    heldOut: results.heldOut,
    options: results.options,
    where: results.where,
    design: results.design,
    grids: results.grids,
    // Messages name files by paths that depend on where the command ran.
    "list of warnings":
      sameRelease && sameDraws
        ? [...new Set(results.warnings.map(({ code }) => code))].sort()
        : undefined,
  });
  compare(comparable(stored), comparable(rerun), "", []);

  const only = (own: Results): string[] =>
    [...new Set(ids(own))].filter((id) => !common.includes(id));
  return [
    ...only(rerun).map((id) => ({
      kind: "left-out",
      what: `The stored results leave out ${id}, which the plan asks for.`,
    })),
    ...only(stored).map((id) => ({
      kind: "added",
      what: `The stored results hold ${id}, which the plan doesn't ask for.`,
    })),
    ...found.slice(0, MOST_LISTED),
    ...(found.length > MOST_LISTED
      ? [
          {
            kind: "result",
            what: `${count(found.length - MOST_LISTED, "more stored value")} can't be reproduced.`,
          },
        ]
      : []),
  ];
}
