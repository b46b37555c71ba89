"""A process for each job of a sweep, which returns its memory and contains its crash.

Much of a job uses one core, and the rest gains little from a second. So two jobs side by side finish sooner.
"""

import logging
import os
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

from dictemb.errors import DictembError
from dictemb.evaluation.metrics import FAILURE
from dictemb.training.runs.folder import begin, record_failure, working
from dictemb.training.runs.job import CONFIG, Job
from dictemb.training.runs.record import accelerator

log = logging.getLogger(__name__)

USUAL_LANES = 2  # More would need more memory than a laptop has.
GRACE_SECONDS = 1  # in which a job that heard the same Ctrl-C can close its logs
KILLED = -9  # the status of a process that the system ended, as it does when memory runs out

Process = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Task:
    job: Job
    folder: Path
    force: bool
    # Hydra sets `hydra.job.env_set` only while it hands a job over.
    environment: dict[str, str] = field(default_factory=lambda: dict(os.environ))


def lanes_for(jobs: Collection[Job], asked: int | None) -> int:
    """How many run at once. Finished jobs count too, so that a resumed one gets the threads that it had."""
    on_processor = all(accelerator(job.settings) == "cpu" for job in jobs)
    return min(asked or (min(USUAL_LANES, torch.get_num_threads()) if on_processor else 1), len(jobs) or 1)


def run_all(tasks: Iterable[Task], lanes: int = 1) -> None:
    shared = str(max(1, torch.get_num_threads() // lanes))
    threads = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS"), shared) if lanes > 1 else {}
    killed = []
    for task, status in _run(
        [replace(task, environment=task.environment | threads) for task in tasks], lanes
    ):
        if status == KILLED and lanes > 1:
            killed.append(replace(task, force=False))
            log.warning(
                "%s was killed, perhaps for lack of memory. It goes on alone later.", task.folder.name
            )
        elif status and not (task.folder / FAILURE).exists():
            cause = f"Its process ended with status {status}. Run the sweep again to resume."
            record_failure(task.job, task.folder, cause)
    if killed:
        run_all(killed)


def _run(waiting: list[Task], lanes: int) -> Iterator[tuple[Task, int]]:
    """Each task with its process's status, as it ends."""
    running: dict[Future[int], tuple[Task, Process]] = {}
    with ThreadPoolExecutor(lanes) as pool:
        try:
            while waiting or running:
                if waiting and len(running) < lanes:
                    task = waiting.pop(_next(waiting, [task for task, _ in running.values()]))
                    if _began(task):
                        process = in_own_process(task, piped=lanes > 1)
                        running[pool.submit(_relayed, process, task.folder.name)] = task, process
                else:
                    for ended in wait(running, return_when=FIRST_COMPLETED).done:
                        yield running.pop(ended)[0], ended.result()
        finally:
            wait(running, GRACE_SECONDS)
            for _, process in running.values():
                process.kill()  # Its files are whole at every moment.


def _next(waiting: list[Task], running: list[Task]) -> int:
    """A second job on one dictionary would wait while the first fills the cache."""
    busy = {task.job.inputs["dictionary"] for task in running}
    return next((at for at, task in enumerate(waiting) if task.job.inputs["dictionary"] not in busy), 0)


def _began(task: Task) -> bool:
    log.info("\n%s, seed %d", task.folder.name, task.job.settings.seed)
    try:
        if task.force or not (working(task.folder) / CONFIG).exists():
            begin(task.job, task.folder, task.force)
    except DictembError as error:
        log.warning("%s", error)
        return False
    return True


def in_own_process(task: Task, piped: bool) -> Process:
    command = [sys.executable, "-m", "dictemb.train", f"resume={task.folder}"]
    output = subprocess.PIPE if piped else None
    encoding = {"PYTHONIOENCODING": "utf-8"} if piped else {}
    return subprocess.Popen(
        command, env=task.environment | encoding, stdout=output, stderr=output and subprocess.STDOUT
    )


def _relayed(process: Process, name: str) -> int:
    """Prints each of its lines after the job's name, and returns its status."""
    with process:
        for line in process.stdout or ():
            if text := line.decode(errors="replace").rstrip():
                log.info("%s | %s", name, text)
    return process.returncode
