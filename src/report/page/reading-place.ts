/** A section is being read once its heading has risen into this share of the window. */
const READING_LINE = 0.3;

/** Marks the section that is being read in the list of contents, and lists those that the script added. */
export function followReading(contents: Element): void {
  const entries = [...contents.querySelectorAll<HTMLAnchorElement>(".sections a")].flatMap(
    (link) => {
      const section = document.getElementById(link.hash.slice(1));
      return section && !section.hidden ? { link, section } : [];
    },
  );
  for (const { link } of entries) link.parentElement!.hidden = false;

  const markCurrent = (): void => {
    const current = entries.findLast(
      ({ section }) => section.getBoundingClientRect().top < innerHeight * READING_LINE,
    );
    for (const entry of entries) entry.link.ariaCurrent = entry === current ? "location" : null;
  };
  addEventListener("scroll", markCurrent, { passive: true });
}
