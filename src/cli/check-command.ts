import type { Command } from "commander";
import { checkClaims } from "../jobs/check-claims.js";
import { checkManuscript } from "../jobs/check-manuscript.js";
import { initClaims } from "../jobs/init-claims.js";
import { InputError } from "../model/problems.js";
import { deliverFindings } from "./deliver-findings.js";
import { addExamples, inputFlag, type OutputFlags } from "./flags.js";
import { printWritten } from "./print.js";
import { onProgress } from "./progress-line.js";

interface CheckFlags extends OutputFlags {
  input?: string[];
  init?: string;
  plan?: string;
  results?: string;
}

const NOTES = `
Each number is reproduced (by a rerun), consistent (with other printed numbers),
inconsistent, or not checkable. A small claims file:
  version: 1
  claims:
    - id: table-1
      counts: { repaired: 6, M: 53 }
      numbers:
        rate: { printed: 0.113, equals: { ratio: [repaired, M] } }

Given a .tex manuscript, it lists the statistics typed by hand, and those that
match no result.`;

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description(
      "compare a paper's printed numbers with a rerun and with each other; exit code 1 if any is inconsistent",
    )
    .argument("<claims>", "the printed numbers, in YAML or JSON, or a .tex manuscript")
    .addOption(inputFlag())
    .option("--init <plan>", "write <claims> as a new file to start from, with this plan's results")
    .option("--plan <plan>", "compare a manuscript with a rerun of this plan")
    .option("--results <path>", "or with a report's folder, or its results.json")
    .option("--out <dir>", "write the verdicts as a page to this folder")
    .option("--json", "print only the verdicts, as JSON")
    .addHelpText("after", NOTES);
  addExamples(
    command,
    "analyses/he-2026-studies.claims.yaml",
    "analyses/he-2026-dgm.claims.yaml --input output_dgm",
    "paper.claims.yaml --init analyses/dgm-counts.yaml",
    "paper.tex --results report",
  );
  command.action(check);
}

async function check(file: string, flags: CheckFlags): Promise<void> {
  const { input: inputs, init, plan, results } = flags;
  const isManuscript = /\.tex$/i.test(file);
  if (!isManuscript || init !== undefined) {
    refuse(
      flags,
      ["plan", "results"],
      "it is for a .tex manuscript, and claims name their own plan.",
    );
  }
  if (init !== undefined) {
    refuse(flags, ["out"], `--init writes only ${file}.`);
    const written = await initClaims(init, file, { inputs }, { onProgress });
    const inputFlags = (inputs ?? []).map((path) => ` --input ${path}`).join("");
    const line = `Wrote ${file}. Put in what the paper prints, then: directedness check ${file}${inputFlags}`;
    printWritten(written, line, flags);
    return;
  }
  const findings = isManuscript
    ? await checkManuscript(file, { inputs, plan, results }, { onProgress })
    : await checkClaims(file, { inputs }, { onProgress });
  const read = [file, plan, results, ...(inputs ?? [])].filter((path) => path !== undefined);
  await deliverFindings(findings, flags, read);
}

function refuse(flags: CheckFlags, names: readonly (keyof CheckFlags)[], problem: string): void {
  const given = names.find((name) => flags[name] !== undefined);
  if (given) throw new InputError(`--${given}`, problem, "Leave it out.");
}
