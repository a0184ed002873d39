"""A stand-in for GEPA 0.1.4: the calls that it makes to a sampler and a callback, in its order, and
the keys of its state that are read. It always revises its best candidate."""

from __future__ import annotations

import os
import pickle
import random
from types import SimpleNamespace
from typing import Any


def optimize(**options: Any) -> None:
    Engine(**options).run()


class Engine(SimpleNamespace):
    batch_sampler: Any = None
    callbacks: Any = ()
    sampling_strategy: Any = SimpleNamespace(n=1)
    use_merge = False
    skip_perfect_score = True
    # Before 0.1.4 a step's entry has no list of its proposals.
    is_old = False

    def run(self) -> None:
        self.random = random.Random(self.seed)
        self.notify("on_optimization_start", config={"perfect_score": 1.0})
        self.state = state = self.first_state()
        while not self.stop_callbacks(state):
            self.save()
            self.notify("on_state_saved", iteration=state.i + 1, run_dir=self.run_dir)
            state.i += 1
            state.full_program_trace.append({"i": state.i})
            self.notify("on_iteration_start", iteration=state.i + 1, state=state)
            try:
                self.step(state.full_program_trace[-1])
            except ConnectionError:
                pass
            self.notify("on_iteration_end", iteration=state.i + 1, state=state)
        self.save()
        self.notify("on_optimization_end", final_state=state)

    def notify(self, name: str, **event: Any) -> None:
        for callback in self.callbacks:
            try:
                getattr(callback, name, lambda event: None)(event)
            except Exception as error:
                print(f"Callback failed on {name}: {error!r}")

    def first_state(self) -> SimpleNamespace:
        if self.run_dir and os.path.exists(self.state_path()):
            with open(self.state_path(), "rb") as file:
                return SimpleNamespace(**pickle.load(file))
        return SimpleNamespace(
            i=-1,
            program_candidates=[self.seed_candidate],
            parent_program_for_candidate=[[None]],
            prog_candidate_val_subscores=[self.validated(self.seed_candidate)],
            full_program_trace=[],
        )

    def state_path(self) -> str:
        return os.path.join(self.run_dir, "gepa_state.bin")

    def save(self) -> None:
        if self.run_dir:
            os.makedirs(self.run_dir, exist_ok=True)
            with open(self.state_path(), "wb") as file:
                pickle.dump(vars(self.state), file, protocol=4)

    def validated(self, candidate: Any) -> dict[Any, float]:
        ids = self.valset.all_ids()
        evaluation = self.adapter.evaluate(self.valset.fetch(ids), candidate, False)
        return dict(zip(ids, evaluation.scores))

    def step(self, entry: dict[str, Any]) -> None:
        state = self.state
        if self.use_merge and len(state.program_candidates) > 2 and state.i % 7 == 0:
            entry.update(merged=True, merged_entities=(1, 2, 0), subsample_ids=[0])
            entry.update(id1_subsample_scores=[1.0], id2_subsample_scores=[1.0])
            entry.update(new_program_subsample_scores=[0.0])
            return
        totals = [sum(scores.values()) for scores in state.prog_candidate_val_subscores]
        best = totals.index(max(totals))
        tasks = [
            {"parent_idx": best, "subsample_ids": self.minibatch()}
            for _ in range(self.sampling_strategy.n)
        ]
        parent = state.program_candidates[best]
        befores = [self.evaluated(parent, task) for task in tasks]
        entry.update(selected_program_candidate=best, subsample_ids=tasks[0]["subsample_ids"])
        if not self.is_old:
            entry.update(tasks=tasks)

        made = [
            (task, before.scores, self.child_of(parent, before))
            for task, before in zip(tasks, befores)
            if not (self.skip_perfect_score and min(before.scores) >= 1)
        ]
        afters = [self.evaluated(child, task).scores for task, _, child in made]
        for (task, before, _), after in zip(made, afters):
            task.update(subsample_scores=before, new_subsample_scores=after)
        if made:
            entry.update(subsample_scores=made[0][1], new_subsample_scores=afters[0])
        for (_, before, child), after in zip(made, afters):
            if sum(after) > sum(before):
                self.accept(child, best, entry)

    def minibatch(self) -> list[Any]:
        if self.batch_sampler is None:
            return self.random.sample(self.trainset.all_ids(), 3)
        return list(self.batch_sampler.next_minibatch_ids(self.trainset, self.state))

    def evaluated(self, candidate: Any, task: dict[str, Any]) -> Any:
        return self.adapter.evaluate(self.trainset.fetch(task["subsample_ids"]), candidate, True)

    def child_of(self, parent: Any, evaluation: Any) -> Any:
        parts = [self.random.choice(list(parent))]
        dataset = self.adapter.make_reflective_dataset(parent, evaluation, parts)
        texts = self.adapter.propose_new_texts(parent, dataset, parts)
        self.notify("on_proposal_end", iteration=self.state.i + 1, new_instructions=texts)
        return {**parent, **texts}

    def accept(self, child: Any, parent: int, entry: dict[str, Any]) -> None:
        state = self.state
        state.prog_candidate_val_subscores.append(self.validated(child))
        entry.setdefault("new_program_indices", []).append(len(state.program_candidates))
        state.program_candidates.append(child)
        state.parent_program_for_candidate.append([parent])
