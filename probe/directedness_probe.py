"""The probe of `directedness`, for GEPA 0.1.4 and later.

    from directedness_probe import Probe; probe = Probe()
    gepa.optimize(..., run_dir="run", batch_sampler=probe, callbacks=[probe])

For each proposal it draws a minibatch and a few controls, which the editor never sees, and scores
parent and child on the controls too. It writes probe.csv into the run's folder, where
`directedness analyze run` finds it. GEPA accepts and rejects children as it would without it.
"""

from __future__ import annotations

import csv
import inspect
import io
import logging
import math
import os
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

__all__ = ["Probe", "ProbeError"]

FILE_NAME = "probe.csv"
# A proposal's last rows are those shown, and `shown` is the last cell, so a cut copy is noticed.
HEADER = "child,task,parent_score,child_score,shown\n"

Candidate = dict[str, str]
Event = Mapping[str, Any]
Row = tuple[str, str, str, str, str]

logger = logging.getLogger("directedness_probe")


class ProbeError(SystemExit):
    """The probe can't work as it was set up. GEPA would log an ordinary exception and go on."""

    def __init__(self, message: str) -> None:
        super().__init__(f"directedness probe: {message}")


@dataclass
class _Draw:
    shown: list[Any]
    controls: list[Any]
    loader: Any


class Probe:
    """A batch sampler and a callback. Give one object as both, and use it for one run at a time.

    Args:
        shown: The size of the minibatch, in place of `reflection_minibatch_size`.
        controls: How many other training tasks are drawn beside it.
        seed: Makes the draws repeatable. Give each run of a study its own.
        adapter: What scores the controls. By default it is the adapter that GEPA is using.

    Attributes:
        metric_calls: The evaluations that this object has added. GEPA's budget doesn't count them.
    """

    def __init__(
        self, shown: int = 3, controls: int = 3, *, seed: int | None = None, adapter: Any = None
    ) -> None:
        if shown < 1 or controls < 1:
            raise ValueError("The probe needs at least one task shown and one control.")
        self.shown = shown
        self.controls = controls
        self.seed = seed
        self.adapter = adapter
        self.metric_calls = 0
        self._adapter_in_use: Any = None
        self._perfect_score: float | None = None
        self._run_dir: Path | None = None
        self._state: Any = None
        self._draws: list[_Draw] = []
        self._edits: list[Candidate] = []

    def next_minibatch_ids(self, loader: Any, state: Any) -> list[Any]:
        if self._run_dir is None:
            raise ProbeError("it gets no events. Give it in callbacks too, in GEPA 0.1.4 or later.")
        ids = list(loader.all_ids())
        size = self.shown + self.controls
        if len(ids) < size:
            raise ProbeError(
                f"it draws {size} training tasks, of only {len(ids)}. Lower shown or controls."
            )
        self._adapter_in_use = self._adapter_of_caller() if self.adapter is None else self.adapter
        # Each draw has a stream of its own, so that a resumed run doesn't repeat its first draws.
        stream = None if self.seed is None else f"{self.seed}/{state.i}/{len(self._draws)}"
        drawn = random.Random(stream).sample(ids, size)
        shown, controls = drawn[:self.shown], drawn[self.shown:]
        self._draws.append(_Draw(shown, controls, loader))
        return list(shown)

    def on_optimization_start(self, event: Event) -> None:
        self._perfect_score = event["config"].get("perfect_score")
        self._run_dir = None
        self._state = None

    def on_state_saved(self, event: Event) -> None:
        if event["run_dir"] is None:
            raise ProbeError("it has nowhere to write. Give GEPA a run_dir (log_dir in DSPy).")
        if self._run_dir is None:
            self._run_dir = Path(event["run_dir"])
            _refuse_other_run(self._run_dir / FILE_NAME, steps_done=event["iteration"])
        self._finish_step()

    def on_iteration_start(self, event: Event) -> None:
        self._state = event["state"]
        self._draws = []
        self._edits = []

    def on_proposal_end(self, event: Event) -> None:
        self._edits.append(dict(event["new_instructions"]))

    def on_optimization_end(self, event: Event) -> None:
        self._finish_step()

    def _adapter_of_caller(self) -> Any:
        """DSPy and `optimize_anything` build their adapters themselves, and no event holds one."""
        frame = inspect.currentframe()
        while frame is not None:
            proposer = frame.f_locals.get("self")
            if getattr(proposer, "batch_sampler", None) is self and hasattr(proposer, "adapter"):
                return getattr(proposer, "adapter")
            frame = frame.f_back
        raise ProbeError("it can't find GEPA's adapter. Give it as Probe(adapter=...).")

    def _finish_step(self) -> None:
        """Runs once GEPA has saved a step, so that a resumed run never redoes one in the table."""
        state, self._state = self._state, None
        if state is None or self._run_dir is None:
            return
        entry = state.full_program_trace[-1]
        proposals = self._proposals_in(entry)
        edits = iter(self._edits)
        rows: list[Row] = []
        for position, (proposal, draw) in enumerate(zip(proposals, self._draws), start=1):
            if "new_subsample_scores" not in proposal:
                continue
            name = f"proposal-{entry['i']}" + (f"-{position}" if len(proposals) > 1 else "")
            parent = state.program_candidates[proposal["parent_idx"]]
            child = {**parent, **next(edits)}
            try:
                rows += self._control_rows(name, draw, parent, child, state)
            except Exception as error:
                logger.warning("The probe left out %s, whose controls failed: %r", name, error)
                continue
            scores = zip(draw.shown, proposal["subsample_scores"], proposal["new_subsample_scores"])
            rows += [_row(name, task, before, after, shown=True) for task, before, after in scores]
        if rows:
            _append(self._run_dir / FILE_NAME, rows)

    def _proposals_in(self, entry: Event) -> list[Event]:
        """A merge has none, nor has a step that broke off before its children were scored."""
        if "new_subsample_scores" not in entry:
            return []
        if "tasks" not in entry:
            raise ProbeError("this GEPA is too old for it. Install GEPA 0.1.4 or later.")
        proposals = list(entry["tasks"])
        if [list(each["subsample_ids"]) for each in proposals] != [d.shown for d in self._draws]:
            raise ProbeError(
                "GEPA's minibatches are not the ones that it drew. Give it as batch_sampler too, "
                "with a sampling_strategy that uses each draw as it is."
            )
        if sum("new_subsample_scores" in each for each in proposals) != len(self._edits):
            raise ProbeError("this GEPA's events don't match its log. Use GEPA 0.1.4.")
        return proposals

    def _control_rows(
        self, name: str, draw: _Draw, parent: Candidate, child: Candidate, state: Any
    ) -> list[Row]:
        before = self._scores(parent, draw.controls, draw.loader)
        # A perfect control can't be repaired. But the stated perfect score may be a mere default.
        perfect = self._perfect_score
        seen = [*before.values(), *state.prog_candidate_val_subscores[0].values()]
        if perfect is not None and any(score is not None and score > perfect for score in seen):
            perfect = self._perfect_score = None
        failed = [task for task in draw.controls if before[task] != perfect]
        after = self._scores(child, failed, draw.loader)
        return [_row(name, task, before[task], after.get(task), shown=False) for task in before]

    def _scores(self, candidate: Candidate, tasks: list[Any], loader: Any) -> dict[Any, Any]:
        if not tasks:
            return {}
        self.metric_calls += len(tasks)
        # Controls take the path that GEPA's minibatches take, since adapters may score another way
        # without traces.
        adapter, batch = self._adapter_in_use, loader.fetch(tasks)
        if getattr(adapter, "batch_evaluate", None) is not None:
            (evaluation,) = adapter.batch_evaluate([(candidate, batch)])
        else:
            evaluation = adapter.evaluate(batch, candidate, capture_traces=True)
        if len(evaluation.scores) != len(tasks):
            raise ValueError(f"{len(evaluation.scores)} scores came back for {len(tasks)} tasks")
        return dict(zip(tasks, evaluation.scores))


