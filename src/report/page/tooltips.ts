import { element } from "./dom.js";

const MARKS = "svg path[aria-label]";
const ARROW_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** Marks say what they are when pointed at. In a focused figure, arrows move between them and Enter clicks. */
export function addTooltips(): void {
  const tooltip = new Tooltip(document.querySelector("main")!);
  document.addEventListener("pointerover", ({ target }) => {
    const mark = (target as Element).closest(MARKS);
    if (mark) {
      tooltip.pointAt(mark);
    } else {
      tooltip.hide();
    }
  });
  document.addEventListener("focusout", () => tooltip.hide());
  document.addEventListener("keydown", (event) => handleKey(event, tooltip));
}

function handleKey(event: KeyboardEvent, tooltip: Tooltip): void {
  if (event.key === "Escape") tooltip.hide();
  const frame = event.target as Element;
  if (!frame.matches(".scroll")) return;
  if (event.key === "Enter" && tooltip.mark && frame.contains(tooltip.mark)) {
    tooltip.mark.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }

  const step = ARROW_STEPS[event.key];
  if (!step) return;
  const marks = [...frame.querySelectorAll(MARKS)];
  // With none of its marks pointed at, the index is -1, so a step forward finds the first.
  const nextMark = marks[marks.indexOf(tooltip.mark!) + step];
  if (!nextMark) return;
  event.preventDefault();
  nextMark.scrollIntoView({ block: "nearest", inline: "nearest" });
  tooltip.pointAt(nextMark);
}

class Tooltip {
  /** The mark that is pointed at. */
  mark: Element | undefined;
  private readonly box = element("div", { id: "tooltip", role: "status", hidden: "" });

  constructor(container: Element) {
    container.append(this.box);
  }

  pointAt(mark: Element): void {
    this.mark?.classList.remove("pointed");
    this.mark = mark;
    mark.classList.add("pointed");
    this.box.hidden = false;
    this.box.textContent = mark.getAttribute("aria-label");
    this.moveBeneath(mark.getBoundingClientRect());
  }

  hide(): void {
    this.mark?.classList.remove("pointed");
    this.mark = undefined;
    this.box.hidden = true;
  }

  /** It stays inside the window. */
  private moveBeneath({ left, bottom }: DOMRect): void {
    const { box } = this;
    // Near the right edge its text would wrap, so it is measured at the left.
    box.style.left = "0";
    box.style.left = `${Math.max(0, Math.min(left, innerWidth - box.offsetWidth - 8))}px`;
    box.style.top = `${Math.min(bottom + 6, innerHeight - box.offsetHeight)}px`;
  }
}
