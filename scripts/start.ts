// The main job, on what ships with the project. `npm start -- analyze logs` runs that command instead.
import { spawnSync } from "node:child_process";
import { COMMAND } from "./package-json.js";

const STEPS = [
  {
    title: "The real test: three DGM runs, from their counts",
    command: "run analyses/dgm-counts.yaml --out out/dgm",
  },
  {
    title: "A simulated archive, whose true odds ratio is 3",
    command: "simulate --odds-ratio 3 --runs 2 --out out/simulated-archive",
  },
  {
    title: "The full report, on that simulated archive",
    command: "analyze out/simulated-archive --out out/simulated",
  },
];

function runOrExit(args: string[]): void {
  const { status } = spawnSync(process.execPath, [COMMAND, ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const givenArgs = process.argv.slice(2);
if (givenArgs.length > 0) {
  runOrExit(givenArgs);
} else {
  for (const { title, command } of STEPS) {
    console.log(`\n== ${title}\n$ directedness ${command}\n`);
    runOrExit(command.split(" "));
  }
}
