import { expect, test } from "vitest";
import { outcomes, planOn, tasks } from "../support/tables.js";

test("held-out scores, which only some agents have, change nothing in growth", async () => {
  const growthOf = async (agents: Record<string, string>, splits: string) => {
    const tree = {
      "revisions.csv": "step,parent,child\n1,p,a\n2,a,b\n",
      "outcomes.csv": outcomes(agents),
      "tasks.csv": tasks("split", splits).replaceAll(",h", ",test"),
    };
    const { analyses } = await planOn(tree, { analyses: [{ id: "g", kind: "growth" }] });
    return analyses[0].runs[0].result;
  };
  const growth = await growthOf({ p: "11000000", a: "1010", b: "11100001" }, "vvvvhhhh");
  expect(growth.standings.map(({ best }) => best)).toEqual([0.5, 0.5, 0.75]);
  expect(growth).toEqual(await growthOf({ p: "1100", a: "1010", b: "1110" }, "vvvv"));
});
