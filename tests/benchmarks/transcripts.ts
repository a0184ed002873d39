import { appendFileSync, linkSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TASKS = Array.from({ length: 40 }, (_, index) => `django__django-${index}`);
const TRANSCRIPT_MEGABYTES = 100;

function writeJson(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value));
}

/** Writes a DGM run whose one child has 4 GB of transcripts, which are links to one file. */
export function writeRunWithTranscripts(scratch: string): string {
  const root = join(scratch, "output_dgm");
  const performance = {
    total_submitted_instances: TASKS.length,
    total_unresolved_ids: TASKS,
    total_resolved_ids: [],
    total_emptypatch_ids: [],
  };
  writeJson(join(root, "dgm_metadata.jsonl"), {
    generation: 0,
    selfimprove_entries: [["initial", TASKS[0]]],
    children: ["a"],
    children_compiled: ["a"],
    archive: ["initial", "a"],
  });
  writeJson(join(root, "initial/metadata.json"), {
    run_id: "initial",
    overall_performance: performance,
  });
  writeJson(join(root, "a/metadata.json"), {
    run_id: "a",
    parent_commit: "initial",
    entry: TASKS[0],
    overall_performance: performance,
  });

  const transcript = join(scratch, "transcript.md");
  const megabyte = "The agent reads a file, and thinks it over a bit.\n".repeat(20_000);
  for (let written = 0; written < TRANSCRIPT_MEGABYTES; written++) {
    appendFileSync(transcript, megabyte);
  }
  const predictions = join(root, "a/predictions/a_0");
  mkdirSync(predictions, { recursive: true });
  for (const task of TASKS) linkSync(transcript, join(predictions, `${task}.md`));
  return root;
}
