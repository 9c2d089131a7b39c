"""What the book adds to an exercise's task: how to start it, and what it starts from."""

from pathlib import Path

from .project import BookError, link_from, read
from .tables import exercise_name


def start_markdown(root: Path, task: Path) -> str:
    """To follow the task's own text. The starter is wrong on purpose, so the search skips it."""
    starter = next(task.parent.glob("starter.*"), None)
    if not starter:
        raise BookError(f"{task.parent} has no starter")
    name = exercise_name(task)
    setup, guide, every = (
        link_from(task, root / f"docs/{page}.md")
        for page in ("setup", "exercises", "all-exercises")
    )
    return f"""

<aside class="start">

## Start it, and check your answer

From the root of [your copy of the course]({setup}#get-the-code), once `scripts/run` has built it:

```sh
build/bin/exercises check {name}
```

The first time, this puts the starter in `workspace/{name}{starter.suffix}`. Edit that file, and
check again. If you are stuck, `build/bin/exercises hint {name}` shows one more hint each time.
[Exercises]({guide}) has the other commands, and [All exercises]({every}) the other tasks.

## The starter

```{"c" if starter.suffix == ".cl" else "cpp"}
{read(starter).rstrip()}
```

</aside>
"""
