// What one of our PNGs holds, apart from its compression.
import { inflateWhole } from "./inflate.js";

const SIGNATURE_BYTES = 8;
const WIDTH_OFFSET = 16;
/** A chunk's length and type come before its data, and its checksum after. */
const CHUNK_HEAD_BYTES = 8;
const CHECKSUM_BYTES = 4;
/** Our pictures have red, green, blue and alpha. Any other kind differs in its header. */
const PIXEL_BYTES = 4;

/** Every chunk but the picture's, and then its pixels. Undefined if they can't be read. */
export function pngContent(png: Buffer): Buffer | undefined {
  const kept = [png.subarray(0, SIGNATURE_BYTES)];
  const compressed: Buffer[] = [];
  let position = SIGNATURE_BYTES;
  while (position + CHUNK_HEAD_BYTES <= png.length) {
    const start = position + CHUNK_HEAD_BYTES;
    const end = start + png.readUInt32BE(position);
    if (png.toString("latin1", start - 4, start) === "IDAT") {
      compressed.push(png.subarray(start, end));
    } else {
      kept.push(png.subarray(position, end));
    }
    position = end + CHECKSUM_BYTES;
  }
  const rows = inflateWhole(Buffer.concat(compressed));
  if (!rows || position !== png.length) return undefined;
  const pixels = unfiltered(rows, png.readUInt32BE(WIDTH_OFFSET) * PIXEL_BYTES);
  return pixels && Buffer.concat([...kept, pixels]);
}

/** Each row starts with the number of its filter. See section 9 of the PNG specification. */
function unfiltered(rows: Buffer, rowBytes: number): Buffer | undefined {
  const height = rows.length / (rowBytes + 1);
  if (!Number.isInteger(height)) return undefined;
  const pixels = Buffer.alloc(height * rowBytes);
  for (let row = 0; row < height; row++) {
    const rowStart = row * (rowBytes + 1);
    const predict = PREDICTORS[rows[rowStart]!];
    if (!predict) return undefined;
    for (let column = 0; column < rowBytes; column++) {
      const index = row * rowBytes + column;
      const hasLeft = column >= PIXEL_BYTES;
      const left = hasLeft ? pixels[index - PIXEL_BYTES]! : 0;
      const above = row > 0 ? pixels[index - rowBytes]! : 0;
      const corner = hasLeft && row > 0 ? pixels[index - rowBytes - PIXEL_BYTES]! : 0;
      pixels[index] = rows[rowStart + 1 + column]! + predict(left, above, corner);
    }
  }
  return pixels;
}

type Predictor = (left: number, above: number, corner: number) => number;

const PREDICTORS: Predictor[] = [
  () => 0,
  (left) => left,
  (_, above) => above,
  (left, above) => (left + above) >> 1,
  paeth,
];

function paeth(left: number, above: number, corner: number): number {
  const estimate = left + above - corner;
  const toLeft = Math.abs(estimate - left);
  const toAbove = Math.abs(estimate - above);
  const toCorner = Math.abs(estimate - corner);
  if (toLeft <= toAbove && toLeft <= toCorner) return left;
  return toAbove <= toCorner ? above : corner;
}
