// A figure once it is drawn. Nothing here needs Vega.

export interface Drawing {
  svg: string;
  /** Vega-Lite, as JSON. */
  spec: string;
}

const SIZE = / width="([\d.]+)(?:pt)?" height="([\d.]+)(?:pt)?"/;

/** In printer's points. */
export function sizeOf(svg: string): [width: number, height: number] {
  const [, width, height] = SIZE.exec(svg)!;
  return [Number(width), Number(height)];
}

/** Gives the size its unit. In a file of its own, other programs would take it for pixels. */
export function inPoints(svg: string): string {
  return svg.replace(SIZE, ' width="$1pt" height="$2pt"');
}

/** Magnifying a drawing leaves rounding error in its size. */
export function withRoundedSize(svg: string): string {
  const [width, height] = sizeOf(svg).map((length) => Number(length.toFixed(3)));
  return svg.replace(SIZE, ` width="${width}" height="${height}"`);
}

/** All that a drawing's `text` and `tspan` elements say, run together. */
export function textIn(svg: string): string {
  return [...svg.matchAll(/>([^<]+)<\/t/g)].map(([, text]) => text).join("");
}
