// OpenEvolve and ShinkaEvolve with ten times the programs. The runs are simulated.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { randomStream } from "../../src/stats/random.js";
import type { Tree } from "../support/files.js";
import { checkpoint, child, logOf, seed, type Evolved } from "../support/openevolve.js";
import { shinkaFiles } from "../support/shinka.js";
import { timeGrowth } from "./growth-ratios.js";
import type { Bench } from "./measure.js";
import { MOST_GROWTH } from "./print.js";

const USUAL = 1000;
const CODE = "x = 1\n".repeat(1000);
const CHECKPOINT_INTERVAL = 100;
const POPULATION = 60;

/** One child in ten has its parent's code, so that the gain has repeats to take its noise from. */
function evolve(size: number): Evolved[] {
  const random = randomStream(1, "programs");
  const programs = [seed("seed", 0)];
  for (let step = 1; step <= size; step++) {
    const parent = programs[Math.max(0, step - 1 - Math.floor(random.uniform() * POPULATION))]!;
    const isRepeat = step % 10 === 0;
    const score =
      (parent.metrics.combined_score as number) + (random.uniform() - 0.5) / (isRepeat ? 5 : 1);
    const code = isRepeat ? parent.code : `# ${step}\n${CODE}`;
    programs.push({ ...child(`p${step}`, parent, step, score), code });
  }
  return programs;
}

/** Some programs are evicted between checkpoints, and are found only in the log. */
function openEvolveFiles(programs: Evolved[]): Tree {
  const files = logOf(programs.slice(1));
  for (let step = CHECKPOINT_INTERVAL; step < programs.length; step += CHECKPOINT_INTERVAL) {
    const alive = [programs[0]!, ...programs.slice(step - POPULATION, step + 1)];
    Object.assign(files, checkpoint(step, alive));
  }
  return files;
}

function shinkaDatabase(programs: Evolved[]): Tree {
  return shinkaFiles(
    programs.map(({ id, parent_id, iteration_found, metrics, code }) => ({
      id,
      parent_id,
      generation: iteration_found,
      combined_score: metrics.combined_score as number,
      code,
      metadata: { api_costs: 0.01, llm_result: { content: CODE } },
    })),
  );
}

export function benchPrograms(bench: Bench): void {
  console.log(`CPU time with ten times the programs, which may be ${MOST_GROWTH} times as long`);
  const systems = { OpenEvolve: openEvolveFiles, ShinkaEvolve: shinkaDatabase };
  const commands = Object.entries(systems).map(([system, filesOf]) => {
    const sized = (size: number) => {
      const root = join(bench.scratch, `${system}-${size}`);
      for (const [path, content] of Object.entries(filesOf(evolve(size)))) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), content);
      }
      return { name: `${size} programs`, args: ["analyze", root] };
    };
    return { name: `analyze, ${system}`, usual: sized(USUAL), tenfold: sized(10 * USUAL) };
  });
  timeGrowth(bench, commands);
}