def _row(name: str, task: Any, before: Any, after: Any, *, shown: bool) -> Row:
    # The prefix keeps an id such as NA or =1 as text.
    task_name = f"train/{_id_text(task)}"
    return name, task_name, _score_text(before), _score_text(after), str(shown).lower()


def _id_text(task: Any) -> str:
    """An id as `directedness` reads it from GEPA's own state."""
    if isinstance(task, tuple):
        return f"({', '.join(_id_text(part) for part in task)})"
    if isinstance(task, float) and task.is_integer():
        return str(int(task))
    return str(task)


def _score_text(score: Any) -> str:
    return repr(float(score)) if score is not None and math.isfinite(score) else ""


def _refuse_other_run(path: Path, steps_done: int) -> None:
    if not path.exists():
        return
    with path.open(encoding="utf-8", newline="") as file:
        is_ours = file.readline() == HEADER
        steps = [int(row[0].split("-")[1]) for row in csv.reader(file) if row] if is_ours else []
    if not is_ours or any(step >= steps_done for step in steps):
        raise ProbeError(f"{path} is not of this run. Move it away, or choose another run_dir.")


def _append(path: Path, rows: Sequence[Row]) -> None:
    """Replaces the file with a longer one, so that a killed run never leaves half a line."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    earlier = path.read_bytes() if path.exists() else HEADER.encode()
    staged = path.with_name(f".{path.name}.tmp")
    with staged.open("wb") as file:
        file.write(earlier + text.getvalue().encode())
        file.flush()
        os.fsync(file.fileno())
    os.replace(staged, path)
