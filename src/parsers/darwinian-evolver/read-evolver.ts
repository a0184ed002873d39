import { baseName, folderName, parentOf, type Source } from "../../io/source.js";
import { InputError, type Warn } from "../../model/problems.js";
import { RunBuilder, type RunHeader } from "../../model/run-builder.js";
import type { FullRun, Revision } from "../../model/run.js";
import { count, quote } from "../../model/text.js";
import { openAccount } from "../log-account.js";
import type { ReadContext } from "../read-context.js";
import { addOutcomes, haveOnlyScores, type Evaluations } from "./listed-failures.js";
import { laterTwins, wasDrawnWithinType, type Mutation } from "./mutation-draws.js";
import type { BornOrganism } from "./organisms.js";
import { readPopulations, type Population } from "./populations.js";

/** What differs between a run with tasks and one with scores alone. */
type Design = Pick<RunHeader, "draw" | "poolByCause" | "metric" | "lostAttempts" | "best">;

export async function readEvolver(
  source: Source,
  path: string,
  context: ReadContext,
): Promise<FullRun[]> {
  const file = source.label(path);
  const populations = await readPopulations(source, path, context.warn);
  const account = openAccount(context, file);
  const name = nameOf(source, path);
  return populations.map((population, index) => {
    account.found("organisms", population.organisms.size);
    const runName = populations.length > 1 ? `${name}-${index + 1}` : name;
    const warn: Warn = (code, message, detail) =>
      context.warn(code, message, `${runName} (${detail})`);
    const run = runOf(population, runName, file, warn);
    account.used("organisms", run.agents.size);
    account.leftOut("organisms", "that failed verification", run.lostAttempts ?? 0);
    return run;
  });
}

/** A run is named after its folder, or after its file where that was renamed. */
function nameOf(source: Source, path: string): string {
  const stem = baseName(path).replace(/\.jsonl$/, "");
  return stem === "results" ? folderName(source, parentOf(path)) : stem;
}

function runOf({ seed, organisms }: Population, name: string, file: string, warn: Warn): FullRun {
  const children = [...organisms.values()].filter(({ id }) => id !== seed);
  for (const child of children) checkParents(child, organisms, file);
  const evaluations: Evaluations = new Map(
    [...organisms].flatMap(([id, { evaluation }]) => (evaluation ? [[id, evaluation]] : [])),
  );
  const builder = new RunBuilder(file);
  builder.agent(seed);
  let design: Design;
  if (haveOnlyScores(evaluations)) {
    design = addScores(builder, children, evaluations);
  } else {
    addOutcomes(builder, evaluations, file, warn);
    design = addMutations(builder, children, evaluations, warn);
  }
  return builder.build({
    name,
    format: "darwinian-evolver",
    simulated: false,
    repeatsOrdered: true,
    parentRule: "weighted by score",
    seed,
    ...design,
  });
}

function checkParents(
  { id, parent, otherParents }: BornOrganism,
  organisms: Population["organisms"],
  file: string,
): void {
  if (parent !== undefined && [parent, ...otherParents].every((each) => organisms.has(each)))
    return;
  throw new InputError(
    file,
    `a parent of the organism ${quote(id)} is not in its population.`,
    "Restore the file. If a mutator sets parents of its own, write the run as tables.",
  );
}

function addScores(
  builder: RunBuilder,
  children: readonly BornOrganism[],
  evaluations: Evaluations,
): Design {
  const measured = new Map([...evaluations].filter(([, { erroredAtZero }]) => !erroredAtZero));
  for (const [id, { score }] of measured) builder.score(id, score);
  const verified = children.filter(({ failedVerification }) => !failedVerification);
  for (const child of verified) builder.revisions.push(revisionOf(child, measured));
  const lostAttempts = children.length - verified.length || undefined;
  return { draw: "none", metric: "score", lostAttempts, best: bestOf(measured) };
}

function addMutations(
  builder: RunBuilder,
  children: readonly BornOrganism[],
  evaluations: Evaluations,
  warn: Warn,
): Design {
  // The cases that a merge was shown may be another agent's failures.
  const mutations = children.flatMap((child): Mutation[] => {
    const pool = evaluations.get(child.parent!)?.trainable;
    const wasDrawn = child.otherParents.length === 0 && child.shown.length > 0;
    return pool?.size && wasDrawn ? [{ child, pool }] : [];
  });
  const isScreened = children.some(({ failedVerification }) => failedVerification);
  // A screened run gets no test, so there is none to protect.
  const twins = isScreened ? new Set<string>() : laterTwins(mutations);
  if (twins.size > 0) warnOfTwins(twins.size, warn);
  const draws = mutations.filter(({ child }) => !twins.has(child.id));
  const aimed = new Set(draws.map(({ child }) => child));

  for (const child of children) {
    const shown = child.shown.map((task) => builder.task(task));
    const revision = revisionOf(child, evaluations);
    if (aimed.has(child)) revision.targets = shown;
    else if (shown.length > 0) revision.shown = shown;
    builder.revisions.push(revision);
  }
  return {
    draw: isScreened ? "screened" : "random",
    poolByCause: wasDrawnWithinType(draws) || undefined,
    best: bestOf(evaluations),
  };
}

function revisionOf(child: BornOrganism, evaluations: Evaluations): Revision {
  return {
    step: child.step,
    parent: child.parent!,
    otherParent: child.otherParents[0],
    child: child.id,
    targets: [],
    viable: evaluations.has(child.id),
    kept: child.failedVerification ? false : undefined,
  };
}

/** The system returns the first organism with the highest score, whatever that score is made of. */
function bestOf(evaluations: Evaluations): string | undefined {
  return [...evaluations].toSorted(([, a], [, b]) => b.score - a.score)[0]?.[0];
}

function warnOfTwins(twins: number, warn: Warn): void {
  warn(
    "draws-shared",
    "One draw of failures served several organisms, as it does with several mutators. " +
      "Directedness and spread count one organism of each draw, chosen by its random id. The " +
      "others count in everything else.",
    `${count(twins, "organism")} without a target`,
  );
}
