// A figure once it is drawn. Nothing here needs Vega.

export interface Drawing {
  svg: string;
  /** Vega-Lite, as JSON. */
  spec: string;
}

/** In printer's points. */
export function sizeOf(svg: string): [width: number, height: number] {
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg)!;
  return [Number(width), Number(height)];
}

/** Gives the size its unit. In a file of its own, other programs would take it for pixels. */
export function inPoints(svg: string): string {
  return svg.replace(/ width="([\d.]+)" height="([\d.]+)"/, ' width="$1pt" height="$2pt"');
}

/** All that a drawing's `text` and `tspan` elements say, run together. */
export function textIn(svg: string): string {
  return [...svg.matchAll(/>([^<]+)<\/t/g)].map(([, text]) => text).join("");
}
