// The jobs that come before an experiment.
import { nullOf } from "../analysis/directedness/estimate.js";
import { drawAssignment } from "../analysis/assignment/compute.js";
import {
  contrastPower,
  directednessPower,
  type Power,
  type Question,
} from "../analysis/power/compute.js";
import {
  checkOptions,
  INPUT_OPTIONS,
  withDefaults,
  type Given,
  type InputOptions,
} from "../model/options.js";
import { DRAW_OPTIONS } from "../analysis/assignment/request.js";
import { DESIGN_OPTIONS, type DesignOptions } from "../analysis/power/request.js";
import { InputError } from "../model/problems.js";
import { quote, sliceLabel, suggest } from "../model/text.js";
import { WarningLog } from "../model/warning-log.js";
import { csvTable } from "../io/write-csv.js";
import { readInputs } from "../node/read-inputs.js";
import { Dataset } from "../engine/dataset.js";
import { normalQuantile } from "../stats/libraries.js";
import { loadPlan, runDefault, runPlan, toInputs, type Hooks, type Paths } from "./analyze.js";
import type { Written } from "./write.js";

export type PowerOptions = DesignOptions & InputOptions;

function refuse(problem: string, cure: string): never {
  throw new InputError("power", problem, cure);
}

/** The size that a study needs, the smallest effect that it would find, or its power. */
export async function power(
  given: PowerOptions,
  { onProgress = () => {} }: Hooks = {},
): Promise<Power> {
  checkOptions(given, { ...DESIGN_OPTIONS, ...INPUT_OPTIONS });
  const options = withDefaults(given, DESIGN_OPTIONS);
  const { design, size, points, oddsRatio, baseRate, pilot, sd } = options;
  const foreign =
    design === "contrast"
      ? (["oddsRatio", "eligibleRate"] as const)
      : (["sd", "hypothesis", "alternative", "simulations"] as const);
  const idle = foreign.find((key) => options[key] !== undefined);
  if (idle) refuse(`${idle} has no meaning for ${design}.`, "Leave it out, or change --design.");
  if (points !== undefined && oddsRatio !== undefined)
    refuse("the effect is given twice.", "Give --points or --odds-ratio.");
  if ((size ?? points ?? oddsRatio) === undefined)
    refuse("there is nothing to solve from.", "Give --size, an effect such as --points, or both.");
  if ([baseRate, pilot, sd].filter((own) => own !== undefined).length !== 1) {
    refuse(
      "it needs one description of the data.",
      `Give one of --base-rate${design === "contrast" ? ", --sd" : ""} and --pilot.`,
    );
  }
  if (design === "directedness")
    return pilot === undefined
      ? directednessPower(baseRate!, options.eligibleRate ?? 1, options)
      : fromPilotRun(pilot, given, options);
  const found = pilot === undefined ? undefined : await pilotContrast(pilot, options.hypothesis);
  const { alternative = found?.alternative ?? "greater", simulations = 2000, seed } = options;
  return {
    ...contrastPower(
      { sd: sd ?? found?.sd, baseRate, alternative, simulations, seed },
      options,
      onProgress,
    ),
    pilot: found?.pilot,
  };
}

async function fromPilotRun(path: string, given: PowerOptions, question: Question): Promise<Power> {
  const { pooled, analyses } = await runDefault(path, given, [
    { id: "directedness", kind: "directedness" },
  ]);
  const { reason, eligible, targets, informative } = pooled.directedness;
  if (reason !== undefined || informative === 0)
    refuse(
      `the pilot can't show how often failures are repaired. ${reason ?? "None of its revisions is informative."}`,
      "Give --base-rate.",
    );
  const nulls = analyses
    .flatMap((entry) => (entry.kind === "directedness" ? entry.attempts : []))
    .flatMap(({ counts }) => (counts ? [nullOf(counts)] : []));
  // Counts don't say how many attempts there were.
  const eligibleRate = given.eligibleRate ?? eligible / (pooled.attempts ?? eligible);
  return {
    ...directednessPower({ nulls, targets }, eligibleRate, question),
    pilot: { size: eligible, simulated: pooled.simulated },
  };
}

/** The SD that would give the pilot's interval if its units were independent, so that its clustering is allowed for. */
async function pilotContrast(
  file: string,
  wanted = "",
): Promise<Required<Pick<Power, "sd" | "pilot" | "alternative">>> {
  const { hypotheses = [], pooled } = await runPlan(await loadPlan(file));
  const names = hypotheses.map((own) => [own.id, sliceLabel(own)].filter(Boolean).join(", "));
  const own = hypotheses[names.length === 1 && wanted === "" ? 0 : names.indexOf(wanted)];
  if (!own)
    refuse(
      `${file} has no hypothesis ${quote(wanted)}.`,
      `Name one, with its group, in --hypothesis. ${suggest(wanted, names.map(quote))}`,
    );
  if (!own.interval || own.interval[0] === own.interval[1])
    refuse("the pilot's units are too few, or don't vary.", "Give --sd.");
  return {
    sd: ((own.interval[1] - own.interval[0]) / (2 * normalQuantile(0.975))) * Math.sqrt(own.units),
    pilot: { size: own.units, simulated: pooled.simulated },
    alternative: ["greater", "less"].includes(own.alternative) ? "greater" : "two-sided",
  };
}

export type AssignOptions = InputOptions & Given<typeof DRAW_OPTIONS> & { parents: string[] };

/** Writes a sheet of targets and matched controls, as a `revisions` table to fill in. It never replaces a file. */
export async function assign(
  paths: Paths,
  file: string,
  { parents, ...options }: AssignOptions,
): Promise<Written> {
  checkOptions(options, { ...DRAW_OPTIONS, ...INPUT_OPTIONS });
  if (
    !Array.isArray(parents) ||
    parents.length === 0 ||
    new Set(parents).size < parents.length ||
    options.targets === undefined
  ) {
    throw new InputError(
      "assign",
      "it needs parents, each named once, and a number of targets.",
      "Give --parent and --targets.",
    );
  }
  const log = new WarningLog();
  const { runs } = await readInputs(toInputs(paths, options), log, { parents });
  const rows = drawAssignment(
    new Dataset({ runs }, {}, log).subjects,
    { ...withDefaults(options, DRAW_OPTIONS), parents },
    "assign",
    log.general,
  );
  const columns = ["target", "shown", "feedback", "combination"] as const;
  const sheet = csvTable(rows, [
    ["parent", (row) => row.parent],
    ["child", () => undefined],
    ...columns.map((name): [string, (row: (typeof rows)[number]) => string] => [
      name,
      (row) => row[name],
    ]),
  ]);
  (await import("../node/write-file.js")).writeNewFile(file, sheet);
  return { runs: runs.map(({ run }) => run.name), files: [file], warnings: log.list() };
}
