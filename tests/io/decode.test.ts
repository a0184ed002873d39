import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode, readText } from "../../src/io/decode.js";
import { refusal } from "../support/checks.js";

const CHUNK_SIZES = [1, 2, 3, 5, 1 << 16];

const raw = (bytes: string) => Buffer.from(bytes, "latin1");

function inChunks(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

async function decoded(bytes: Buffer, chunkSize: number) {
  const warnings: string[] = [];
  const text = await readText(inChunks(bytes, chunkSize), "a.csv", (code) => warnings.push(code));
  return { text, warnings };
}

test("text decodes the same wherever the chunks split it", async () => {
  const encodings = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\uFEFF${text}`),
    (text: string) => Buffer.from(text, "utf16le"),
    (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    (text: string) => Buffer.from(text, "utf16le").swap16(),
    (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  ];
  // A replacement character that the file really holds is text like any other.
  const texts = fc
    .string({ unit: fc.constantFrom(..."a,\né€😀\uFFFD") })
    .map((rest) => `id${rest}`);
  await fc.assert(
    fc.asyncProperty(
      texts,
      fc.constantFrom(...encodings),
      fc.integer({ min: 1, max: 5 }),
      async (text, encode, size) => {
        expect(await decoded(encode(text), size)).toEqual({ text, warnings: [] });
      },
    ),
    { numRuns: 450 },
  );
});

describe.each(CHUNK_SIZES)("in chunks of %i bytes", (size) => {
  test.each([
    ["caf\xe9,1\n", "café,1\n"],
    ["1,caf\xe9", "1,café"],
    ["\xe9", "é"],
    ["\x93\x805\x94 \x96 \x9cuf", "“€5” – œuf"],
    ["id,\x80", "id,€"],
  ])("Windows-1252 is read, with one warning: %#", async (bytes, text) => {
    expect(await decoded(raw(bytes), size)).toEqual({ text, warnings: ["encoding-assumed"] });
  });

  test.each([
    ["UTF-8 that is cut off", "caf\xc3\xa9,caf\xc3", /starts as UTF-8, but is cut off/],
    ["UTF-8 that goes on in Windows-1252", "caf\xc3\xa9,caf\xe9,1\n", /starts as UTF-8/],
    ["Windows-1252 after UTF-8's mark", "\xef\xbb\xbfcaf\xe9,1\n", /starts as UTF-8/],
    ["UTF-16 that is cut off", "\xff\xfea\0b", /starts as UTF-16LE/],
    ["half a surrogate pair", "\xfe\xff\0a\xd8\x3d\0b", /starts as UTF-16BE/],
    ["a byte that Windows-1252 lacks", "M\x81ller,1\n", /not in UTF-8, UTF-16 or Windows-1252/],
  ])("%s is refused by name", async (_, bytes, problem) => {
    const message = await refusal(decoded(raw(bytes), size));
    expect(message).toMatch(problem);
    expect(message).toMatch(/^a\.csv: .*Save it again as UTF-8\.$/);
  });
});

test.each([
  ["utf8", []],
  ["latin1", ["encoding-assumed"]],
] as const)("a first accent that comes late is read, in %s", async (encoding, warnings) => {
  // The accent moves across the end of the third chunk.
  for (let shift = -4; shift <= 1; shift++) {
    const text = `${"x".repeat(3 * 2 ** 16 + shift)}é,1\nZoë,0\n`;
    expect(await decoded(Buffer.from(text, encoding), 2 ** 16)).toEqual({ text, warnings });
  }
});

test("Windows-1252 whose first accents happen to be valid UTF-8 is read", async () => {
  expect((await decoded(raw("Fu\xdf\x96Weg,M\xfcller\n"), 2 ** 16)).text).toBe("Fuß–Weg,Müller\n");
  expect((await decoded(raw("CAF\xc9\x92S,na\xefve\n"), 2 ** 16)).text).toBe("CAFÉ’S,naïve\n");
  expect(await decoded(Buffer.from("Łódź,Жук\n"), 2 ** 16)).toEqual({
    text: "Łódź,Жук\n",
    warnings: [],
  });
});

test("a reader that stops early closes the file, having read no further", async () => {
  const events: string[] = [];
  function* file() {
    try {
      yield raw("first line\n");
      events.push("read on");
    } finally {
      events.push("closed");
    }
  }
  for await (const text of decode(file(), "a.log", () => expect.unreachable())) {
    events.push(text);
    break;
  }
  expect(events).toEqual(["first line\n", "closed"]);
});
