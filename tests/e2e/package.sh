#!/usr/bin/env bash
# Installs the project outside the checkout, from a tarball and from a git URL, and uses the command
# and each entry of the library from there. It needs the npm registry, so `npm test` omits it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
logs=$root/../shared/data/dgm-swe
published_row='^swe_dgm +23 +0 +2\.8 +0\.000 +0\.125 +0\.00 +1\.00$'

directedness() {
  npx --no-install directedness "$@"
}

use_the_command() {
  directedness run node_modules/directedness/analyses/dgm-counts.yaml --details > table.txt
  grep -E "$published_row" table.txt
  directedness probe
  cmp directedness_probe.py "$root/probe/directedness_probe.py"
  directedness simulate --out archive
  directedness analyze archive --out report > /dev/null
  test -s report/figures/figure-2.svg

  # Redrawing needs the files that ship beside the code: a schema, fonts and WebAssembly.
  directedness report report --out redrawn --figure-formats svg,pdf,png
  test -s redrawn/figures/figure-2.pdf
  test -s redrawn/figures/figure-2.png
}

analyze_the_real_logs() {
  if [ ! -d "$logs" ]; then
    echo "Skipped the real logs: $logs is not there."
    if [ -n "${FAIL_ON_SKIP:-}" ]; then exit 1; fi
    return
  fi
  directedness analyze "$logs" --details --out dgm-report > dgm-table.txt
  grep -E "$published_row" dgm-table.txt
  cmp dgm-report/counts.csv "$root/data/counts.csv"
  test -s dgm-report/index.html

  # SQLite is WebAssembly that its package loads from beside its code.
  directedness analyze "$logs/../systems/shinka/largest-number" > shinka.txt
  grep "24 correct programs" shinka.txt
}

use_the_typed_library() {
  cat > use.ts <<'TS'
import { analyze, writeReport, type Plan, type PowerOptions, type Results } from "directedness";
import { mcnemarTest } from "directedness/stats";

const results: Results = await analyze("node_modules/directedness/data/counts.csv", { seed: 2 });
const p: number | undefined = results.pooled.directedness.p;
// @ts-expect-error The types know that a p-value may be absent.
results.pooled.directedness.p satisfies number;
if (p?.toFixed(2) !== "0.92") throw new Error(`p is ${p}`);
await writeReport(results, "from-library");

// Programs written for version 0.1.0 read these keys without narrowing.
export const selectionOf = ({ analyses = [] }: Plan) => analyses.map((r) => [r.where, r.by, r.scorings]);
export const pilotOf = ({ pilot }: PowerOptions): string | undefined => pilot;
export const pathsOf = ({ inputs }: Plan): string[] =>
  inputs.flatMap((input) => (typeof input === "string" || "simulate" in input ? [] : input.path));
export const levelsOf = ({ analyses = [] }: Plan): [unknown, unknown][] =>
  analyses.flatMap((request) => (request.kind === "paired" ? [request.levels] : []));

// Five changes all go the same way with a chance of 2 in 32.
const mcnemarP: number = mcnemarTest(5, 0);
if (mcnemarP.toFixed(4) !== "0.0625") throw new Error(`McNemar's p is ${mcnemarP}`);
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  test -s from-library/index.html
}

# esbuild refuses any import of Node's modules when it bundles for a browser.
bundle_for_a_browser() {
  cat > page.js <<'JS'
import { analyze } from "directedness/browser";
import { tidy } from "directedness/tidy";

const results = await analyze({
  revisions: [{ parent: "p", child: "c", target: "t1" }],
  outcomes: [
    { agent: "p", task: "t1", score: 0 },
    { agent: "p", task: "t2", score: 0 },
    { agent: "c", task: "t1", score: 1 },
    { agent: "c", task: "t2", score: 0 },
  ],
});
const repaired = tidy(results).directedness.get("repaired", 0);
if (repaired !== 1) throw new Error(`${repaired} targets were repaired.`);
JS
  "$root/node_modules/.bin/esbuild" page.js --bundle --platform=browser --format=esm \
    --log-level=warning --outfile=bundle.js
  node bundle.js
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tarball=$scratch/$(cd "$root" && npm pack --silent --pack-destination "$scratch" | tail -n 1)

for source in "$tarball" "git+file://$root"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module" }' > package.json
  npm install --no-audit --no-fund "$source"
  use_the_command
  analyze_the_real_logs
  use_the_typed_library
  bundle_for_a_browser
  echo "ok: $source"
done
