// Everyday commands. Both builds run the release's plans, since both must be able to read them.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/package-json.js";
import { measureBoth, simulateInput, type Bench } from "./measure.js";
import { printComparison } from "./print.js";

function benchRealLogs(bench: Bench): void {
  const logs = process.env.DGM_LOGS ?? join(ROOT, "../shared/data/dgm-swe");
  if (!existsSync(logs)) {
    console.log(`Skipped the DGM runs: ${logs} is not there. Set DGM_LOGS.`);
    return;
  }
  const json = measureBoth(bench, { args: ["analyze", logs, "--json"], rounds: 40 });
  printComparison("analyze --json on the DGM runs", json, { megabytes: 150 });

  const report = measureBoth(bench, { args: ["analyze", logs], out: "dgm", rounds: 10 });
  printComparison("analyze --out on the DGM runs", report);

  const args = ["run", join(bench.release, "analyses/dgm.yaml"), "--input", logs];
  const plan = measureBoth(bench, { args, out: "dgm-plan", rounds: 6 });
  printComparison("The DGM plan", plan, { seconds: 10 });
}

function benchStudy(bench: Bench): void {
  const plan = join(bench.release, "analyses/study-2.yaml");
  const simulated = measureBoth(bench, { args: ["run", plan], out: "study", rounds: 6 });
  printComparison("Study 2", simulated, { seconds: 5 });

  const args = ["run", plan, "--input", simulateInput(bench, "study-2", ["--preset", "study-2"])];
  const fromTables = measureBoth(bench, { args, out: "study-from-tables", rounds: 6 });
  printComparison("Study 2, from CSV", fromTables, { seconds: 5 });
}

export function benchCommands(bench: Bench): void {
  benchRealLogs(bench);
  benchStudy(bench);
}
