import {
  FILE,
  inputsOf,
  rememberLine,
  standingFor,
  type KeyPath,
  type Locate,
  type Plan,
} from "./plan.js";
import { checkPlan } from "./plan-schema.js";
import { pathFrom, readYaml } from "./yaml.js";

/** Values under these keys are levels and names, whatever their own key is called. */
const TEXT_BELOW = ["where", "emptyCells", "causes", "labels"];
/** Every value under these is a number or a word. */
const NUMERIC_BELOW = ["simulate", "model"];
const NUMERIC_KEYS = [
  "version",
  "seed",
  "resamples",
  "alpha",
  "passAt",
  "weight",
  "margin",
  "thresholds",
  "workingTasks",
  "inARow",
  "eligibleAt",
  "width",
  "height",
  "columns",
  "targets",
  "window",
  "gain",
];

function isNumeric(keys: string[]): boolean {
  if (keys.some((key) => TEXT_BELOW.includes(key)) || keys.at(-2) === "columns") return false;
  return keys.some((key) => NUMERIC_BELOW.includes(key)) || NUMERIC_KEYS.includes(keys.at(-1)!);
}

/** Reads a plan in YAML or JSON. Its input paths come back relative to the working folder. */
export async function readPlan(file: string): Promise<Plan> {
  const { data, locate } = await readYaml(file, isNumeric);
  const plan = checkPlan(data, locate);
  rememberParts(plan, [], locate);
  const inputs = inputsOf(plan).map((input) =>
    "path" in input ? standingFor(input, pathFrom(file, input.path)) : input,
  );
  return Object.assign({ ...plan, inputs }, { [FILE]: file });
}

function rememberParts(part: object, path: KeyPath, locate: Locate): void {
  rememberLine(part, locate(path));
  for (const [key, value] of Object.entries(part as Record<string, unknown>)) {
    const own = [...path, Array.isArray(part) ? Number(key) : key];
    if (typeof value === "object" && value !== null) rememberParts(value, own, locate);
  }
}
