// The claims files that lie beside a plan, and are about it.
import { basename, dirname, join, resolve } from "node:path";
import { entriesOf } from "../node/stored-report.js";
import { readTextFile } from "../node/text-file.js";

const DOCUMENT = /\.(ya?ml|json)$/i;
const CLAIMS_NAME = /claims.*\.(ya?ml|json)$/i;

/** Claims are about the plan that they name. Those that name none go by their file's name. */
export async function claimsBeside(planFile: string): Promise<string[]> {
  const folder = dirname(planFile);
  const planStem = basename(planFile).replace(DOCUMENT, "");
  const found: string[] = [];
  for (const name of entriesOf(folder, []).filter((entry) => CLAIMS_NAME.test(entry))) {
    const file = join(folder, name);
    if (name.startsWith(`${planStem}.lock.`) || name === basename(planFile)) continue;
    const named = await planNamedBy(file);
    const isAboutPlan =
      named === undefined
        ? ["claims", `${planStem}.claims`].includes(name.replace(DOCUMENT, ""))
        : resolve(named) === resolve(planFile);
    if (isAboutPlan) found.push(file);
  }
  return found;
}

/** Only this key is read, so that a mistake in the claims of another plan stops nothing. */
export async function planNamedBy(claimsFile: string): Promise<string | undefined> {
  const { pathFrom } = await import("../plan/yaml.js");
  const { plan } = await topKeysOf(claimsFile);
  return typeof plan === "string" ? pathFrom(claimsFile, plan) : undefined;
}

/** The keys of a YAML or JSON file, as far as it can be read. */
export async function topKeysOf(file: string): Promise<Record<string, unknown>> {
  const { isMap, isScalar, parseDocument } = await import("yaml");
  const { contents } = parseDocument(await readTextFile(file, "yaml"));
  const pairs = isMap(contents) ? contents.items : [];
  return Object.fromEntries(
    pairs.map(({ key, value }) => [String(key), isScalar(value) ? value.value : value]),
  );
}
