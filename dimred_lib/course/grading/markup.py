"""Markdown and mathematics for the marker. HTML, links and images in it stay text."""

from functools import cache
from html import escape
from typing import Any

lazy from mistune import HTMLRenderer  # both come with nbgrader
lazy from nbconvert.filters.markdown_mistune import MarkdownWithMath

from ..publishing.scripts import mathjax

FORMULA = '<span class="formula">'
# The packages that load files, set styles or define macros are left out, and the two commands
# that could still make a link or change another student's formula do nothing.
SETTINGS = """window.MathJax = {
  startup: {elements: [".formula"]},
  options: {enableMenu: false},
  tex: {
    packages: ["base", "ams", "boldsymbol", "noundefined", "configmacros"],
    macros: {mmlToken: "", DeclareMathOperator: ""},
  },
};
"""


def typesetter() -> str:
    """The script that draws the formulas."""
    return SETTINGS + mathjax().read_text("utf-8")


def as_html(markdown: str) -> str:
    """The text much as a notebook shows it, or as it was typed if it cannot be rendered."""
    try:
        return str(_converter().render(markdown))
    except Exception:  # one student's text must not cost the marker the page
        return f"<pre>{escape(markdown)}</pre>"


@cache
def _converter() -> Any:
    class Renderer(HTMLRenderer):
        def link(self, text: str, url: str, title: str | None = None) -> str:
            return text if text == escape(url) else f"{text} ({escape(url)})"

        def image(self, text: str, url: str, title: str | None = None) -> str:
            return f"[Image, in the submitted file: {text}]"

        def heading(self, text: str, level: int, **attrs: Any) -> str:
            return f"<p><b>{text}</b></p>"  # headings are the page's own

        def inline_math(self, body: str) -> str:
            return rf"{FORMULA}\({escape(body)}\)</span>"

        def block_math(self, body: str) -> str:
            return rf"{FORMULA}\[{escape(body)}\]</span>"

        def latex_environment(self, name: str, body: str) -> str:
            return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    return MarkdownWithMath(renderer=Renderer(escape=True))
