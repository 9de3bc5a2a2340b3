"""Play any game against bots, in a window: ``python desktop.py GAME [VARIANT ...]``."""

import sys
import time
import tkinter as tk
from functools import partial
from typing import Any

from cardrules import bots, find_definition, host

FELT, GOLD, STEP = "#17603f", "#ffd257", 32
SUITS = str.maketrans("CDHS", "♣♦♥♠")


def now_ms() -> float:
    return time.monotonic() * 1000


class Window(tk.Tk):
    def __init__(self, table: host.Table) -> None:
        super().__init__()
        self.felt = tk.Canvas(self, width=900, background=FELT)
        self.words = tk.Label(self, height=6, wraplength=880)
        self.bar = tk.Frame(self, height=40)
        for part in (self.felt, self.words, self.bar):
            part.pack(fill="x")
        self.again = tk.Button(self.bar, text="Play again", command=self.deal_again)
        self.buttons: dict[str, tk.Button] = {}
        self.picked: set[str] = set()
        self.table, self.alarm, self.story = table, "", list[str]()
        self.ask(host.Join())

    # The host: send it what the player does, and wake it at its deadlines.

    def ask(self, message: host.ClientMessage) -> None:
        self.take(host.receive(self.table, 0, message, now_ms=now_ms()))

    def act(self, action: str) -> None:
        took = round(now_ms() - self.shown_ms)  # in a race, the quickest reaction wins
        self.ask(host.Act(self.position, action, at_ms=took, touch_ms=took))

    def deal_again(self) -> None:
        self.ask(host.Rematch(self.position))

    def take(self, step: host.Step) -> None:
        self.table = step.table
        if self.alarm:
            self.after_cancel(self.alarm)
        if step.deadline_ms is not None:
            wait = max(0, round(step.deadline_ms - now_ms()))
            self.alarm = self.after(wait, lambda: self.take(host.tick(self.table, now_ms=now_ms())))
        for message in (mail.message for mail in step.mail if mail.seat == 0):
            if isinstance(message, host.Update):
                self.scene, self.position = host.scene(message), message.position
                self.story += self.scene["story"]
                self.shown_ms = now_ms()
            else:
                self.story.append(getattr(message, "timing_line", "") or message.message)
            self.draw()

    # The scene: nothing below knows which game it is.

    def pick(self, card: str, event: object = None) -> None:
        self.picked ^= {card}
        self.draw()

    def draw(self) -> None:
        scene = self.scene
        self.title(scene["title"])
        self.felt.delete("all")
        self.picked &= {
            card for one in scene["actions"] + scene["choices"] for card in one["cards"]
        }
        rows = [*range(1, len(scene["seats"])), None, 0]  # the others, the middle, the player
        self.felt["height"] = 95 * len(rows) + 10
        for row, number in enumerate(rows):
            x, y = 130, 95 * row + 10
            if number is not None:
                seat = scene["seats"][number]
                text, ink = "\n".join([seat["name"], *seat["notes"]]), GOLD * seat["deciding"]
                self.felt.create_text(60, y + 30, text=text, width=110, fill=ink or "white")
            for zone in scene["zones"]:
                if zone["seat"] == number:
                    x = self.draw_zone(zone, x, y)
        lines = [*self.story[-3:], " ".join(scene["status"])]
        self.words["text"] = " ".join(scene["result"]) or "\n".join(lines)
        self.draw_buttons()

    def draw_zone(self, zone: dict[str, Any], x: int, y: int) -> int:
        caption = f"{zone['caption']}: {zone['count']}"
        self.felt.create_text(x, y + 66, text=caption, anchor="nw", fill="white")
        cards, end = zone["cards"] or [None] * zone["count"], x + 110
        if zone["shape"] == "stack":  # its top card goes last, and so on top
            cards = cards[: zone["showing"]][::-1] or [None] * bool(cards)
        for card in cards:
            paper = "#8e2433" if card is None else GOLD if card in self.picked else "white"
            parts = [self.felt.create_rectangle(x, y, x + 46, y + 62, fill=paper)]
            if card:
                face, ink = card.translate(SUITS), "red" if card[-1] in "DH" else "black"
                parts.append(self.felt.create_text(x + 16, y + 12, text=face, fill=ink))
                for part in parts:
                    self.felt.tag_bind(part, "<Button-1>", partial(self.pick, card))
            x += STEP if card else 8
        return max(end, x + 60)

    def draw_buttons(self) -> None:
        """The calls, and the moves of the picked cards. A button that stays does not move."""
        scene, picked, cards = self.scene, self.picked, " ".join(sorted(self.picked))
        offers = [*scene["race"]["calls"]] if scene["race"] and not scene["result"] else []
        for move in scene["actions"]:
            if not move["cards"] or (picked and picked <= {*move["cards"]}):
                offers.append(move)
        offers += [choice for choice in scene["choices"] if len(picked) in choice["sizes"]]
        labels = {one["action"].replace("{cards}", cards): one["label"] for one in offers}
        for action in self.buttons.keys() - labels:
            self.buttons.pop(action).destroy()
        for action, label in labels.items():
            if action not in self.buttons:
                text, act = (
                    label.replace("{cards}", cards.translate(SUITS)),
                    partial(self.act, action),
                )
                self.buttons[action] = tk.Button(self.bar, text=text, command=act)
                self.buttons[action].pack(side="left")
        self.again["state"] = "normal" if scene["result"] else "disabled"
        self.again.pack(side="right")


def against_bots(game: str, *variants: str) -> host.Table:
    players = min(find_definition(game).players)
    seated = dict.fromkeys(range(1, players), bots.default_bot(game))
    names = ["Player", *(f"Bot {seat}" for seat in seated)]
    timing = host.Timing(window_ms=1)  # there is no network to wait for
    return host.new(game, variants=variants, names=names, bots=seated, timing=timing)


if __name__ == "__main__":
    Window(against_bots(*sys.argv[1:] or ["snitchems"])).mainloop()
