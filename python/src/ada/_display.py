"""HTML for notebooks. Every name and formula in it is escaped."""

from collections.abc import Iterable
from html import escape

import pandas

_MOST_ROWS = 30


def page(headline: str, parts: Iterable[str] = (), notes: Iterable[str] = ()) -> str:
    """Return a headline, then parts that are HTML already, then notes."""
    listed = "".join(f"<li>{_text(note)}</li>" for note in notes)
    return f"<p><strong>{_text(headline)}</strong></p>{''.join(parts)}" + (f"<p>Notes</p><ul>{listed}</ul>" if listed else "")


def table(caption: str, frame: pandas.DataFrame) -> str:
    """Return the first rows of a frame, with no cell cut short and no empty column. An empty frame gives nothing."""
    if frame.empty:
        return ""
    shown = frame.head(_MOST_ROWS).dropna(axis="columns", how="all")
    head = "".join(_cell("th", name) for name in shown.columns)
    body = "".join("<tr>" + "".join(_cell("td", cell) for cell in row) + "</tr>" for row in shown.astype(object).to_numpy())
    if len(frame) > len(shown):
        caption += f" (the first {len(shown)} of {len(frame)})"
    return f"<p>{_text(caption)}</p><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _cell(tag: str, value: object) -> str:
    if isinstance(value, list):
        text = "<br>".join(_text(str(item)) for item in value)
    else:
        text = "" if pandas.isna([value])[0] else _text(str(value))
    return f'<{tag} style="text-align: left; vertical-align: top">{text}</{tag}>'


def _text(text: str) -> str:
    """A notebook takes what lies between two dollar signs for mathematics, unless each has an element of its own."""
    return escape(text).replace("$", "<span>$</span>")
