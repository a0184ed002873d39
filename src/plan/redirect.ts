// A plan's inputs are read from other paths than those written in it, yet are hashed as written.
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
  return redirected(plan, paths);
}

/** The plan with each input read from its entry in `paths`, if it has one. */
export function redirected(plan: Plan, paths: readonly (string | undefined)[]): Plan {
  const redirections = writtenInputsOf(plan).map((input, index) => {
    const path = paths[index];
    return path === undefined ? undefined : { path, source: sourceOf(input) };
  });
  const inputs = inputsOf(plan).map((input, index) => {
    const path = paths[index];
    return path === undefined ? input : { ...optionsOf(input), path };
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
    const source = "path" in input && originOf(plan)?.sourceOf(input.path, index);
    return source ? { ...optionsOf(input), ...source } : input;
  });
}

function sourceOf(input: WrittenInput): WrittenSource {
  return "path" in input ? { path: input.path } : { simulate: input.simulate };
}

function optionsOf(input: WrittenInput): object {
  const options = Object.entries(input).filter(([key]) => key !== "path" && key !== "simulate");
  return Object.fromEntries(options);
}
