/** Opens the folded notes for printing, in browsers that can't do so from print.css. */
export function openNotesInPrint(): void {
  let openedNotes: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    openedNotes = [...document.querySelectorAll<HTMLDetailsElement>("details.note:not([open])")];
    for (const note of openedNotes) note.open = true;
  });
  addEventListener("afterprint", () => {
    for (const note of openedNotes) note.open = false;
  });
}
