import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze, InputError } from "../../src/index.js";
import { readPickle } from "../../src/io/pickle.js";
import PICKLES from "../fixtures/pickles.json" with { type: "json" };
import { refusal } from "../support/checks.js";
import { folder, freshPath } from "../support/files.js";

const bytesOf = (name: string) => Buffer.from(PICKLES[name as keyof typeof PICKLES], "base64");
const read = (bytes: string | Buffer) =>
  readPickle(typeof bytes === "string" ? Buffer.from(bytes, "latin1") : bytes, "x.bin");
const text = (value: string) => `\x8c${String.fromCharCode(value.length)}${value}`;

test.each([2, 3, 4, 5])("protocol %i reads as Python wrote it", (protocol) => {
  const value = read(bytesOf(`protocol${protocol}`)) as { keys: object };
  expect(value).toMatchObject({
    numbers: [
      0,
      255,
      256,
      65536,
      -1,
      -(2 ** 31) - 1,
      2 ** 53 - 1,
      String(-(2n ** 70n)),
      0.1,
      true,
      null,
    ],
    text: ["", "é€😀", "x".repeat(300)],
    containers: [[], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4], [1.5], [1.5], [...Array(1200).keys()]],
    ordered: { a: 1 },
    ...(protocol > 3 && {
      sets: [[7], [8]],
      numpy: [0.1, 0.7, -3, 4, 1],
      foreign: { state: { entries: { "(hash, 1)": [1, 2] } } },
    }),
  });
  expect(Object.entries(value.keys)).toEqual([
    ["1", "a"],
    ["(2, b)", "c"],
    ["__proto__", "d"],
  ]);
});

test("a pickle that names a callable is data, and nothing is called", async () => {
  const witness = freshPath("witness");
  const bytes = `\x80\x04${text("pathlib")}${text("Path.touch")}\x93${text(witness)}\x85R.`;
  expect(read(bytes)).toEqual({});
  const run = folder({ "gepa_state.bin": Buffer.from(bytes, "latin1") });
  expect(await refusal(analyze(run))).toMatch(/parent_program_for_candidate is missing/);
  expect(existsSync(witness)).toBe(false);
});

test("cut off anywhere, it says so", () => {
  const whole = bytesOf("state");
  for (let length = 0; length < whole.length; length++) {
    expect(() => read(whole.subarray(0, length))).toThrow(/x.bin: the pickle is cut off/);
  }
});

test.each([
  ["text", "hello", /no binary pickle/],
  ["deep nesting", `\x80\x04${"(".repeat(501)}`, /limit of 500 levels/],
  ["a huge length", "\x80\x04\x8d\xff\xff\xff\xff\xff\xff\xff\x7f", /cut off/],
  ["a huge reference", "\x80\x04Nr\xff\xff\xff\x7f.", /references are out of order/],
  ["a persistent id", "\x80\x04NQ.", /byte 4: .*not one for data/],
])("%s is refused", (_, bytes, message) => {
  expect(() => read(bytes)).toThrow(message);
});

const damaged = (whole: Buffer) =>
  fc
    .array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 })
    .map((edits) => {
      const bytes = Buffer.from(whole);
      for (const [at, byte] of edits) bytes[at] = byte;
      return bytes;
    });

test("fuzzed, the reader gives a value or a refusal", () => {
  const programs = fc.array(
    fc.constantFrom(..."(]})Nabestu012R\x81\x85\x86\x8f\x90\x91\x92\x93\x94h\0K"),
    { maxLength: 30 },
  );
  fc.assert(
    fc.property(
      fc.oneof(
        damaged(bytesOf("protocol5")),
        programs.map((codes) => `\x80\x04${codes.join("")}.`),
      ),
      (bytes) => {
        try {
          read(bytes);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
    { numRuns: 20_000 },
  );
});

test("fuzzed, a state gives results or a refusal", async () => {
  await fc.assert(
    fc.asyncProperty(damaged(bytesOf("state")), async (bytes) => {
      await analyze(folder({ "gepa_state.bin": bytes }), { resamples: 100, dynamics: true }).catch(
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    }),
    { numRuns: 1000 },
  );
});
