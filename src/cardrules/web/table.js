// What is behind the element: it shows each position in turn, and keeps the clock of reactions.
//
// A position has its number, the scene of each seat at this screen, and once it shows, a time `at`.

import { beatsOf } from "./beats.js";
import { cardText } from "./cards.js";
import { fill, html, setText } from "./dom.js";
import { Felt, screenHeight } from "./felt.js";
import { listen, stopListening } from "./keys.js";
import { dealIn, hurry, playBeats, slideTo } from "./motion.js";
import { Pads } from "./pads.js";
import { Picking } from "./picking.js";

// Play goes on at speed after a call that won nothing, so its reason outlasts the next flips.
const REASON_MS = 6000;
// A game of turns shows every move, unless it falls further behind than this.
const MOST_BEHIND = 3;

const div = (id, attributes, ...children) =>
  html("div", { id, class: id, ...attributes }, ...children);
const line = (id, attributes, ...children) =>
  html("p", { id, class: id, ...attributes }, ...children);
const button = (id, kind) => html("button", { id, type: "button", class: kind });

// "Next game" is where nothing else is ever pressed: a call that is too late must not deal.
const skeleton = () =>
  div(
    "root",
    { hidden: true },
    div(
      "frame",
      { tabindex: -1 },
      line("reconnecting", { role: "status", hidden: true }),
      html("slot", { name: "frame" }),
      div(
        "felt",
        { role: "group" },
        div("far", { class: "row" }),
        div("middle", { class: "row" }),
        line("status", { "aria-live": "polite" }),
        div("near", { class: "row" }),
        div("result", { class: "banner", role: "alert", tabindex: -1, hidden: true }),
        div("cover", { class: "banner", hidden: true }, button("uncover", "gold")),
        html("slot", {}),
      ),
      div(
        "rail",
        {},
        div(
          "line",
          {},
          line("notice", { role: "alert" }),
          html(
            "p",
            { class: "latest", "aria-live": "polite" },
            html("span", { id: "latest" }),
            html("span", { id: "timing" }),
          ),
          html("slot", { name: "rail" }),
          Object.assign(button("wake", "gold"), { hidden: true }),
          Object.assign(button("next", "gold"), { hidden: true }),
        ),
        div(
          "choices",
          { hidden: true },
          div("offers", {}, html("span", { id: "prompt" }), html("span", { id: "more" })),
          button("commit"),
        ),
        div("pads", { hidden: true }),
      ),
    ),
    div(
      "foot",
      { hidden: true },
      html(
        "details",
        { id: "rules" },
        html("summary", { id: "help-title" }),
        html("ul", { id: "help" }),
      ),
      button("resign"),
      div("asking", { hidden: true }, line("question"), button("leave"), button("stay")),
    ),
  );

const CAPTIONS = {
  reconnecting: "reconnecting",
  wake: "go-on",
  next: "rematch",
  "help-title": "help",
  resign: "resign",
  question: "resign.ask",
  leave: "resign",
  stay: "resign.no",
};

// The scenes of the people at this screen. A bot's seat is not theirs to play.
const peopleAt = ({ scenes }) =>
  [...scenes.values()]
    .filter(({ seat, seats }) => seat !== null && !seats[seat].bot)
    .sort((a, b) => a.seat - b.seat);

export class Table {
  shown = null; // the position on show
  latest = null; // the newest that has come
  scene = null; // the one that is drawn
  away = [];

  #host;
  #root;
  #styled;
  #seats = new Set(); // whose updates it has been given
  #backlog = [];
  #playing = false;
  #viewer = null; // whose secret cards may be shown
  #noticeUntil = 0;
  #suggestion = null;
  #lostFocus = false;
  #watching;

  constructor(host) {
    this.#host = host;
    this.#root = host.attachShadow({ mode: "open" });
    const sheets = ["felt", "cards", "rail"].map((name) =>
      html("link", { rel: "stylesheet", href: new URL(`${name}.css`, import.meta.url) }),
    );
    const loaded = (sheet) => new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
    this.#styled = Promise.all(sheets.map(loaded)).then(() => (this.part("root").hidden = false));
    this.#root.append(...sheets, skeleton());
    this.felt = new Felt(this);
    this.pads = new Pads(this);
    this.picking = new Picking(this);

    const ask = (type) => this.send(this.scene.seat, { type, position: this.latest.position });
    const confirm = (asking) => {
      this.part("asking").hidden = !asking;
      this.part(asking ? "stay" : "frame").focus({ preventScroll: true });
    };
    // The second click of a double click answers no question.
    const clicks = {
      next: () => ask("host.rematch"),
      wake: () => this.send(this.scene.seat, { type: "host.join" }),
      resign: () => confirm(true),
      stay: ({ detail }) => detail < 2 && confirm(false),
      leave: ({ detail }) => detail < 2 && (confirm(false), ask("host.resign")),
      uncover: () => {
        this.#viewer = this.scene.seat;
        this.#draw(this.shown);
        this.tell("shown", { position: this.shown.position });
      },
    };
    for (const [id, click] of Object.entries(clicks))
      this.part(id).addEventListener("click", click);
  }

