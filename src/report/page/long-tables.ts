import { button } from "./dom.js";

/** A table with more rows than this, not counting pooled ones, starts folded. */
const MOST_ROWS_UNFOLDED = 40;
const ROWS_WHEN_FOLDED = 10;

/** Folds a long table to its first rows and its pooled ones. On paper it is whole again. */
export function foldIfLong(frame: Element): void {
  const rows = [...frame.querySelectorAll("tbody tr")];
  const plainRows = rows.filter((row) => !row.classList.contains("pooled"));
  if (plainRows.length <= MOST_ROWS_UNFOLDED) return;
  const surplusRows = plainRows.slice(ROWS_WHEN_FOLDED);
  for (const row of surplusRows) row.classList.add("surplus");

  const setFolded = (folded: boolean): void => {
    frame.classList.toggle("folded", folded);
    toggle.setAttribute("aria-expanded", String(!folded));
    toggle.textContent = folded ? `Show ${surplusRows.length} more rows` : "Show fewer rows";
  };
  const toggle = button("", () => {
    const folds = !frame.classList.contains("folded");
    setFolded(folds);
    // Folding pulls the button far up the page, and the reader should go with it.
    if (folds) toggle.scrollIntoView({ block: "nearest" });
  });
  toggle.className = "unfold";
  setFolded(true);
  frame.after(toggle);
}
