import fc from "fast-check";
import { expect, test } from "vitest";
import { inspect } from "../../src/index.js";
import type { Run } from "../../src/model/run.js";
import { checkDuplicateRuns } from "../../src/parsers/duplicate-runs.js";
import { refusal } from "../support/checks.js";
import { folder, under } from "../support/files.js";
import { codesOf, inspectFiles, proposal, stateFiles } from "../support/gepa.js";

const STATE = stateFiles({ trace: [proposal(0, [1], "1")], parents: [], validation: ["1"] });
const namesOf = ({ runs }: { runs: { run: string }[] }) => runs.map(({ run }) => run);

test("a lone folder called gepa_state is named from above, but never from outside the input", async () => {
  expect(namesOf(await inspectFiles(under("seed1/gepa_state", STATE)))).toEqual([
    "seed1/gepa_state",
  ]);
  expect(namesOf(await inspect(folder(STATE, "gepa_state")))).toEqual(["gepa_state"]);
});

test("equal runs in one tree are refused only if they share a name of their own", async () => {
  const twice = (name: string) =>
    inspectFiles({ ...under(`a/${name}`, STATE), ...under(`b/${name}`, STATE) });
  expect(codesOf(await twice("gepa_state"))).toContain("duplicate-run");
  expect(await refusal(twice("trial"))).toMatch(/would count twice/);
});

function runWith(name: string, children: string[]): Run {
  const revisions = children.map((child) => ({ parent: "seed", child, targets: [], viable: true }));
  return {
    kind: "outcomes",
    name,
    format: "tables",
    simulated: false,
    repeatsOrdered: true,
    tasks: [],
    labels: [""],
    agents: new Map(),
    revisions,
  };
}

test("the warnings are those that a comparison of every pair gives", () => {
  const stamps = [1, 2, 3].map((n) => `20250514_093012_00000${n}`);
  const children = fc.uniqueArray(fc.constantFrom("a", "b", ...stamps), { maxLength: 3 });
  const property = fc.property(
    fc.array(fc.tuple(children, fc.nat(4)), { maxLength: 8 }),
    (runs) => {
      const expected = runs.flatMap(([later, place], turn) => {
        const original = runs.slice(0, turn).find(([earlier, otherPlace]) => {
          const stamp = earlier.find((child) => stamps.includes(child));
          return (
            otherPlace !== place && (String(earlier) === String(later) || later.includes(stamp))
          );
        });
        return original ? [`${place} (like ${original[1]})`] : [];
      });
      const details: string[] = [];
      const found = runs.map(([ids, place], i) => ({
        run: runWith(`run${i}`, ids),
        place: String(place),
      }));
      checkDuplicateRuns(found, (_code, _message, detail) => details.push(detail));
      expect(details.sort()).toEqual(expected.sort());
    },
  );
  fc.assert(property, { numRuns: 300, seed: 1 });
});

test("each run is looked at a fixed number of times", () => {
  const looksAt = (runs: number) => {
    let looks = 0;
    const found = Array.from({ length: runs }, (_, i) => ({
      place: String(i),
      run: new Proxy(runWith("run", [`child${i}`]), {
        get(run, key) {
          looks++;
          return Reflect.get(run, key);
        },
      }),
    }));
    checkDuplicateRuns(found, () => {});
    return looks;
  };
  expect(looksAt(500)).toBe(10 * looksAt(50));
});
