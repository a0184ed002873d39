// Compiles the library, then bundles the command with the packages that every analysis needs:
// loading a hundred small modules one by one takes longer than reading a run. The bundle is
// CommonJS so that the other packages stay unloaded until they are used.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const BUNDLED = {
  commander: "LICENSE",
  jstat: "LICENSE",
  seedrandom: "README.md",
  "simple-statistics": "LICENSE",
};

/** These stay outside: Vega can only be imported, and both find files by their own place. */
const unbundled = {
  name: "unbundled",
  setup: ({ onResolve }) =>
    onResolve(
      { filter: /^\.\.\/(report\/report-files|node\/stored-results)\.js$/ },
      ({ path }) => ({
        path: path.slice(1),
        external: true,
      }),
    ),
};

rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc], { stdio: "inherit" });

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
rmSync("dist/cli", { recursive: true });
const { outputFiles } = await build({
  entryPoints: ["src/cli/main.ts"],
  write: false,
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  minifyWhitespace: true,
  legalComments: "none",
  external: Object.keys(dependencies).filter((name) => !(name in BUNDLED)),
  plugins: [unbundled],
});
// Code that runs from saved bytecode can't import, so the launcher does that for it.
const bundle = outputFiles[0].text.replace(/\bimport\("/g, 'importModule("');
writeFileSync("dist/main.cjs", `(function (require, importModule) {${bundle}})`);
copyFileSync("scripts/launcher.cjs", "dist/cli.cjs");
chmodSync("dist/cli.cjs", 0o755);
execFileSync(process.execPath, ["dist/cli.cjs", "analyze", "data/example", "--resamples", "100"], {
  env: { ...process.env, DIRECTEDNESS_BUILD: "" },
  stdio: "ignore",
});

await build({
  entryPoints: ["src/report/page/page.ts", "src/report/page/page.css"],
  outdir: "dist",
  entryNames: "page",
  bundle: true,
  minify: true,
  target: "es2022",
});

const notices = Object.entries(BUNDLED).map(([name, file]) => {
  const text = readFileSync(`node_modules/${name}/${file}`, "utf8");
  return `${name}\n\n${text.slice(text.search(/^Copyright/m))}`;
});
writeFileSync("dist/cli.licenses.txt", notices.join("\n\n"));
