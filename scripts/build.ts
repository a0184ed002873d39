// Writes dist/: the library as plain modules, the command, and the script and style of the page.
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";
import { COMMAND, readPackage } from "./package-json.js";

/**
 * The packages that a plain analysis loads. The others stay in node_modules, since they are seldom
 * loaded, and several look for files beside their own.
 */
const BUNDLED = ["@noble/hashes", "commander", "jstat", "seedrandom", "simple-statistics", "zod"];

/** Bundled CommonJS packages call `require` for Node's own modules, and an ES module has none. */
const DEFINE_REQUIRE =
  'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);';

/** Types are not checked here, which saves a third of the time. `npm run typecheck` checks them. */
function compileLibrary(): void {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
}

/**
 * The command is a bundle, because loading hundreds of modules one by one takes longer than
 * analysing a run. It is split at each `import()`, so a command loads only the parts that it uses.
 * The parts lie as deep as src/node/, so that folder's paths to the package's files still hold.
 */
async function bundleCommand(): Promise<void> {
  rmSync("dist/cli", { recursive: true });
  const { metafile } = await build({
    entryPoints: ["src/cli/main.ts"],
    outdir: "dist/cli",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(readPackage().dependencies).filter((name) => !BUNDLED.includes(name)),
    banner: { js: DEFINE_REQUIRE },
    metafile: true,
  });
  writeFileSync(COMMAND, `#!/usr/bin/env node\n${readFileSync(COMMAND, "utf8")}`);
  chmodSync(COMMAND, 0o755);
  writeFileSync("dist/cli/licences.txt", licencesOf(Object.keys(metafile.inputs)));
}

async function bundlePage(): Promise<void> {
  await build({
    entryPoints: ["src/report/page/page.ts", "src/report/page/page.css"],
    outdir: "dist",
    entryNames: "page",
    bundle: true,
    minify: true,
    target: "es2022",
  });
}

rmSync("dist", { recursive: true, force: true });
compileLibrary();
await bundleCommand();
await bundlePage();
