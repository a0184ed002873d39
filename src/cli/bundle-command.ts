import type { Command } from "commander";
import type { BundleContents } from "../jobs/bundle-plan.js";
import type { FigureFormat } from "../model/figure-settings.js";
import { count } from "../model/text.js";
import { paragraph, type Block } from "../report/document.js";
import { addExamples, collect, figureFormatsFlag, inputFlag } from "./flags.js";
import { guardedWrite } from "./guarded-write.js";
import { printBlocks, printJson, printNote } from "./print.js";
import { onProgress } from "./progress-line.js";

const NOTES = `
Only the files of data that the plan reads are packed, each of them whole. Before
packing, it says what private text they may hold: use --dry-run to see only that.`;

interface BundleFlags {
  out: string;
  results?: string;
  claims?: string[];
  input?: string[];
  figureFormats?: FigureFormat[];
  dryRun?: boolean;
  json?: boolean;
}

export function addBundle(program: Command): void {
  const command = program
    .command("bundle")
    .description("pack a plan with its lock, data, report and claims, for a reviewer to audit")
    .argument("<plan>", "a plan, with its lock beside it")
    .requiredOption("--out <file>", "the zip to write")
    .option("--results <dir>", "pack this stored report, in place of a fresh one")
    .option(
      "--claims <file>",
      "pack these claims, in place of those beside the plan; repeat it for several",
      collect,
    )
    .addOption(inputFlag())
    .addOption(figureFormatsFlag())
    .option("--dry-run", "say what would be packed, and write nothing")
    .option("--json", "print only what was packed, as JSON")
    .addHelpText("after", NOTES);
  addExamples(command, "plan.yaml --out study.zip", "plan.yaml --results report --out study.zip");
  command.action(async (file: string, flags: BundleFlags) => {
    const { out, results, claims, input: inputs, figureFormats, dryRun, json } = flags;
    const { bundlePlan } = await import("../jobs/bundle-plan.js");
    const beforePacking = (contents: BundleContents): void => {
      if (!json) printBlocks(privateTextBlocks(contents));
      for (const caution of contents.cautions) printNote(`caution: ${caution}`);
    };
    const options = { results, claims, inputs, figureFormats, dryRun };
    const hooks = { onProgress, beforePacking, aroundWrite: guardedWrite };
    const bundled = await bundlePlan(file, out, options, hooks);
    if (json) printJson(bundled);
    const files = count(bundled.files.length, "file");
    printNote(
      bundled.zip
        ? `Wrote ${files} to ${out}, with SHA-256 ${bundled.zip.sha256}. Check it with: directedness audit ${out}`
        : `Nothing was written. ${out} would hold ${files}: --json lists them.`,
    );
  });
}

function privateTextBlocks({ privateText }: BundleContents): Block[] {
  const limits =
    "The search for prompts, code, transcripts, task text and paths goes by names and patterns, " +
    "and can miss some. The names of runs, agents and tasks, and any goals, are always packed.";
  if (privateText.length === 0) return [paragraph(limits, "No private text was found.")];
  const items = privateText.map(({ kind, files }) => {
    const where = files.length > 1 ? `${files.length} files, such as ${files[0]}` : files[0];
    return `${kind}: ${where}`;
  });
  return [
    paragraph("", "Before you share the bundle, look at what it may hold:"),
    { type: "list", items },
    paragraph(limits),
  ];
}
