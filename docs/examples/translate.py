"""Translate with gettext. To list the English, run: python translate.py cards.pot"""

import sys
from collections.abc import Callable, Iterable, Mapping
from gettext import NullTranslations
from string import Formatter
from typing import Any

from cardrules import find_game, game_names, kit, narration


def counted(english: str) -> str | None:
    """The name of the value that decides a template's plural, if it has one."""
    for _, name, form, _ in Formatter().parse(english):
        if name == "count" or "|" in (form or ""):
            return name
    return None


def write_pot(path: str, tables: Iterable[Mapping[str, str]]) -> None:
    """List templates for translators. An id is the context, as variants may word it differently."""
    from babel.messages import Catalog, pofile  # playing needs only the standard library

    catalog = Catalog()
    for table in tables:
        for id, english in table.items():
            name = counted(english)
            notes = [f"The plural goes by {{{name}}}."] if name else []
            message = (english, english) if name else english
            catalog.add(message, context=id, auto_comments=notes)
    with open(path, "wb") as file:
        pofile.write_po(file, catalog)


def templates(
    translations: NullTranslations, game: str, variants: Iterable[kit.VariantSpec] = ()
) -> narration.Templates:
    """The templates for one table. What has no translation stays in English."""

    def translated(id: str, english: str) -> str | Callable[[Mapping[str, Any]], str]:
        if (name := counted(english)) is None:
            return translations.pgettext(id, english)

        def by_number(values: Mapping[str, Any]) -> str:
            count = len(values[name]) if isinstance(values[name], tuple) else values[name]
            return translations.npgettext(id, english, english, count)

        return by_number

    return {id: translated(id, text) for id, text in narration.english(game, variants).items()}


if __name__ == "__main__":
    tables = [narration.english(game) for game in game_names()]
    for game in game_names():
        tables += [narration.english(game, [name]) for name in find_game(game).variant_names()]
    write_pot(sys.argv[1], tables)