  part = (id) => this.#root.getElementById(id);
  label = (id, values = {}) => fill(this.scene.labels[id] ?? "", values);
  tell = (type, detail) => this.#host.dispatchEvent(new CustomEvent(type, { detail }));
  send = (seat, message) => this.tell("send", { seat, message });

  get people() {
    return this.shown ? peopleAt(this.shown).map(({ seat }) => seat) : [];
  }

  // Whether a press can come to anything.
  get isLive() {
    const { paused, reconnecting } = this.#host;
    return !!this.latest && this.shown?.status === "playing" && !paused && !reconnecting;
  }

  connect() {
    listen(this.#host, (key, event) => {
      if (!this.shown) return;
      this.pads.onKey(key, event);
      if (!event.defaultPrevented) this.picking.onKey(key, event);
    });
    let fittedTo;
    const refit = () => {
      const room = `${this.#host.offsetWidth} ${screenHeight()}`;
      if (room !== fittedTo && this.scene) this.felt.fit(true);
      fittedTo = room;
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(refit));
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    observer.observe(this.#host);
    signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("resize", refit, { signal });
    document.addEventListener("visibilitychange", () => hurry(this.felt), { signal });
  }

  disconnect() {
    stopListening(this.#host);
    this.#watching.abort();
  }

  clear() {
    [this.latest, this.#backlog, this.#suggestion] = [null, [], null];
    this.#seats.clear();
    this.#viewer = null;
    this.pads.clear();
    this.notify("");
    hurry(this.felt);
  }

  restartClock() {
    if (this.shown) this.shown.at = performance.now();
  }

  receive(message, seat = this.scene?.seat) {
    if (message.type === "host.update") return this.#update(message);
    if (!this.scene) return;
    if (message.type === "host.judged") this.pads.judged(seat, message);
    if (message.type !== "host.refused") return;
    this.picking.refused();
    const pressedTwice = this.scene.race && ["host.stale", "host.repeated"].includes(message.rule);
    if (!pressedTwice) this.notify(message.message, { rule: message.rule });
  }

  // The updates of several seats for one position come one by one, and are shown together.
  #update({ position, status, scene }) {
    if (!scene) throw new Error("<card-table> needs scenes: open the table with scenes=True");
    if (this.latest?.position !== position) {
      this.latest = { position, scenes: new Map(), movements: scene.movements };
      if (this.scene?.race && scene.race) this.pads.heard(position, scene.race);
      if (scene.race) hurry(this.felt);
    }
    this.latest.status = status;
    this.latest.scenes.set(scene.seat, scene);
    if (scene.seat !== null) this.#seats.add(scene.seat);
    if (![...this.#seats].every((seat) => this.latest.scenes.has(seat))) return;
    if (!this.#backlog.includes(this.latest)) this.#backlog.push(this.latest);
    if (!this.#playing) this.#play();
  }

  async #play() {
    this.part("felt").setAttribute("aria-busy", (this.#playing = true));
    try {
      await this.#styled;
      while (this.#backlog.length) await this.#show(this.#backlog.shift());
    } finally {
      this.part("felt").setAttribute("aria-busy", (this.#playing = false));
    }
    const suggestion = this.#suggestion;
    this.#suggestion = null;
    if (suggestion) this.suggest(...suggestion);
    if (this.shown) this.tell("shown", { position: this.shown.position });
  }

  async #show(position) {
    const [backlog, scene] = [this.#backlog, this.#sceneOf(position)];
    let seenAt;
    if (position !== this.shown) {
      if (performance.now() >= this.#noticeUntil || scene.result.length) this.notify("");
      if (this.scene && position.movements.length) {
        const behind = scene.race ? 0 : MOST_BEHIND;
        const overtaken = () => backlog !== this.#backlog || backlog.length > behind;
        this.#keepingFocus(() => this.picking.expect(scene));
        if (!scene.race) this.#drawStory(scene);
        const beats = beatsOf(this.felt.zones, position.movements, scene.zones);
        seenAt = await playBeats(this.felt, beats, overtaken);
      }
    }
    if (backlog !== this.#backlog) return; // the table was cleared meanwhile
    this.#draw(position);
    position.at ??= seenAt ?? performance.now();
  }

  // The scene of a person who is to decide. Where people have secrets from each other, the cards
  // stay covered until the next of them has the screen.
  #sceneOf(position) {
    const [{ scenes }, own] = [position, peopleAt(position)];
    if (own.length < 2) return own[0] ?? scenes.get(null) ?? [...scenes.values()][0];
    const isSecret = (zone, place) =>
      own.some(({ zones }) => `${zones[place]?.cards}` !== `${zone.cards}`);
    const hands = own[0].zones.some(
      (zone, place) => zone.shape === "hand" || isSecret(zone, place),
    );
    const least = own[0].race ? 1 : 0;
    const deciding = own.filter(({ actions, choices }) => actions.length > least || choices.length);
    const viewer = hands ? scenes.get(this.#viewer) : undefined;
    const scene = deciding.includes(viewer) ? viewer : (deciding[0] ?? viewer ?? own[0]);
    if (scene === viewer || !hands) return scene;
    const zones = scene.zones.map((zone, at) =>
      isSecret(zone, at) ? { ...zone, cards: [] } : zone,
    );
    const covered = deciding.length > 0;
    return { ...scene, zones, actions: [], choices: [], covered };
  }

  #draw(position) {
    const scene = this.#sceneOf(position);
    const another = position !== this.shown;
    [this.shown, this.scene] = [position, scene];
    this.#keepingFocus(() => {
      const dealt = this.felt.lay(scene, this.people);
      slideTo(this.felt, scene.zones);
      if (another || scene.story.length) this.#drawStory(scene);
      setText(this.part("status"), scene.status.join(" "));
      this.#drawLines("help", "li", scene.help);
      this.#drawLines("result", "p", scene.result);
      this.part("result").hidden = !scene.result.length;
      this.#drawControls();
      this.felt.fit();
      if (dealt) dealIn(this.felt);
    });
  }

  // A joiner's story may tell the whole game, of which the end is enough here.
  #drawStory({ story, movements, dealt }) {
    setText(this.part("latest"), (movements.length ? story : story.slice(-1)).join(" ") || dealt);
  }

  #drawLines(id, tag, lines) {
    if (this.part(id).textContent === lines.map((text) => `${text} `).join("")) return;
    this.part(id).replaceChildren(...lines.map((text) => html(tag, {}, `${text} `)));
  }

  drawControls() {
    if (this.scene) this.#keepingFocus(() => this.#drawControls());
  }

  #drawControls() {
    const { scene, part, label, people, isLive } = this;
    const { status } = this.shown;
    const has = (attribute) => this.#host.hasAttribute(attribute);
    for (const [id, caption] of Object.entries(CAPTIONS)) setText(part(id), label(caption));
    setText(part("uncover"), label("hand-over", { name: scene.seats[scene.seat]?.name }));
    part("felt").setAttribute("aria-label", label("table"));
    part("felt").classList.toggle("running", isLive);
    part("foot").hidden = false;
    part("reconnecting").hidden = !has("reconnecting");
    part("cover").hidden = !scene.covered || !isLive;
    part("wake").hidden = status !== "resting" || !people.length;
    const isOver = !["playing", "resting"].includes(status);
    part("next").hidden = !isOver || !people.length || has("no-rematch");
    const mayResign = isLive && people.length === 1 && !scene.seats[scene.seat].out;
    part("resign").hidden = !mayResign || has("no-resign");
    if (part("resign").hidden) part("asking").hidden = true;
    this.felt.drawSeats(scene, this.away);
    this.pads.draw();
    this.picking.draw();
  }

  // The focus never falls out of the table to the page. It goes to the result, or else to where
  // the next decision begins.
  #keepingFocus(change) {
    const had = this.#root.activeElement;
    change();
    if (!had) return;
    const [frame, result] = [this.part("frame"), this.part("result")];
    const isGone = !had.checkVisibility({ visibilityProperty: true });
    const isSpent = had === this.part("commit") && had.ariaDisabled === "true";
    const waits = had === frame && (this.#lostFocus || !result.hidden);
    if (!isGone && !isSpent && !waits) return;
    const cover = !this.part("cover").hidden && this.part("uncover");
    const next = result.hidden ? cover || this.picking.first : result;
    this.#lostFocus = !next;
    (next ?? frame).focus({ preventScroll: true });
  }

  suggest(action, reason) {
    if (this.#playing || !this.scene) return void (this.#suggestion = [action, reason]);
    this.picking.suggest(action);
    this.notify(reason, { advice: true });
  }

  // A sentence over the line that tells the last move. Cards get their suits' symbols.
  notify = (text, { rule, lasts = false, advice = false } = {}) => {
    const notice = this.part("notice");
    this.#noticeUntil = lasts ? performance.now() + REASON_MS : 0;
    notice.classList.toggle("advice", advice);
    if (!text) return notice.replaceChildren();
    const names = this.scene.seats.map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
    const cards = new RegExp(`\\b(?:${names.join("|")})\\b|\\b((?:10|[2-9AJQK])[CDHS])\\b`, "g");
    notice.replaceChildren(text.replace(cards, (name, card) => (card ? cardText(card) : name)));
    if (!rule || rule.startsWith("host.")) return;
    const link = this.#host.ruleLink(rule);
    const showRules = (event) => {
      event.preventDefault();
      this.part("rules").open = true;
      this.part("rules").scrollIntoView({ block: "nearest" });
    };
    const attributes = link
      ? { href: link.href, target: "_blank" }
      : { href: "#", click: showRules };
    notice.append(" ", html("a", attributes, link?.text ?? this.label("help")));
  };
}
