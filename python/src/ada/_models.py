"""Gives ada a model or a rule book as a file. pm4py's objects are read by their attributes, so pm4py is not needed."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ._program import Call, FilePath, InputError

Model = FilePath | tuple[Any, Any, Any]
"""The path of a model's file, or pm4py's (net, initial marking, final marking)."""

Rules = FilePath | Mapping[str, str]
"""The path of a rule book or a Declare model, or formulas by name."""


def file_name(path: FilePath) -> str:
    """Return a path as an argument, where "-" is a file like any other."""
    name = os.fspath(path)
    return "./-" if name == "-" else name


def model_file(call: Call, model: Model, name: str = "net.pnml") -> str:
    """Return the file of a model, which is a temporary one for a net of pm4py."""
    if isinstance(model, str | os.PathLike):
        return file_name(model)
    if not (isinstance(model, tuple) and len(model) == 3 and hasattr(model[0], "arcs")):
        raise TypeError(f"a model is a path or pm4py's (net, initial, final), not a {type(model).__name__}")
    call.path(name).write_text(to_pnml(*model), encoding="utf-8")
    return str(call.path(name))


def add_rules(call: Call, rules: Rules | None) -> None:
    """Pass a rule book."""
    if not isinstance(rules, Mapping):
        call.flag("rules", None if rules is None else file_name(rules))
        return
    for name in rules:
        if name != name.strip() or any(mark in name for mark in (":=", "#", "\n", "\r")):
            raise InputError(f"the name of a rule can't hold :=, # or a line break, nor start or end with a space: {name!r}")
    lines = [f"{name} := {_on_one_line(formula)}\n" for name, formula in rules.items()]
    call.path("rules").write_text("".join(lines), encoding="utf-8")
    call.flag("rules", call.path("rules"))


def _on_one_line(formula: str) -> str:
    """A comment goes, or it would swallow the lines after it."""
    uncommented = re.sub(r'("(?:[^"\\]|\\.)*"|`[^`]*`)|#.*', lambda found: found[1] or "", formula)
    return " ".join(uncommented.splitlines())


def to_pnml(net: Any, initial: Mapping[Any, int] | None, final: Mapping[Any, int] | None) -> str:
    """Return a net of pm4py as PNML, with its guards, variables, weights and types of arc. Equal nets give equal text."""
    root = Element("pnml")
    page = SubElement(root, "net", id="net", type="http://www.pnml.org/version-2009/grammar/pnmlcoremodel")
    _label(page, "name", net.name)
    places = sorted(net.places, key=lambda place: str(place.name))
    transitions = sorted(net.transitions, key=lambda transition: (str(transition.label), str(transition.name)))
    ids = _unique_ids([*places, *transitions])
    for place in [*(initial or {}), *(final or {})]:
        if place not in ids:
            raise InputError(f"a marking has the place {place}, which is not one of this net's")
    for place in places:
        element = SubElement(page, "place", id=ids[place])
        _label(element, "name", place.name)
        if initial and place in initial:
            _label(element, "initialMarking", initial[place])
    for transition in transitions:
        _add_transition(page, transition, ids[transition])
    for arc in sorted(net.arcs, key=lambda arc: (ids[arc.source], ids[arc.target], _arc_type(arc))):
        element = SubElement(page, "arc", source=ids[arc.source], target=ids[arc.target], type=_arc_type(arc))
        _label(element, "inscription", arc.weight)
    if final:
        marking = SubElement(SubElement(page, "finalmarkings"), "marking")
        for place in sorted(final, key=ids.__getitem__):
            SubElement(SubElement(marking, "place", idref=ids[place]), "text").text = str(final[place])
    _add_variables(page, net.properties.get("variables"))
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _label(parent: Element, name: str, value: object) -> None:
    SubElement(SubElement(parent, name), "text").text = str(value)


def _unique_ids(nodes: Iterable[Any]) -> dict[Any, str]:
    """A node's name in pm4py is its id in PNML, but need not be unique."""
    ids: dict[Any, str] = {}
    taken = {""}
    for node in nodes:
        name = str(node.name)
        while name in taken:
            name = f"{name}_{len(ids)}"
        taken.add(name)
        ids[node] = name
    return ids


def _add_transition(page: Element, transition: Any, name: str) -> None:
    element = SubElement(page, "transition", id=name)
    if transition.properties.get("guard"):
        element.set("guard", transition.properties["guard"])
    _label(element, "name", transition.name if transition.label is None else transition.label)
    if transition.label is None:
        SubElement(element, "toolspecific", tool="ProM", version="6.4", activity="$invisible$")
    for variable in transition.properties.get("writeVariable") or ():
        SubElement(element, "writeVariable").text = variable


def _arc_type(arc: Any) -> str:
    by_class = {"InhibitorArc": "inhibitor", "ResetArc": "reset"}.get(type(arc).__name__, "normal")
    return str(arc.properties.get("arctype") or by_class)


def _add_variables(page: Element, variables: Iterable[Mapping[str, Any]] | None) -> None:
    if not variables:  # as after decision mining, whose guards ada reads only in a net with no <variables>
        return
    listed = SubElement(page, "variables")
    for variable in variables:
        given = {key: str(variable[key]) for key in ("type", "minValue", "maxValue", "initialValue") if key in variable}
        SubElement(SubElement(listed, "variable", given), "name").text = variable["name"]
