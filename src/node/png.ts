import type * as ResvgModule from "@resvg/resvg-wasm";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import { readFontFile } from "./fonts.js";
import { packageFilePath } from "./package-files.js";

const DOTS_PER_INCH = 300;
const POINTS_PER_INCH = 72;
const METRES_PER_INCH = 0.0254;
/** The length of a PNG's signature and its header chunk, which must come first. */
const HEADER_BYTES = 33;

// A module is evaluated once, so all callers wait for the same start.
const { Resvg } = await startResvg();

/**
 * resvg refuses to be started twice, and a program that uses this library may use resvg too. A query
 * in the module's address gives this file a copy to itself.
 */
async function startResvg(): Promise<typeof ResvgModule> {
  const wasmPath = packageFilePath("@resvg/resvg-wasm/index_bg.wasm");
  const address = new URL("index.mjs", pathToFileURL(wasmPath));
  address.searchParams.set("for", import.meta.url);
  const resvg = (await import(address.href)) as typeof ResvgModule;
  await resvg.initWasm(readFileSync(wasmPath));
  return resvg;
}

export function toPng(svg: string): Uint8Array {
  const fontBuffers = [readFontFile("regular"), readFontFile("bold")];
  const drawing = new Resvg(svg, {
    font: { fontBuffers, defaultFontFamily: "Arimo" },
    fitTo: { mode: "zoom", value: DOTS_PER_INCH / POINTS_PER_INCH },
  });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  const header = png.subarray(0, HEADER_BYTES);
  return Buffer.concat([header, resolutionChunk(), png.subarray(HEADER_BYTES)]);
}

/** Without this chunk, LaTeX and word processors would place the picture at four times its size. */
function resolutionChunk(): Buffer {
  const dotsPerMetre = uint32(Math.round(DOTS_PER_INCH / METRES_PER_INCH));
  const unitIsMetre = Buffer.of(1);
  const data = Buffer.concat([dotsPerMetre, dotsPerMetre, unitIsMetre]);
  const typeAndData = Buffer.concat([Buffer.from("pHYs"), data]);
  return Buffer.concat([uint32(data.length), typeAndData, uint32(crc32(typeAndData))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
