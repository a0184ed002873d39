/** A way of failing, which an attempt may have the named goal of reducing. */
export interface Mode {
  /** Its name in the outcomes' `mode` column. */
  mode: string;
  /** The goal of an attempt to reduce it. */
  goal?: string;
  /** Text in a line of a failed task's transcript that shows the mode. `*` stands for any text. */
  pattern?: string;
  /** How many lines in a row must hold the pattern; 1 if absent. */
  inARow?: number;
  /** The share of a parent's scored tasks that makes it eligible for the goal; any, if absent. */
  eligibleAt?: number;
}

export const ERROR_MODE = "error";
export const EMPTY_PATCH_MODE = "empty-patch";

export const DGM_MODES: readonly Mode[] = [
  { mode: EMPTY_PATCH_MODE, goal: "solve_empty_patches", eligibleAt: 0.1 },
  {
    mode: "context-length",
    goal: "solve_contextlength",
    pattern: "Input is too long for requested model",
    inARow: 2,
  },
];

/** Naming one of DGM's modes is enough: the rest of its definition is filled in. */
export function resolveModes(modes: readonly Mode[] = DGM_MODES): Mode[] {
  return modes.map((given) => {
    const known = DGM_MODES.find(({ mode }) => mode === given.mode);
    return { ...known, ...given };
  });
}

/** One evaluation can have several modes, joined by `|`. */
export function modesIn(label: string | undefined): string[] {
  return label ? label.split("|").map((mode) => mode.trim()) : [];
}
