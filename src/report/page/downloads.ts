import { button, controls, dataIn, element } from "./dom.js";

/** From printer's points to pixels at 300 dots an inch. */
const PRINT_SCALE = 300 / 72;

/** Gives a figure its buttons for saving. */
export function addDownloads(figure: Element): void {
  const svg = figure.querySelector("svg")!;
  // The copy is taken at once, before any mark is highlighted.
  const svgFile = standaloneCopy(svg);
  const saveSvg = (): void => save(svgFile, `${figure.id}.svg`);
  const savePng = (): void =>
    rasterize(svgFile, svg.viewBox.baseVal, (png) => save(png, `${figure.id}.png`));
  const saveSpec = (): void =>
    save(new Blob([dataIn(figure)], { type: "application/json" }), `${figure.id}.vl.json`);

  const buttons = controls(
    button("Save SVG", saveSvg),
    button("Save PNG", savePng),
    button("Save Vega-Lite", saveSpec),
  );
  figure.querySelector("figcaption")!.append(buttons);
}

/** A drawing that leaves the page can't see the page's style, so it takes along what sets its text. */
function standaloneCopy(svg: SVGSVGElement): Blob {
  const style = document.createElementNS(svg.namespaceURI, "style");
  style.textContent = [...document.styleSheets[0]!.cssRules]
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .map((rule) => rule.cssText)
    .join("\n");
  const copy = svg.cloneNode(true) as SVGSVGElement;
  copy.prepend(style);
  copy.style.textRendering = getComputedStyle(svg).textRendering;
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

function rasterize(svgFile: Blob, size: DOMRect, done: (png: Blob) => void): void {
  const image = element("img", { src: URL.createObjectURL(svgFile) });
  image.addEventListener("load", () => {
    const canvas = element("canvas");
    canvas.width = Math.round(size.width * PRINT_SCALE);
    canvas.height = Math.round(size.height * PRINT_SCALE);
    canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((png) => {
      if (png) done(png);
    });
  });
}

function save(file: Blob, name: string): void {
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}
