"""mutmut's mutants of a file, each as that file's whole source."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from itertools import filterfalse
from pathlib import Path
from textwrap import indent

import libcst
from mutmut.mutation.file_mutation import Mutation, create_mutations


@dataclass(frozen=True)
class Mutant:
    path: Path
    function: str
    change: str
    source: str

    def __str__(self) -> str:
        return f"{self.path} {self.function}\n{self.change}"


def mutants_of(path: Path) -> Iterator[Mutant]:
    text = path.read_text("utf-8")
    lines, functions = text.splitlines(keepends=True), dict(_functions(ast.parse(text).body))
    # mutmut passes over what is decorated, which would be every property and cached function.
    module, mutations, *_ = create_mutations(str(path), re.sub(r"(?m)^( *)@", r"\1#", text))
    names = dict(zip(_nodes(module.body), functions, strict=True))
    for each in filterfalse(_rewords, mutations):
        if name := names.get(node := each.contained_by_top_level_function):
            place = functions[name]
            mutated = node.deep_replace(each.original_node, each.mutated_node)
            code = libcst.Module([mutated.with_changes(leading_lines=[])]).code
            old = lines[place.lineno - 1 : place.end_lineno]
            new = indent(code, " " * place.col_offset).splitlines(keepends=True)
            source = "".join([*lines[: place.lineno - 1], *new, *lines[place.end_lineno :]])
            yield Mutant(path, name, _change(old, new), source)


def _rewords(mutation: Mutation) -> bool:
    """A test should hold a message's cause, and leave its exact words free to change."""
    node = mutation.original_node
    return isinstance(node, libcst.SimpleString) and bool(re.search(r"\w \w", node.value))


def _functions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node.body, f"{node.name}.")


def _nodes(body: list[libcst.CSTNode]) -> Iterator[libcst.FunctionDef]:
    for node in body:
        if isinstance(node, libcst.FunctionDef):
            yield node
        elif isinstance(node, libcst.ClassDef):
            yield from _nodes(node.body.body)


def _change(old: list[str], new: list[str]) -> str:
    _, _, *diff = unified_diff([*map(str.strip, old)], [*map(str.strip, new)], n=0, lineterm="")
    return "\n".join(diff)
