import { InvalidArgumentError, type Command } from "commander";
import { DRAW_OPTIONS } from "../analysis/assignment/request.js";
import { assign, ASSIGN_OPTIONS, type WrittenSheet } from "../jobs/assign.js";
import { withDefaults, without } from "../model/options.js";
import { count, splitAtCommas } from "../model/text.js";
import { addExamples, collect, type OutputFlags } from "./flags.js";
import { addFlags, flagValues } from "./option-flags.js";
import { printWritten } from "./print.js";

type Factors = Record<string, string[]>;

interface AssignFlags extends OutputFlags {
  parent: string[];
  factor?: Factors;
}

/** The factors have a flag of their own form. */
const PLAIN_OPTIONS = without(ASSIGN_OPTIONS, ["factors"]);

export function addAssign(program: Command): void {
  const command = program
    .command("assign")
    .description("draw targets and matched controls, as a revisions table to fill in")
    .argument("<input...>", "the parents' outcomes: a run, a folder of tables, or a harness's log")
    .requiredOption("--parent <id>", "a parent; repeat it for several", collect)
    .option("--out <file>", "the sheet to write", "revisions.csv")
    .option("--json", "print only what was written, as JSON");
  addFlags(command, PLAIN_OPTIONS);
  command.option(
    "--factor <name=levels>",
    "a factor to cross with every arm, as in scope=whole,module; repeat it for several",
    addFactor,
  );
  addExamples(
    command,
    "study --parent base --targets 40 --out study/revisions.csv",
    "study --parent base --units 60 --without-replacement --controls none --factor scope=whole,module",
  );
  command.action(async (inputs: string[], flags: AssignFlags) => {
    const given = flagValues(command, PLAIN_OPTIONS);
    const options = { ...given, parents: flags.parent, factors: flags.factor };
    const written = await assign(inputs, flags.out!, options);
    const request = {
      id: "draw",
      kind: "assignment",
      parents: options.parents,
      ...withDefaults(options, DRAW_OPTIONS),
    };
    const line =
      `Wrote ${flags.out}. ${sizeOf(written)} Fill in its children. For audit to confirm the draw, ` +
      `add this to the plan's analyses: ${JSON.stringify(request)}`;
    printWritten(written, line, flags);
  });
}

function addFactor(text: string, earlier: Factors = {}): Factors {
  const [, name, levels] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (name === undefined || levels === undefined || Object.hasOwn(earlier, name.trim())) {
    throw new InvalidArgumentError("Give each factor once, as in scope=whole,module.");
  }
  return { ...earlier, [name.trim()]: splitAtCommas(levels) };
}

function sizeOf({ sheet: { rows, units, clusters } }: WrittenSheet): string {
  const size = `It has ${count(units, "unit")} in ${count(rows, "row")}.`;
  if (clusters === units) return size;
  return (
    `${size} Some targets came up again, so a contrast has ${count(clusters, "independent cluster")}: ` +
    "--without-replacement avoids that."
  );
}
