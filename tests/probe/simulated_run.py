"""Runs GEPA with the probe, on simulated tasks and with a simulated editor.

Usage: simulated_run.py FOLDER SETTINGS, where SETTINGS is JSON with any keys of `Settings`.
`gepa` is whatever PYTHONPATH gives: the stand-in beside this file, or GEPA's own source.
"""

from __future__ import annotations

import json
import os
import random
import sys
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import gepa
from directedness_probe import Probe

TRAINING_TASKS = 60
VALIDATION_TASKS = 30
PARTS = ("even", "odd")
# The chance that an edit gains or loses a skill, on a task of middling difficulty.
CHANGE_RATE = 0.15
# The largest factor on the odds of gaining a skill.
HARDEST = 10.0


@dataclass
class Settings:
    seeds: list[int] = field(default_factory=lambda: [1])
    steps: int = 60
    # The factor on the odds of repairing a failure that the editor was shown. 1 is a blind editor.
    odds_ratio: float = 1
    # Whether every child has the skills of all the tasks shown, and so is accepted.
    repairs_all_shown: bool = False
    noise: float = 0.1
    # The chance that a whole call of the adapter scores nothing.
    outages: float = 0
    graded: bool = False
    full_marks: float = 1
    odd_ids: bool = False
    proposals_a_step: int = 1
    # Where GEPA is given the probe: as its "sampler", as a "callback", both or neither.
    given_as: list[str] = field(default_factory=lambda: ["sampler", "callback"])
    # The process dies at this call of the adapter.
    killed_at: int | None = None
    # The adapter raises at every call of this period.
    raises_every: int | None = None
    probe: dict[str, Any] = field(default_factory=dict)
    gepa: dict[str, Any] = field(default_factory=dict)


def with_odds(chance: float, factor: float) -> float:
    return chance * factor / (1 - chance + chance * factor)


class World:
    """An adapter. Each part of a candidate has a digit for every task, and decides half of them."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings = settings
        self.random = random.Random(f"world/{seed}")
        tasks = range(TRAINING_TASKS + VALIDATION_TASKS)
        self.ease = [HARDEST ** self.random.uniform(-1, 1) for _ in tasks]
        skills = "".join(str(int(self.random.random() < with_odds(0.4, e))) for e in self.ease)
        self.seed_candidate = {part: skills for part in PARTS}
        self.calls: list[dict[str, Any]] = []
        self.shown_to_editor: list[list[int]] = []

    def evaluate(self, batch: list[int], candidate: dict[str, str], capture_traces: bool) -> Any:
        call: dict[str, Any] = {"tasks": batch, "candidate": candidate, "traced": capture_traces}
        self.calls.append(call)
        if len(self.calls) == self.settings.killed_at:
            os._exit(9)
        if self.settings.raises_every and len(self.calls) % self.settings.raises_every == 0:
            raise ConnectionError("simulated")
        is_out = self.random.random() < self.settings.outages
        scores = call["scores"] = [0.0 if is_out else self.score(candidate, t) for t in batch]
        return SimpleNamespace(
            outputs=scores,
            scores=scores,
            trajectories=batch if capture_traces else None,
            objective_scores=None,
            num_metric_calls=None,
        )

    def score(self, candidate: dict[str, str], task: int) -> float:
        has_skill = candidate[PARTS[task % 2]][task] == "1"
        if has_skill != (self.random.random() < self.settings.noise):
            return self.settings.full_marks
        partial = 0.9 * self.random.random() if self.settings.graded else 0.0
        return partial * self.settings.full_marks

    def make_reflective_dataset(self, candidate: Any, evaluation: Any, parts: list[str]) -> Any:
        self.shown_to_editor.append(evaluation.trajectories)
        pairs = zip(evaluation.trajectories, evaluation.scores)
        failures = [{"task": task} for task, score in pairs if score < self.settings.full_marks]
        return {part: failures for part in parts}

    def propose_new_texts(self, candidate: dict[str, str], dataset: Any, parts: list[str]) -> Any:
        targets = {failure["task"] for failure in dataset[parts[0]]}
        if self.settings.repairs_all_shown:
            return {part: self.taught(skills) for part, skills in candidate.items()}
        return {part: self.edited(candidate[part], targets) for part in parts}

    def taught(self, skills: str) -> str:
        shown = self.shown_to_editor[-1]
        return "".join("1" if task in shown else digit for task, digit in enumerate(skills))

    def edited(self, skills: str, targets: set[int]) -> str:
        digits = []
        for task, digit in enumerate(skills):
            aim = self.settings.odds_ratio if task in targets else 1
            chance = with_odds(CHANGE_RATE, 1 if digit == "1" else aim * self.ease[task])
            digits.append(str(1 - int(digit)) if self.random.random() < chance else digit)
        return "".join(digits)


class Loader:
    def __init__(self, ids: list[Any], first_task: int) -> None:
        self.tasks = {name: first_task + index for index, name in enumerate(ids)}

    def all_ids(self) -> list[Any]:
        return list(self.tasks)

    def fetch(self, ids: list[Any]) -> list[int]:
        return [self.tasks[name] for name in ids]

    def __len__(self) -> int:
        return len(self.tasks)


def odd_id(task: int) -> Any:
    forms = [f'a,"{task}"', f"b|{task}", f"=c\n{task}", ("d", task), f" é{task}", float(task)]
    return "NA" if task == 0 else forms[task % len(forms)]


def run(folder: str, settings: Settings, seed: int) -> dict[str, Any]:
    world = World(settings, seed)
    probe = Probe(**{"seed": seed, **settings.probe})
    ids = [odd_id(task) if settings.odd_ids else task for task in range(TRAINING_TASKS)]
    options: dict[str, Any] = {"run_dir": os.path.join(folder, f"run-{seed}"), **settings.gepa}
    if "sampler" in settings.given_as:
        options["batch_sampler"] = probe
    if "callback" in settings.given_as:
        options["callbacks"] = [probe]
    if settings.proposals_a_step > 1:
        from gepa.strategies.proposal_sampling import IndependentSampling

        options["sampling_strategy"] = IndependentSampling(settings.proposals_a_step)
    gepa.optimize(
        seed_candidate=world.seed_candidate,
        trainset=Loader(ids, 0),
        valset=Loader(list(range(VALIDATION_TASKS)), TRAINING_TASKS),
        adapter=world,
        stop_callbacks=lambda state: state.i + 1 >= settings.steps,
        logger=SimpleNamespace(log=lambda message: None),
        seed=seed,
        **options,
    )
    return {"calls": world.calls, "shown": world.shown_to_editor, "probeCalls": probe.metric_calls}


def main() -> None:
    settings = Settings(**json.loads(sys.argv[2]))
    for seed in settings.seeds:
        print(json.dumps(run(sys.argv[1], settings, seed)))


if __name__ == "__main__":
    main()
