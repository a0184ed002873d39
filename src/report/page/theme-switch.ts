import { button } from "./dom.js";

/** The page follows the system until the reader presses the switch. Nothing is stored. */
export function addThemeSwitch(main: Element): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showState = (): void => themeSwitch.setAttribute("aria-pressed", String(isDark()));
  const themeSwitch = button("Dark mode", () => {
    dataset.theme = isDark() ? "light" : "dark";
    showState();
  });
  themeSwitch.id = "theme-switch";
  system.addEventListener("change", showState);
  showState();
  main.prepend(themeSwitch);
}
