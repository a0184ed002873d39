// A plan's inputs are read from other paths than those written in it, yet are hashed as written.
import { join, relative } from "node:path";
import { ARCHIVE_NAME } from "../io/archive.js";
import { isWithin } from "../io/routes.js";
import { pathsAmong, withEachPath, type HeldOutPaths } from "../model/held-out-scores.js";
import { InputError } from "../model/problems.js";
import { count } from "../model/text.js";
import { originOf, PlanOrigin, type WrittenSource } from "./origin.js";
import { inputsOf, type Plan, type PathInput, type SimulatedInput } from "./plan.js";

type WrittenInput = PathInput | SimulatedInput;

/** The plan pointed at another copy of its data, which is still read as the plan says. */
export function withInputPaths(plan: Plan, paths: readonly string[]): Plan {
  if (paths.length !== plan.inputs.length) {
    throw new InputError(
      "--input",
      `the plan has ${count(plan.inputs.length, "input")}, and this gives ${paths.length}.`,
      "Give it once for each, in the plan's order.",
    );
  }
  return redirected(plan, paths, inCopy);
}

/** Held-out scores that lie inside an input's folder go with it to a copy. Any others stay where they are. */
function inCopy(path: string, input: string, copy: string): string {
  const goesAlong = isWithin(input, path) && !ARCHIVE_NAME.test(copy);
  return goesAlong ? join(copy, relative(input, path)) : path;
}

/**
 * The plan with each input read from its entry in `paths`, if it has one. `moveHeldOut` gives the new
 * path of held-out scores from their old one, and from their input's old and new paths.
 */
export function redirected(
  plan: Plan,
  paths: readonly (string | undefined)[],
  moveHeldOut: (path: string, from: string, to: string) => string,
): Plan {
  const inputs = inputsOf(plan).map((input, index): WrittenInput => {
    const path = paths[index];
    if (path === undefined) return input;
    const moved = { ...optionsOf(input), path };
    if (!("path" in input) || input.heldOutScores === undefined) return moved;
    const move = (heldOut: string): string => moveHeldOut(heldOut, input.path, path);
    return { ...moved, heldOutScores: withEachPath(input.heldOutScores, move) };
  });
  const redirections = writtenInputsOf(plan).map((input, index) => {
    const path = paths[index];
    if (path === undefined) return undefined;
    const read = heldOutOf(inputs[index]!);
    const heldOut = read === undefined ? undefined : { read, written: heldOutOf(input)! };
    return { path, source: sourceOf(input), heldOut };
  });
  const origin = originOf(plan);
  return {
    ...plan,
    inputs,
    origin: origin && new PlanOrigin(origin.file, origin.lines, redirections),
  };
}

/** The inputs with the paths that the plan's file gives them. */
export function writtenInputsOf(plan: Plan): WrittenInput[] {
  return inputsOf(plan).map((input, index) => {
    const origin = originOf(plan);
    const source = "path" in input && origin?.sourceOf(input.path, index);
    const written: WrittenInput = source ? { ...optionsOf(input), ...source } : input;
    const read = heldOutOf(input);
    if (!origin || read === undefined) return written;
    return { ...written, heldOutScores: origin.writtenHeldOut(read, index) };
  });
}

/** What the plan's file says for each path that held-out scores are read from. */
export function writtenHeldOutPaths(plan: Plan): Map<string, string> {
  const pathsIn = (inputs: readonly WrittenInput[]): string[] =>
    inputs.flatMap((input) => pathsAmong(heldOutOf(input)));
  const written = pathsIn(writtenInputsOf(plan));
  return new Map(pathsIn(inputsOf(plan)).map((path, index) => [path, written[index]!]));
}

function heldOutOf(input: WrittenInput): HeldOutPaths | undefined {
  return "heldOutScores" in input ? input.heldOutScores : undefined;
}

function sourceOf(input: WrittenInput): WrittenSource {
  return "path" in input ? { path: input.path } : { simulate: input.simulate };
}

function optionsOf(input: WrittenInput): object {
  const options = Object.entries(input).filter(([key]) => key !== "path" && key !== "simulate");
  return Object.fromEntries(options);
}
