"""A ``<card-table>`` on a bare page, with a host in this process behind it.

The host's clock moves only when a test moves it, so nothing here depends on the machine's speed.
"""

from cardrules import host, records
from tests.playground.browser import PATIENCE_MS
from tests.playground.client import NAMES

PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width">
<body style="margin: 4px">
<card-table id="one"></card-table>
<script type="module">
  import "./card-table.js";
  window.listen = (table) => {
    table.sent = [];
    table.addEventListener("send", ({ detail }) => table.sent.push(detail));
  };
  listen(document.getElementById("one"));
</script>
"""


def table_of(game, players=2, actions=(), *, seed=19, names=NAMES, bots=None, **setup):
    if "start" not in setup:
        setup |= {"players": players, "seed": str(seed)}
    record = records.Record(game, actions=actions, names=names[:players], **setup)
    return host.from_record(record, bots=bots, scenes=True, secret=0)


class Screen:
    def __init__(self, page, table, seats=(0,), *, id="one", templates=None):
        page.set_default_timeout(PATIENCE_MS)
        self.page, self.element = page, page.locator(f"card-table#{id}")
        self.table, self.seats, self.templates = table, seats, templates
        self.now, self.deadline = 0, None
        self.element.evaluate("table => { table.clear(); table.sent.length = 0 }")
        for seat in seats:
            self.say(seat, host.Join())

    def __getitem__(self, selector):
        return self.element.locator(selector)

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    def pad(self, seat, label):
        return self[f'[data-pad="{seat}"]'].get_by_role("button", name=label, exact=True)

    def card(self, card):
        return self[f'.zone [data-card="{card}"]']

    def cards(self, selector=".zone [data-card]"):
        return self[selector].evaluate_all("all => all.map(one => one.dataset.card)")

    @property
    def actions(self):
        return [str(action) for action in host.to_record(self.table).actions]

    def sent(self):
        """What the element has emitted since this was last asked."""
        return self.element.evaluate("table => table.sent.splice(0)")

    def carry(self):
        """Hand the host what the element has emitted, late enough for any time that it claims."""
        letters = self.sent()
        self.now += max((one["message"].get("at_ms", 0) for one in letters), default=0)
        for letter in letters:
            self.say(letter["seat"], letter["message"])
        return [letter["message"] for letter in letters]

    def say(self, seat, message):
        step = host.receive(self.table, seat, message, now_ms=self.now, templates=self.templates)
        self._deliver(step)

    def act(self, action, **times):
        self.say(int(action.partition(":")[0]), host.Act(self.table.position, action, **times))

    def wait(self):
        """Go to the host's next deadline, if it has one."""
        self.now = max(self.now, self.deadline or 0)
        self._deliver(host.tick(self.table, now_ms=self.now, templates=self.templates))

    def _deliver(self, step):
        self.table, self.deadline = step.table, step.deadline_ms
        mail = [[host.dumps(one.message), one.seat] for one in step.mail if one.seat in self.seats]
        deliver = """async (table, mail) => {
            const shown = new Promise(done => table.addEventListener("shown", done, {once: true}));
            for (const [message, seat] of mail) table.receive(message, seat);
            if (table.shadowRoot.getElementById("felt").ariaBusy === "true") await shown;
        }"""
        if mail:
            self.element.evaluate(deliver, mail)
