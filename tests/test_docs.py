import re
from pathlib import Path

import pytest

from dimred_lib.exercises.checking import all_exercises

ROOT = Path(__file__).parents[1]


def test_the_readme_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    exec(example, namespace := {})
    assert namespace["Y"].shape == (1500, 2)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_counts_the_exercises_and_repeats_each_lessons_time():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert f"the {len(all_exercises())} exercises" in readme
    times = dict(re.findall(r"\(notebooks/(\d\d_\w+\.ipynb)\) \| (\d+)", readme))
    assert times == {
        lesson.name: re.search(r"Allow about (\d+) minutes", lesson.read_text("utf-8"))[1]
        for lesson in ROOT.glob("notebooks/*.ipynb")
    }
