"""Finding a game's variants by name: built in, handed over by the caller, or installed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from .errors import SetupError, show, unknown
from .setup import check_list
from .variant import Variant, VariantSpec, complete, option_fields

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

V = TypeVar("V", bound=Variant)

MAX_VARIANTS = 64
_MAX_OPTION_DEPTH = 8
_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_PLAIN_TYPES = {"int": int, "str": str, "bool": bool}


def normal_name(name: str) -> str:
    """The name without what readers forgive: case, apostrophes, and ``_`` or a space for ``-``."""
    return "-".join(re.sub("['‘’ʼ`´]", "", name).lower().replace("_", " ").split())


@attrs.frozen
class Catalog(Generic[V]):
    """The variants of one game."""

    base: type[V]
    built_in: tuple[type[V], ...]

    def names(self) -> tuple[str, ...]:
        built_in = [cls.name for cls in self.built_in]
        return (*built_in, *sorted(_entry_points(self.base.game).keys() - built_in))

    def find(self, name: object, extra: Iterable[type[Variant]] = ()) -> type[V]:
        if not isinstance(name, str):
            raise SetupError(f"a variant's name is a text, not {show(name)}")
        wanted = normal_name(name).removeprefix(f"{self.base.game}.")
        handed = [cls for cls in variant_classes(extra) if issubclass(cls, self.base)]
        for cls in (*self.built_in, *handed):
            if cls.name == wanted:
                return cls
        try:
            return _load(self, wanted)
        except LookupError:
            known = {*self.names(), *(cls.name for cls in handed)}
            raise SetupError(unknown(f"{self.base.game} variant", name, known)) from None

    def resolve(
        self, specs: Iterable[VariantSpec], extra: Iterable[type[Variant]] = ()
    ) -> tuple[V, ...]:
        """The whole rule set that the specs ask for, sorted by id."""
        if not specs and isinstance(specs, tuple | list):
            return ()
        listed = [specs] if isinstance(specs, Variant | str | Mapping) else specs
        listed = check_list(listed, "variants", MAX_VARIANTS)
        extra = variant_classes(extra)
        extra += self._included(listed, extra)
        given = [self._build(spec, extra) for spec in listed]
        return tuple(map(self._checked, complete(map(self._checked, given))))

    def _included(self, specs: list[VariantSpec], extra: list[type[Variant]]) -> set[type[Variant]]:
        """The classes that the named variants include. Files name them, installed or not."""
        queue: list[type[Variant]] = []
        for spec in specs:
            if not isinstance(spec, Variant):
                with suppress(SetupError):  # building the variant reports it
                    queue.append(
                        self.find(spec.get("name") if isinstance(spec, Mapping) else spec, extra)
                    )
        included: set[type[Variant]] = set()
        for cls in queue:
            queue += set(map(type, cls.includes)) - included
            included.update(map(type, cls.includes))
        return included

    def _build(self, spec: object, extra: Iterable[type[Variant]]) -> Variant:
        if isinstance(spec, Variant):
            return spec
        if isinstance(spec, str):
            return _construct(self.find(spec, extra), {})
        if isinstance(spec, Mapping) and "name" in spec:
            options = {key: value for key, value in spec.items() if key != "name"}
            return _construct(self.find(spec["name"], extra), options)
        raise SetupError(
            "a variant is a rule object (an instance), a name, or a mapping with a 'name', "
            f"not {show(spec)}"
        )

    def _checked(self, variant: Variant) -> V:
        if not isinstance(variant, self.base):
            raise SetupError(f"{show(variant)} is not a variant of {self.base.game}")
        variant_classes([type(variant)])
        if any(cls.name == variant.name and cls is not type(variant) for cls in self.built_in):
            raise SetupError(f"{show(variant)} takes the name of the built-in {variant.name!r}")
        try:
            hash(variant)
        except TypeError:
            raise SetupError(f"the options of variant {variant.name!r} must be immutable") from None
        return variant


def variant_classes(classes: Iterable[type[Variant]]) -> list[type[Variant]]:
    """Check rule classes that a caller hands over. A rule object stands for its class."""
    found = [
        type(cls) if isinstance(cls, Variant) else cls
        for cls in check_list(classes, "variants", MAX_VARIANTS)
    ]
    for cls in found:
        if not (isinstance(cls, type) and issubclass(cls, Variant)):
            raise SetupError(f"{show(cls)} is not a variant's class")
        if "__attrs_attrs__" not in vars(cls):
            raise SetupError(f"the variant {cls.__name__} must be decorated with @attrs.frozen")
        name = getattr(cls, "name", None)
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise SetupError(
                f"the variant {cls.__name__} needs a class attribute such as name = 'my-rule': "
                "lower-case words joined by hyphens"
            )
    return found


def _construct(cls: type[V], options: Mapping[str, object]) -> V:
    fields = option_fields(cls)
    for key, value in options.items():
        if key not in fields:
            raise SetupError(f"variant {cls.name!r}: {unknown('option', key, fields)}")
        annotation = fields[key].type
        wanted = _PLAIN_TYPES.get(getattr(annotation, "__name__", str(annotation)))
        if wanted and not fields[key].converter and type(value) is not wanted:
            raise SetupError(
                f"variant {cls.name!r}: {key} must be of type {wanted.__name__}, not {show(value)}"
            )
    try:
        return cls(**{key: _frozen(value) for key, value in options.items()})
    except (TypeError, ValueError) as error:
        raise SetupError(f"variant {cls.name!r}: {error}") from None


def _frozen(value: object, depth: int = _MAX_OPTION_DEPTH) -> object:
    if not isinstance(value, list | tuple):
        return value
    if not depth:
        raise ValueError(f"an option nests at most {_MAX_OPTION_DEPTH} deep")
    return tuple(_frozen(item, depth - 1) for item in value)


def _entry_points(game: str) -> dict[str, list[EntryPoint]]:
    from importlib.metadata import entry_points  # slow, and needless for the built-in names

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=f"cardrules.{game}"):
        found.setdefault(normal_name(entry.name), []).append(entry)
    return found


@lru_cache(maxsize=256)
def _load(catalog: Catalog[V], name: str) -> type[V]:
    """Import an installed variant, or raise ``LookupError``.

    Only a package's own metadata says which module that is, never the text being read.
    """
    entries = _entry_points(catalog.base.game)[name]
    sources = sorted({entry.value for entry in entries})
    if len(sources) > 1:
        raise SetupError(f"variant {name!r} is installed more than once: {', '.join(sources)}")
    broken = f"the installed variant {name!r} ({sources[0]}) is broken"
    try:
        [cls] = variant_classes([entries[0].load()])
    except (Exception, SystemExit) as error:
        raise SetupError(f"{broken}: {type(error).__name__}: {error}") from error
    if not issubclass(cls, catalog.base) or cls.name != name:
        raise SetupError(f"{broken}: it is not a {catalog.base.game}.Variant of that name")
    return cls
