import { expect, test } from "vitest";
import { readPickle } from "../../src/io/pickle.js";

const read = (program: string) => readPickle(Buffer.from(`\x80\x04${program}.`, "latin1"), "x.bin");
const recall = (index: number) => `j${String.fromCharCode(index % 256, index >> 8)}\0\0`;
const each = (levels: number, program: (level: number) => string) =>
  Array.from({ length: levels }, (_, level) => program(level)).join("");

const NESTINGS: Record<string, (levels: number) => string> = {
  "lists of one item": (n) => "]".repeat(n + 1) + "a".repeat(n),
  "marked lists": (n) => `${"](".repeat(n)}N${"e".repeat(n)}`,
  "tuples of one": (n) => `N${"\x85".repeat(n)}`,
  "tuples of two": (n) => `N${"N\x86".repeat(n)}`,
  "frozen sets": (n) => `N\x94${each(n, (i) => `0(${recall(i)}\x91\x94`)}`,
  "values of dicts": (n) => `${"}K\0".repeat(n)}N${"s".repeat(n)}`,
  "keys of dicts": (n) => `${"}".repeat(n)}N${"Ns".repeat(n)}`,
  "states of objects": (n) => `${"}".repeat(n)}N${"b".repeat(n)}`,
  "items of foreign lists": (n) => `${"}".repeat(n)}N${"a".repeat(n)}`,
  "arguments of calls": (n) => `${"N".repeat(n / 2 + 1)}${"\x85R".repeat(n / 2)}`,
  "references to earlier lists": (n) => `]\x94${each(n, (i) => `0]\x94${recall(i)}a`)}`,
  "lists that grow once they are inside": (n) => `]\x94${each(n, (i) => `${recall(i)}]\x94a0`)}`,
};

test.each(Object.entries(NESTINGS))(
  "nesting by %s is read 400 deep, and refused 600 deep",
  (_, nested) => {
    expect(() => read(nested(400))).not.toThrow();
    expect(() => read(nested(600))).toThrow(
      /x.bin: this is past the limit of 500 levels of nesting/,
    );
  },
);

test("it is refused before the rest is read", () => {
  expect(() => read(`N${"\x85".repeat(600)}Q`)).toThrow(/levels of nesting/);
});

test("references back, and many to one value, are not deep", () => {
  const children = `]\x94(${`]${recall(0)}a`.repeat(1000)}e`;
  expect(read(children)).toHaveLength(1000);
  expect(read(`N${"2\x86".repeat(400)}`)).toHaveLength(2);
});
