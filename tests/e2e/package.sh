#!/usr/bin/env bash
# Installs the committed project outside the checkout, from a tarball and from a git URL, and uses
# the command and the typed library from there. It needs the npm registry, so `npm test` omits it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
logs=$root/../shared/data/dgm-swe
published_row='^swe_dgm +23 +0 +2\.8 +0\.000 +0\.125 +0\.00 +1\.00$'
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tarball=$scratch/$(cd "$root" && npm pack --silent --pack-destination "$scratch" | tail -n 1)

for source in "$tarball" "git+file://$root"; do
  cd "$(mktemp -d "$scratch/user-XXXX")"
  echo '{ "type": "module" }' > package.json
  npm install --no-audit --no-fund "$source"

  npx --no-install directedness run node_modules/directedness/analyses/dgm-counts.yaml > table.txt
  grep -E "$published_row" table.txt
  npx --no-install directedness simulate --out archive
  npx --no-install directedness analyze archive --out report > /dev/null
  test -s report/figures/figure-2.svg
  npx --no-install directedness report report --out rebuilt > /dev/null
  cmp report/index.html rebuilt/index.html

  if [ -d "$logs" ]; then
    npx --no-install directedness analyze "$logs" --out dgm-report > dgm-table.txt
    grep -E "$published_row" dgm-table.txt
    cmp dgm-report/counts.csv "$root/data/counts.csv"
    test -s dgm-report/index.html
  else
    echo "Skipped the real logs: $logs is not there."
    test -z "${FAIL_ON_SKIP:-}"
  fi

  cat > use.ts <<'TS'
import { analyze, writeReport, type Results } from "directedness";
const results: Results = await analyze("node_modules/directedness/data/counts.csv", { seed: 2 });
const p: number | undefined = results.pooled.directedness.p;
// @ts-expect-error The types know that a p-value may be absent.
results.pooled.directedness.p satisfies number;
if (p?.toFixed(2) !== "0.92") throw new Error(`p is ${p}`);
await writeReport(results, "from-library");
TS
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
  node use.js
  test -s from-library/index.html
  echo "ok: $source"
done
