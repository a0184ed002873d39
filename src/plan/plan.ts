import type { SelectionRequest } from "../analysis/selection/compute.js";
import type { CauseGroups } from "../engine/eligibility.js";
import type { AssignmentRequest } from "../analysis/assignment/compute.js";
import type { Level, Where } from "../engine/filter.js";
import type { StreamOptions } from "../analysis/streams/compute.js";
import type { CellsRequest } from "../analysis/cells/compute.js";
import type { ContrastRequest } from "../analysis/shared/contrast.js";
import type { LoopsRequest } from "../analysis/loops/compute.js";
import type { Measure, NonViable } from "../engine/measures.js";
import type { NeutralizedRequest } from "../analysis/neutralized/compute.js";
import type { FigureSettings } from "../model/figure-settings.js";
import type { Mode } from "../model/failure-modes.js";
import type { InputOptions, StatisticalOptions } from "../model/options.js";
import { InputError } from "../model/problems.js";
import { count } from "../model/text.js";
import type { Input } from "../node/read-inputs.js";
import type { SimulateOptions } from "../simulate/presets.js";

export const PLAN_VERSION = 1;

/** Which attempts a result is about, and how they are divided. */
export interface Selection {
  where?: Where;
  /** A result for each combination of these keys' levels. */
  by?: string[];
  /** A result under each of these scoring variants. */
  scorings?: string[];
  nonViable?: NonViable;
}

/** One measure under two levels of a factor, within paired units. */
export interface PairedRequest extends Omit<ContrastRequest, "contrast"> {
  factor: string;
  /** The estimate is the second minus the first. */
  levels: [Level, Level];
}

type Core = { id: string } & Omit<Selection, "nonViable">;

type Whole = Core & { by?: never; scorings?: never };
type OfArchive = Whole & { workingTasks?: number };

export type AnalysisRequest =
  | (Core & { kind: "directedness"; causes?: CauseGroups })
  | (Core & { kind: "spread"; causes?: CauseGroups })
  | (Core & { kind: "net-change"; split?: string })
  | (Selection & CellsRequest & { kind: "cells" })
  | (Selection & PairedRequest & { kind: "paired" })
  | (Core & NeutralizedRequest & { kind: "neutralized" })
  | (Core & LoopsRequest & { kind: "loops" })
  | (Whole & { kind: "sensitivity"; thresholds?: number[] })
  | (Whole & StreamOptions & { kind: "streams" })
  | (Whole & { kind: "memory"; where?: never; phrase?: string })
  | (Whole & Omit<AssignmentRequest, "seed"> & { kind: "assignment"; seed?: number })
  | (OfArchive & { kind: "modes"; modes?: Mode[] })
  | (OfArchive & { kind: "growth"; noiseFrom?: string })
  | (OfArchive & { kind: "selection"; noiseFrom?: string; model?: SelectionRequest });

export type RequestOf<Kind> = Extract<AnalysisRequest, { kind: Kind }>;

const QUANTITIES = ["directedness", "spread", "net-change"] as const;
export const WITH_DYNAMICS: AnalysisRequest[] = [
  ...QUANTITIES,
  ...(["modes", "growth", "selection"] as const),
].map((kind) => ({ id: kind, kind }));

export type Hypothesis = ContrastRequest & Measure & Pick<Selection, "where" | "nonViable">;

export interface Family {
  hypotheses: string[];
  adjust?: "holm";
}

/** Data that is simulated when the plan runs. */
export interface SimulatedInput extends Pick<
  InputOptions,
  "passAt" | "repeats" | "errors" | "scoring"
> {
  simulate: SimulateOptions;
}

/**
 * Every choice that can change a result. It is data: nothing in it is evaluated. Its `where` holds
 * for everything; its `by`, `scorings` and `nonViable` wherever an analysis doesn't give its own.
 */
export interface Plan extends Partial<StatisticalOptions>, Selection {
  version: 1;
  title?: string;
  /** Shown under the title: a place for the data's source and credit. */
  description?: string;
  inputs: (string | Input | SimulatedInput)[];
  /** The splits that the editor must not have seen. */
  heldOut?: string[];
  /** The three quantities, if the plan has neither analyses nor hypotheses. */
  analyses?: AnalysisRequest[];
  hypotheses?: Hypothesis[];
  families?: Family[];
  figures?: FigureSettings[];
}

export type Requests = Omit<Plan, "version" | "inputs">;

export function analysesOf({ analyses, hypotheses }: Requests): AnalysisRequest[] {
  const kinds = hypotheses ? [] : QUANTITIES;
  return analyses ?? kinds.map((kind) => ({ id: kind, kind }));
}

export function inputsOf(plan: Pick<Plan, "inputs">): (Input | SimulatedInput)[] {
  return plan.inputs.map((input) => (typeof input === "string" ? { path: input } : input));
}

export function pathsOf(plan: Pick<Plan, "inputs">): string[] {
  return inputsOf(plan).flatMap((input) => ("path" in input ? [input.path] : []));
}

/** The plan pointed at another copy of its data, which is still read as the plan says. */
export function withInputPaths(plan: Plan, paths: readonly string[]): Plan {
  if (paths.length !== plan.inputs.length) {
    throw new InputError(
      "--input",
      `the plan has ${count(plan.inputs.length, "input")}, and this gives ${paths.length}.`,
      "Give it once for each, in the plan's order.",
    );
  }
  return {
    ...plan,
    inputs: inputsOf(plan).map((input, index) => standingFor(input, paths[index]!)),
  };
}

// Symbols, so that they follow a copy of a plan and stay out of its JSON.
/** The file that a plan was read from, beside which its lock lies. */
export const FILE = Symbol("file");
const WRITTEN = Symbol("written");
type Resolved = Input & {
  [WRITTEN]?: { path: string; source: { path: string } | { simulate: SimulateOptions } };
};

const optionsOf = (input: object): object =>
  Object.fromEntries(Object.entries(input).filter(([key]) => key !== "path" && key !== "simulate"));

/** An input that is read from `path`, and remembers what the plan wrote in its place. */
export function standingFor(input: Input | SimulatedInput, path: string): Resolved {
  const written = asWritten(input);
  const source = "path" in written ? { path: written.path } : { simulate: written.simulate };
  return { ...optionsOf(input), path, [WRITTEN]: { path, source } };
}

export function asWritten(input: Resolved | SimulatedInput): Input | SimulatedInput {
  const written = "path" in input && input[WRITTEN]?.path === input.path && input[WRITTEN];
  return written ? { ...optionsOf(input), ...written.source } : input;
}

export type KeyPath = readonly PropertyKey[];

/** Says where a key of the plan stands, for a message. */
export type Locate = (path: KeyPath) => string;

const lines = new WeakMap<object, string>();

/** Remembers where a part of a plan was written, for mistakes that only the data shows. */
export function rememberLine(part: object, line: string): void {
  lines.set(part, line);
}

/** The line of a list or mapping in a plan, with the `name` of what it belongs to. */
export function placeOf(part: object | undefined, name: string): string {
  const line = part && lines.get(part);
  return line ? `${line} (${name})` : name;
}
