"""Directives for the rulebooks: a rule with its sources, a ruling, a picture, and the variants."""

from html import escape
from itertools import combinations
from typing import ClassVar

from _tracing import ROOT, traces
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import cardrules
from cardrules import narration, svg

NAMES = ("Anna", "Ben", "Carla", "Dev")


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


class Rule(SphinxDirective):
    """``{rule} ID Title``: the rule's text under an anchor that is its id, with its sources."""

    required_arguments = 2
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        rule_id, title = self.arguments
        if rule_id not in cardrules.rule_ids():
            raise self.error(f"no rule has the id {rule_id}")
        labels = self.env.domains.standard_domain
        if rule_id not in labels.labels:  # the shared refusals are in both rulebooks
            labels.note_hyperlink_target(rule_id, self.env.docname, rule_id, rule_id)
        box = nodes.container(ids=[rule_id], classes=["rule"])
        link = nodes.reference("", "", nodes.literal(text=rule_id), refid=rule_id)
        box += nodes.paragraph("", "", nodes.strong(text=title), link, classes=["rule-title"])
        box += self.parse_content_to_nodes()
        box += _html('<details class="sources"><summary>Code, proofs and tests</summary>')
        for kind, by_id in traces().items():
            for source in by_id.get(rule_id, ()):
                self.env.note_dependency(ROOT / source.path)
                box += _html(
                    f"<details{' open' * (kind == 'Python')}><summary>{kind} "
                    f"<code>{escape(source.name)}</code> <small>{source.path}</small></summary>"
                )
                language = "lean4" if source.path.endswith(".lean") else "python"
                box += nodes.literal_block(source.code, source.code, language=language, force=True)
                box += _html("</details>")
        box += _html("</details>")
        return [box]


class Ruling(SphinxDirective):
    """A point that the traditional rules leave open, as decided here, with the reason."""

    has_content = True
    option_spec: ClassVar = {"why": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        [text] = self.parse_content_to_nodes()
        reason, _ = self.parse_inline(f"Why: {self.options['why']}")
        text.insert(0, nodes.strong(text="Ruling. "))
        why = nodes.paragraph("", "", *reason, classes=["why"])
        return [nodes.container("", text, why, classes=["ruling"])]


class Picture(SphinxDirective):
    """``{picture} GAME``: the engine draws the ``position(...)`` whose keywords are the content.

    The caption is the engine's account of ``:action:``, or its refusal under ``:refused:``.
    """

    required_arguments = 1
    has_content = True
    option_spec: ClassVar = dict.fromkeys(("action", "refused"), directives.unchanged_required)

    def run(self) -> list[nodes.Node]:
        game = cardrules.find_game(self.arguments[0])
        state = eval(f"position({' '.join(self.content)})", {"position": game.position})
        names = NAMES[: state.players]
        action = game.parse_action(self.options.get("action") or self.options["refused"])
        if "action" in self.options:
            events = game.step(state, action)[1]
            caption = narration.tell_step(state, action, names)
            cards = [card for event in events for card in event.cards]
        elif refusal := game.why_illegal(state, action):
            caption, cards = refusal.message, []
        else:
            raise self.error(f"{action} is not refused")
        seat = state.turn if game is cardrules.snitchems else None
        if seat is not None and not cards:
            cards = [action.card, *action.taken]
        picture = svg.draw(game.view(state, seat), names=names, highlight=cards)
        figure = f'<figure class="position">{picture}<figcaption>{escape(caption)}</figcaption>'
        return [_html(f"{figure}</figure>")]


class Combinations(SphinxDirective):
    """``{combinations} GAME``: which variants combine, found by asking the engine."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        game = cardrules.find_game(self.arguments[0])
        names = _built_in(game)

        def rule_set(*chosen: str) -> object:
            try:
                return game.new(variants=chosen, seed=0).variants
            except cardrules.SetupError:
                return None

        def cell(one: str, other: str) -> str:
            both = rule_set(one, other)
            same = [f"same as `{name}`" for name in (one, other) if both == rule_set(name)]
            return "" if one == other else "**no**" if both is None else (*same, "yes")[0]

        choices = (chosen for size in range(len(names) + 1) for chosen in combinations(names, size))
        count = len({rule_set(*chosen) for chosen in choices} - {None})
        rows = [
            ["", *(f"`{name}`" for name in names)],
            ["---"] * (len(names) + 1),
            *([f"`{one}`", *(cell(one, other) for other in names)] for one in names),
        ]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return self.parse_text_to_nodes(f"{table}\n\nThat makes {count} different rule sets.")


def _built_in(game: cardrules.Game) -> list[str]:
    return [name for name in game.variant_names() if f"{game.NAME}.{name}" in cardrules.rule_ids()]


def setup(app: Sphinx) -> dict[str, bool]:
    for directive in (Rule, Ruling, Picture, Combinations):
        app.add_directive(directive.__name__.lower(), directive)
    app.add_css_file("rulebook.css")
    return {"parallel_read_safe": False}
