// What the explorer's two charts share: a heading, a drawing that takes keys, a legend and a readout.
import { element } from "../dom.js";

/** The widest character of a label, in pixels. */
export const CHARACTER_WIDTH = 7;

type Attributes = Record<string, string | number>;

export interface Point {
  x: number;
  y: number;
}

export function shape(
  name: string,
  attributes: Attributes,
  ...children: (Node | string)[]
): SVGElement {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** Many marks of one kind as one element, which keeps a run of thousands quick. */
export function marks(kind: string, outlines: readonly string[]): SVGElement {
  return shape("path", { class: kind, d: outlines.join("") });
}

export function circle({ x, y }: Point, radius: number): string {
  const arc = `a${radius},${radius} 0 1,0`;
  return `M${x - radius},${y}${arc} ${2 * radius},0${arc} ${-2 * radius},0`;
}

export function box({ x, y }: Point, width: number, height: number): string {
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

export function label(text: string, at: Point, anchor = "start", kind = ""): SVGElement {
  return shape("text", { ...at, "text-anchor": anchor, class: kind }, text);
}

/** A key of a legend, whose mark is drawn in a square of 14 by 14. */
export function legendKey(name: string, kind: string, outline: string): HTMLElement {
  const mark = shape(
    "svg",
    { viewBox: "0 0 14 14", "aria-hidden": "true" },
    marks(kind, [outline]),
  );
  return element("span", {}, mark, name);
}

interface ChartHandlers {
  /** What lies under the pointer, in words. */
  describeAt(point: Point): string | undefined;
  clickAt(point: Point): void;
  /** Returns whether the key is one of the chart's. */
  press(key: string): boolean;
}

const LEAST_WIDTH = 280;

export class ChartFrame {
  readonly element: HTMLElement;
  private readonly heading = element("h3");
  private readonly surface: HTMLElement;
  private readonly legend = element("div", { class: "legend" });
  private readonly readout = element("p", { class: "readout", "aria-live": "polite" });
  private readonly note = element("p", { class: "hint" });
  private drawnWidth = LEAST_WIDTH;
  private restingText = "";

  /** `keys` says what the keyboard does. */
  constructor(id: string, name: string, keys: string, handlers: ChartHandlers) {
    this.surface = element("div", {
      class: "surface",
      tabindex: "0",
      role: "application",
      "aria-label": name,
      "aria-describedby": `${id}-keys`,
    });
    const keysHint = element("p", { class: "hint keys", id: `${id}-keys` }, keys);
    const parts = [this.heading, this.legend, this.surface, this.readout, this.note, keysHint];
    this.element = element("div", { id, class: "chart" }, ...parts);

    this.surface.addEventListener("pointermove", (event) => {
      this.readout.textContent = handlers.describeAt(this.pointOf(event)) ?? this.restingText;
    });
    this.surface.addEventListener("pointerleave", () => this.rest(this.restingText));
    this.surface.addEventListener("click", (event) => handlers.clickAt(this.pointOf(event)));
    this.surface.addEventListener("keydown", (event) => {
      // With Alt, an arrow is the browser's Back or Forward.
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (handlers.press(event.key)) event.preventDefault();
    });
  }

  get width(): number {
    return Math.max(LEAST_WIDTH, this.element.clientWidth);
  }

  draw(height: number, parts: readonly SVGElement[]): void {
    this.drawnWidth = this.width;
    const viewBox = `0 0 ${this.drawnWidth} ${height}`;
    this.surface.replaceChildren(shape("svg", { viewBox, "aria-hidden": "true" }, ...parts));
  }

  explain(heading: string, keys: readonly HTMLElement[], note: string): void {
    this.heading.textContent = heading;
    this.legend.replaceChildren(...keys);
    this.note.textContent = note;
  }

  addBesideHeading(control: HTMLElement): void {
    this.heading.before(control);
  }

  /** Sets what the readout says while nothing is pointed at. */
  rest(text: string): void {
    this.restingText = text;
    this.readout.textContent = text;
  }

  private pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width } = this.surface.firstElementChild!.getBoundingClientRect();
    const scale = this.drawnWidth / width;
    return { x: scale * (clientX - left), y: scale * (clientY - top) };
  }
}
