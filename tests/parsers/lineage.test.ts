import { describe, expect, test } from "vitest";
import { checkLineage, explainFault, type Link } from "../../src/model/lineage.js";
import { buildCountsRun, RunBuilder } from "../../src/model/run-builder.js";

const link = (child: string | undefined, ...parents: string[]): Link => ({ child, parents });
const inTurn = (...links: Link[]): Link[] => links.map((next, turn) => ({ ...next, turn }));

function check(links: Link[]): void {
  checkLineage(links, {
    isRoot: (agent) => agent === "seed",
    explain: (fault) => explainFault(fault, `${fault.kind} at ${links.indexOf(fault.link)}`),
  });
}

describe("checkLineage", () => {
  test.each([
    ["merges", [link("a", "seed"), link("b", "seed"), link("c", "a", "b"), link("d", "c", "a")]],
    ["attempts without a child", [link(undefined, "seed"), link(undefined, "seed")]],
    [
      "a child listed before its parent, if no order is stated",
      [link("b", "a"), link("a", "seed")],
    ],
  ])("accepts %s", (_, links) => {
    expect(() => check(links)).not.toThrow();
  });

  test.each([
    [[link("a", "seed"), link("a", "seed")], /^duplicate-child at 1: the child "a"/],
    [[link("a", "seed", "ghost")], /^unknown-parent at 0: the parent "ghost"/],
    [inTurn(link("b", "a"), link("a", "seed")), /^late-parent at 0: the parent "a"/],
    [inTurn(link("a", "a")), /^late-parent at 0: the parent "a"/],
    [[link("a", "a")], /^cycle at 0: "a" is its own ancestor/],
    [[link("c", "a"), link("a", "seed", "b"), link("b", "a")], /^cycle at 1: "a"/],
  ])("names the link and the agent at fault: %#", (links, message) => {
    expect(() => check(links)).toThrow(message);
  });

  test("follows a chain that is deeper than the call stack", () => {
    const length = 50_000;
    const ring = Array.from({ length }, (_, i) => link(`${i}`, `${(i + 1) % length}`));
    expect(() => check(ring)).toThrow(/^cycle at 0/);
  });
});

describe("building a run checks its lineage", () => {
  test("with outcomes, through either parent of a merge", () => {
    const builder = new RunBuilder();
    builder.revisions.push(
      { parent: "seed", otherParent: "b", child: "a", targets: [], viable: true },
      { parent: "a", child: "b", targets: [], viable: true },
    );
    const header = { name: "merged", format: "any", simulated: false, repeatsOrdered: true };
    expect(() => builder.build(header)).toThrow(/^merged: "a" is its own ancestor/);
  });

  test("with counts", () => {
    const counts = {
      targets: 1,
      targetsRepaired: 0,
      others: 3,
      othersRepaired: 1,
      targetWeight: 1,
    };
    const revisions = [
      { child: "a", counts },
      { child: "a", counts },
    ];
    expect(() =>
      buildCountsRun(
        { kind: "counts", name: "twice", format: "any", simulated: false, revisions },
        "twice.txt",
      ),
    ).toThrow(/^twice.txt: the child "a" is made by two attempts/);
  });
});
