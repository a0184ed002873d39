import { button, element } from "./dom.js";

/** From printer's points to pixels at 300 dots an inch. */
const PRINT_SCALE = 300 / 72;

/** Where the folder has no PNG of a figure, offers one that the browser draws. */
export function offerPng(figure: Element): void {
  const links = figure.querySelector(".save")!;
  if (links.querySelector('[download$=".png"], [href$=".png"]')) return;
  const svgLink = links.querySelector<HTMLAnchorElement>('[download$=".svg"]')!;
  const svg = figure.querySelector("svg")!;
  const name = svgLink.download.replace(/svg$/, "png");
  const savePng = (): void =>
    rasterize(standaloneCopy(svg), svg.viewBox.baseVal, (png) => save(png, name));
  svgLink.after(" ", button("PNG", savePng));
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
