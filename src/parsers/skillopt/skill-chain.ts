// Works out the lineage, which SkillOpt doesn't record: each candidate starts from the last accepted.
import { sumBy } from "../../model/collections.js";
import type { Revision } from "../../model/run.js";
import { sameScore } from "../../model/scores.js";
import { BASELINE_FOLDER, SEED, stepId } from "./skillopt-files.js";
import {
  slowUpdateFolder,
  type SkillOptRecords,
  type SlowUpdate,
  type StepRecord,
  type Summary,
} from "./skillopt-records.js";

/** SkillOpt's first slow update only adds an empty field. */
const FIRST_GUIDED_EPOCH = 2;

/** One skill's evaluation on one set of tasks. */
export interface SkillEvaluation {
  skill: string;
  /** Where its rows are, within the run's folder. */
  folder: string;
  /** The means that the log states. */
  hard?: number | null;
  soft?: number | null;
  /** The skill was evaluated on these tasks before. */
  isRepeat?: boolean;
}

export class SkillChain {
  readonly revisions: Revision[] = [];
  /** On the selection set, with the seed's first. */
  readonly evaluations: SkillEvaluation[];
  /** The tokens that the steps had used when each candidate was scored. */
  readonly spent = new Map<string, number>();
  /** The candidates that were made from a skill with guidance that was never scored. */
  readonly afterUnscoredGuidance: string[] = [];
  readonly best: string;
  copies = 0;
  tokens = 0;

  private current = SEED;
  private hasUnscoredGuidance = false;
  private readonly skillByHash = new Map<string, string>();

  /** `hasRows` says whether an evaluation's folder holds its rows. */
  constructor(
    private readonly records: SkillOptRecords,
    private readonly hasRows: (folder: string) => boolean,
  ) {
    const { steps } = records;
    this.evaluations = [{ skill: SEED, folder: BASELINE_FOLDER, ...statedSeedScore(records) }];
    for (const [index, record] of steps.entries()) {
      this.addStep(record);
      if (steps[index + 1]?.epoch !== record.epoch) this.endEpoch(record);
    }
    this.best = this.addBest();
  }

  private addStep(record: StepRecord): void {
    const { step, action, tokens, current_origin: origin } = record;
    this.tokens += sumBy(
      Object.values(tokens ?? {}),
      (stage) => (stage.prompt_tokens ?? 0) + (stage.completion_tokens ?? 0),
    );
    if (action.startsWith("skip")) return this.addIdle(step);
    if (origin?.startsWith("slow_update_epoch") && origin !== this.current) {
      this.hasUnscoredGuidance = true;
    }
    const id = stepId(step);
    this.addCandidate(id, step, `steps/${id}/selection_eval`, record);
  }

  private endEpoch({ epoch, step }: StepRecord): void {
    const update = this.records.slowUpdates.get(epoch);
    if (typeof update?.selection_hard === "number") {
      const folder = slowUpdateFolder(epoch);
      // It comes between two steps, and its id sorts before the later one's.
      this.addCandidate(folder.replace("/", "_"), step + 1, `${folder}/selection_eval`, update);
    } else if (update) {
      if (update.action !== "force_accept") return;
      this.hasUnscoredGuidance = true;
      if (update.candidate_hash) this.skillByHash.set(update.candidate_hash, this.current);
    } else if (this.records.settings.use_slow_update && epoch >= FIRST_GUIDED_EPOCH) {
      this.hasUnscoredGuidance = true;
    }
  }

  private addCandidate(
    id: string,
    step: number,
    folder: string,
    record: StepRecord | SlowUpdate,
  ): void {
    const kept = record.action?.includes("accept") ?? false;
    const original = this.hasRows(folder) ? undefined : this.originalOf(record);
    if (original === undefined) {
      const evaluation = {
        skill: id,
        folder,
        hard: record.selection_hard,
        soft: record.selection_soft,
      };
      this.addChild(evaluation, step, kept);
      if (record.candidate_hash) this.skillByHash.set(record.candidate_hash, id);
      if (this.hasUnscoredGuidance) this.afterUnscoredGuidance.push(id);
    } else {
      this.copies++;
      this.addIdle(step);
    }
    if (!kept) return;
    this.current = original ?? id;
    this.hasUnscoredGuidance = false;
  }

  /** The earlier skill whose score a candidate took from the cache. The seed's hash is not logged. */
  private originalOf(record: StepRecord | SlowUpdate): string | undefined {
    const known = this.skillByHash.get(record.candidate_hash ?? "");
    if (known !== undefined) return known;
    const isUnedited = "edit_apply_summary" in record && record.edit_apply_summary?.applied === 0;
    const seedScore = this.evaluations[0]!.hard ?? record.selection_hard;
    return isUnedited && this.current === SEED && record.selection_hard === seedScore
      ? SEED
      : undefined;
  }

  private addChild(evaluation: SkillEvaluation, step: number, kept: boolean): void {
    const child = evaluation.skill;
    this.evaluations.push(evaluation);
    this.spent.set(child, this.tokens);
    this.revisions.push({ step, parent: this.current, child, targets: [], viable: true, kept });
  }

  private addIdle(step: number): void {
    this.revisions.push({ step, parent: this.current, targets: [], viable: false });
  }

  /** Returns the best skill. If the last one became that at its final check, it is added as a child. */
  private addBest(): string {
    const { steps, summary } = this.records;
    const lastScored = steps.findLast(({ best_origin }) => best_origin);
    const origin = summary?.best_origin ?? lastScored?.best_origin ?? SEED;
    const isKnown = origin === SEED || this.spent.has(origin);
    if (!summary) return isKnown ? origin : this.current;

    if (isKnown && !this.wasOvertaken(origin, summary)) return origin;

    const skill = /^slow_update_\w+$/.test(origin) && !isKnown ? origin : "final_skill";
    const evaluation = {
      skill,
      folder: "final_selection_eval",
      hard: summary.final_selection_hard,
      soft: summary.final_selection_soft,
    };
    this.addChild(evaluation, steps.at(-1)!.step + 1, true);
    return skill;
  }

  /** Notes can be added to a skill without a change of origin, and then only the best score shows it. */
  private wasOvertaken(origin: string, summary: Summary): boolean {
    const { best_selection_hard: best, final_selection_hard: last } = summary;
    // The last skill has a soft score only if it was scored anew.
    if (typeof summary.final_selection_soft !== "number" || typeof best !== "number") return false;
    const record = this.records.steps.find(({ step }) => stepId(step) === origin);
    const { hard } = this.evaluations.find(({ skill }) => skill === origin)!;
    const earlier = record?.candidate_gate_score ?? (best === last ? hard : undefined);
    return typeof earlier === "number" && !sameScore(earlier, best);
  }
}

/** The history lacks the seed's score, unless the first step left the seed in place. */
function statedSeedScore({
  steps,
  summary,
  settings,
}: SkillOptRecords): Pick<SkillEvaluation, "hard" | "soft"> {
  const { action, gate_metric: gate, current_score: current } = steps[0]!;
  const gateScore = action === "reject" && !settings.use_semantic_density ? current : undefined;
  return {
    hard: summary?.baseline_selection_hard ?? (gate === "hard" ? gateScore : undefined),
    soft: gate === "soft" ? gateScore : undefined,
  };
}
