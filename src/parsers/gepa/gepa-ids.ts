// What a GEPA run's agents are called.

export function candidateId(index: number): string {
  return `candidate-${index}`;
}

/** A rejected child. `position` is its place in a step with several proposals. */
export function proposalId(step: number, position?: number): string {
  return position === undefined ? `proposal-${step}` : `proposal-${step}-${position}`;
}
