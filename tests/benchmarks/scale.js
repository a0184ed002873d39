// Large inputs: five million outcomes, and an archive with gigabytes of transcripts.
import { linkSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { command, out, run, scratch, show, timeAll } from "./measure.js";

for (const [name, attempts] of [
  ["small", "1000"],
  ["large", "10000"],
]) {
  run(
    command(
      "simulate",
      "--attempts",
      attempts,
      "--tasks",
      "500",
      "--viable-rate",
      "1",
      ...out(name),
    ),
  );
}
const parse = (library) => [
  join(import.meta.dirname, "parse-only.js"),
  library,
  join(scratch, "large/outcomes.csv"),
];
const [papaparse, udsv, small, large, report] = timeAll([
  [parse("papaparse"), 3],
  [parse("udsv"), 3],
  [command("analyze", join(scratch, "small")), 3],
  [command("analyze", join(scratch, "large")), 3],
  [command("analyze", join(scratch, "large"), ...out("report")), 1],
]);
show("analyze on 10,000 revisions by 500 tasks", large.seconds, "s");
show("  over parsing with Papa Parse", large.seconds / papaparse.seconds, "x", { most: 5 });
show("  over parsing with uDSV", large.seconds / udsv.seconds, "x", { most: 5 });
show("  over a tenth of the data", large.seconds / small.seconds, "x", { most: 12 });
show("  memory", large.megabytes, "MB", { most: 1000 });
show("  with --out", report.seconds, "s");
show("  with --out, memory", report.megabytes, "MB", { most: 1000 });
await browse(join(scratch, "report/index.html"));

const [scan] = timeAll([[command("analyze", archiveWithTranscripts(), "--dynamics"), 1]]);
show("A DGM run with 4 GB of transcripts", scan.seconds, "s");
show("  memory", scan.megabytes, "MB", { most: 300 });

async function browse(file) {
  show("  index.html", statSync(file).size / 1e6, "MB");
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";
  if (!statSync(executablePath, { throwIfNoEntry: false }))
    return console.log("Skipped the browser: set CHROMIUM.");
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const time = async (name, act, most) => {
    const start = performance.now();
    await act();
    show(name, (performance.now() - start) / 1000, "s", { most });
  };
  await time("  opening it in Chromium", () => page.goto(pathToFileURL(file).href), 5);
  await time("  filtering its revisions", () => page.getByRole("searchbox").fill("agent-09"), 1);
  await browser.close();
}

/** One agent with 40 transcripts of 100 MB, which are links to one file. */
function archiveWithTranscripts() {
  const root = join(scratch, "output_dgm");
  const tasks = Array.from({ length: 40 }, (_, i) => `django__django-${i}`);
  const save = (path, json) => {
    mkdirSync(join(root, path, ".."), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(json));
  };
  const overall_performance = {
    total_submitted_instances: tasks.length,
    total_unresolved_ids: tasks,
    total_resolved_ids: [],
    total_emptypatch_ids: [],
  };
  save("dgm_metadata.jsonl", {
    generation: 0,
    selfimprove_entries: [["initial", tasks[0]]],
    children: ["a"],
    children_compiled: ["a"],
    archive: ["initial", "a"],
  });
  save("initial/metadata.json", { run_id: "initial", overall_performance });
  save("a/metadata.json", {
    run_id: "a",
    parent_commit: "initial",
    entry: tasks[0],
    overall_performance,
  });
  writeFileSync(
    join(scratch, "transcript.md"),
    "The agent reads a file, and thinks it over a bit.\n".repeat(2e6),
  );
  mkdirSync(join(root, "a/predictions/a_0"), { recursive: true });
  for (const task of tasks)
    linkSync(join(scratch, "transcript.md"), join(root, `a/predictions/a_0/${task}.md`));
  return root;
}
