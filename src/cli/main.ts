import { Command, CommanderError } from "commander";
import { InputError } from "../model/problems.js";
import { VERSION } from "../model/version.js";
import { addAnalyze } from "./analyze-command.js";
import { addAssign } from "./assign-command.js";
import { addAudit } from "./audit-command.js";
import { addBundle } from "./bundle-command.js";
import { addCheck } from "./check-command.js";
import { addCompare } from "./compare-command.js";
import { addExport } from "./export-command.js";
import { noteOutput } from "./guarded-write.js";
import { addInit } from "./init-command.js";
import { addInspect } from "./inspect-command.js";
import { addLock } from "./lock-command.js";
import { addMemory } from "./memory-command.js";
import { addPower } from "./power-command.js";
import { printNote } from "./print.js";
import { addProbe } from "./probe-command.js";
import { addReport } from "./report-command.js";
import { addRun } from "./run-command.js";
import { addSensitivity } from "./sensitivity-command.js";
import { addShow } from "./show-command.js";
import { addSimulate } from "./simulate-command.js";
import { addStreams } from "./streams-command.js";

const BAD_INPUT = 2;
/** EX_SOFTWARE. Code 1 is kept for a discrepancy, or a requirement that is not met. */
const OUR_FAULT = 70;

// A reader that closes the pipe early, as `head` does, has all that it wanted.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  printNote(`error: standard output can't be written (${error.message}).`);
  process.exitCode = BAD_INPUT;
});

// Where standard error can't be written there is nobody to tell, and the exit code must stay true.
process.stderr.on("error", () => {});

// Left to itself, Node would exit with 1.
process.on("uncaughtException", (error) => {
  reportFault(error);
  process.exit();
});

/** In the order of the help. */
const COMMANDS = [
  addAnalyze,
  addShow,
  addCompare,
  addInspect,
  addExport,
  addInit,
  addRun,
  addReport,
  addSensitivity,
  addLock,
  addBundle,
  addAudit,
  addCheck,
  addStreams,
  addMemory,
  addPower,
  addAssign,
  addProbe,
  addSimulate,
];

const program = new Command("directedness")
  .description("Did the feedback direct a self-improving agent's revisions?")
  .version(VERSION)
  .showHelpAfterError("Add --help to see the options.")
  .hook("preAction", (_, command) => noteOutput(command.opts<{ out?: string }>().out))
  .exitOverride();
for (const addCommand of COMMANDS) addCommand(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof InputError) {
    printNote(`error: ${error.message}`);
    process.exitCode = BAD_INPUT;
  } else {
    reportFault(error);
  }
});

function reportFault(error: unknown): void {
  printNote(`internal error: ${String(error)}. This is a bug in directedness, not in your data.`);
  if (process.env.DEBUG) console.error(error);
  process.exitCode = OUR_FAULT;
}
