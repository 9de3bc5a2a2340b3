// A person's decision: picking cards, or pressing an action's button. What is lit comes from the
// scene, and any pick may be sent: the rules refuse what is not legal, and say why. Elements are
// picked, not faces, since a pack may repeat a card.

import { cardName, cardText, without } from "./cards.js";
import { enable, fill, html, isEnabled, setChildren, setText } from "./dom.js";

const MOST_OFFERS = 6;
const NOTHING = { actions: [], choices: [], attempts: [] };

const face = (element) => element.dataset.card;
const holds = (cards, some) => without(cards, some).length === cards.length - some.length;
const spelled = (cards) => cards.map(cardText).join(" ");

// A race's one ordinary move has a pad's button instead.
const decides = ({ race, actions, choices }) => !race || actions.length > 1 || choices.length > 0;
const offerOf = (scene) => JSON.stringify([scene.seat, scene.actions, scene.choices]);

export class Picking {
  #table;
  #open = NOTHING; // the scene whose offers stand
  #picked = []; // the card that leads comes first
  #buttons = new Map();
  #commit = null; // the notation that the main button sends
  #sent = false;

  constructor(table) {
    this.#table = table;
    table.felt.element.addEventListener("click", ({ target }) =>
      this.#pick(target.closest("button.card")),
    );
    table.part("commit").addEventListener("click", () => this.#send(this.#commit));
  }

  #hand = () => this.#table.felt.all(".own .hand [data-card]");
  #cards = () => this.#table.felt.all("button.card");
  #plays = () => this.#open.actions.filter(({ cards }) => cards.length);
  #isInHand = (cards) => holds(this.#hand().map(face), cards);
  #held = () => (this.#leads(this.#picked[0]) ? this.#picked[0] : null);
  #leads = (element) =>
    !!element &&
    (this.#hand().includes(element) ||
      this.#plays().some(({ cards }) => cards[0] === face(element) && !this.#isInHand([cards[0]])));

  // Picks outlast an update that leaves the offers as they were: another seat has decided.
  expect(scene) {
    if (!this.#sent && offerOf(scene) === offerOf(this.#open)) return;
    [this.#open, this.#picked] = [NOTHING, []];
    this.#drawPicks();
  }

  draw() {
    const { scene, part, isLive, people } = this.#table;
    const open = isLive && people.includes(scene.seat) && decides(scene) ? scene : NOTHING;
    if (offerOf(open) !== offerOf(this.#open)) this.#picked = [];
    this.#picked = this.#picked.filter(({ isConnected }) => isConnected);
    [this.#open, this.#sent] = [open, false];
    part("choices").hidden = scene.seat === null || !(decides(scene) || scene.prompt);
    const picks = scene.zones.some(({ shape }) => shape === "hand") || this.#plays().length > 0;
    part("commit").hidden = !picks && !open.choices.length;
    this.#drawPicks();
  }

  refused() {
    this.#sent = false;
  }

  // Picks the cards of an action, or marks its button, and sends nothing.
  suggest(notation) {
    const named = notation.match(/\b(?:10|[2-9AJQK])[CDHS]\b/g) ?? [];
    const free = [...new Set([...this.#hand(), ...this.#cards()])];
    this.#picked = named
      .map((card) => free.findIndex((one) => one && face(one) === card))
      .flatMap((place) => (place < 0 ? [] : free.splice(place, 1, null)));
    this.#drawPicks();
    this.#buttons.get(notation)?.classList.add("wanted");
  }

  onKey(key, event) {
    if (!this.#cards().some(isEnabled)) return;
    const [cards, [target]] = [this.#cards().filter(isEnabled), event.composedPath()];
    const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (/^[1-9]$/.test(key)) {
      this.#pick(this.#hand()[key - 1]);
      this.#hand()[key - 1]?.focus();
    } else if (along && cards.includes(target)) {
      cards.at((cards.indexOf(target) + along) % cards.length).focus();
      event.preventDefault();
    }
  }

  // Where the keyboard starts on a new decision.
  get first() {
    const offered = this.#table.part("offers").querySelector("button");
    return this.#hand().find(isEnabled) ?? offered;
  }

  #pick(element) {
    if (!element || !isEnabled(element)) return;
    const [picked, held, { choices }] = [this.#picked, this.#held(), this.#open];
    const several = choices.some(({ sizes }) => Math.max(...sizes) > 1);
    if (element === held && !several) this.#picked = [];
    else if (picked.includes(element)) picked.splice(picked.indexOf(element), 1);
    else if (several || !this.#leads(element) || (held && element.matches(".lit")))
      picked.push(element);
    else this.#picked = [element, ...(held ? [] : picked)];
    this.#drawPicks();
  }

  #send(action) {
    const { send, shown, scene } = this.#table;
    if (!action || this.#sent) return;
    this.#sent = true;
    send(scene.seat, { type: "host.act", position: shown.position, action });
  }

  #drawPicks() {
    const { part, label } = this.#table;
    const { actions, choices, attempts } = this.#open;
    const [plays, held, picked] = [this.#plays(), this.#held(), this.#picked.map(face)];

    // The plays that the picked cards are part of. A catch takes cards that are not in the hand.
    const fits = plays.filter(
      ({ cards }) =>
        holds(cards, picked) && (!held || cards[0] === face(held) || this.#isInHand(cards)),
    );
    const catches = fits.filter(({ cards }) => cards.length > 1 && !this.#isInHand(cards));
    const wholes = [
      ...fits.filter(({ cards }) => cards.length === picked.length),
      ...choices.map((choice) => chosen(choice, picked)).filter(({ action }) => action),
    ];
    const playable = new Set([...plays, ...choices].flatMap(({ cards }) => cards));
    const restricted = this.#hand().some((element) => !playable.has(face(element)));
    const leads = catches.length || !(picked.length || restricted) ? catches : fits;
    const lit = new Set([
      ...leads.flatMap(({ cards }) =>
        held || this.#isInHand(cards) ? without(cards, picked) : cards[0],
      ),
      ...(restricted ? choices.flatMap(({ cards }) => cards) : []),
    ]);
    for (const element of this.#cards()) {
      const isPicked = this.#picked.includes(element);
      const isLit = !isPicked && lit.has(face(element));
      const card = cardName(face(element), label);
      const mayTry = attempts.length > 1 || this.#hand().includes(element);
      element.setAttribute("aria-pressed", isPicked);
      element.setAttribute("aria-label", isLit ? label("lit", { card }) : card);
      element.classList.toggle("lit", isLit);
      element.classList.remove("caught");
      enable(element, playable.has(face(element)) || (plays.length > 0 && mayTry));
    }

    // One whole action goes on the main button, and several each get their own.
    const listed = held && !choices.length ? catches : [];
    const several = choices.length > 1 ? choices.map((choice) => chosen(choice, picked)) : [];
    const buttons = [
      ...listed
        .slice(0, MOST_OFFERS)
        .map((one) => ({ ...one, label: spelled(one.cards.slice(1)) })),
      ...(wholes.length > 1
        ? wholes.filter((one) => fits.includes(one) && !listed.includes(one))
        : []),
      ...several,
      ...actions.filter(({ cards }) => !cards.length),
    ];
    const more = listed.length - MOST_OFFERS;
    setText(part("prompt"), listed.length ? label("take") : this.#prompt(catches, wholes));
    setText(part("more"), more > 0 ? label("pick.more", { count: more }) : "");
    this.#drawButtons(buttons);

    const [card, ...cards] = picked;
    const attempt = held && !wholes.length && !choices.length && attempts[cards.length ? 1 : 0];
    const whole = wholes.length === 1 && wholes[0];
    const tried = { card: card && cardText(card), cards: spelled(cards) };
    const idle = attempt ? label(cards.length ? "play-with" : "play", tried) : label("pick");
    const waiting = choices.length === 1 ? chosen(choices[0], picked).label : idle;
    this.#commit = whole
      ? whole.action
      : attempt && fill(attempt, { card, cards: cards.join(" ") });
    setText(part("commit"), whole ? whole.label : waiting);
    part("commit").classList.toggle("gold", !!whole);
    part("commit").classList.toggle("unneeded", several.length > 0 || !playable.size);
    enable(part("commit"), !!this.#commit);
  }

  #prompt(catches, wholes) {
    const { label, scene, isLive } = this.#table;
    const { actions, choices, attempts } = this.#open;
    const sizes = [...new Set(choices.flatMap(({ sizes }) => sizes))].sort((a, b) => a - b);
    const isRange = sizes.length > 2 && sizes.at(-1) - sizes[0] === sizes.length - 1;
    if (sizes.length)
      return label("pick.some", {
        count: isRange ? `${sizes[0]}–${sizes.at(-1)}` : sizes.join(", "),
      });
    if (!actions.length) return (isLive && scene.prompt) || "";
    if (!this.#plays().length) return label("turn");
    if (!this.#held()) return label(catches.length ? "pick.lit" : "pick.one");
    const takes = attempts.length > 1 && this.#table.felt.all(".spread [data-card]").length > 0;
    if (!takes || wholes.some(({ cards }) => cards.length > 1)) return "";
    const card = cardText(face(this.#held()));
    return label(this.#picked.length > 1 ? "pick.nothing-with" : "pick.nothing", { card });
  }

  #drawButtons(offers) {
    const { part } = this.#table;
    const old = this.#buttons;
    this.#buttons = new Map();
    for (const { key, action, label, reason } of offers) {
      const button =
        old.get(key ?? action) ??
        html("button", { type: "button" }, html("b", {}), html("span", {}));
      button.onclick = () => this.#send(action);
      button.classList.remove("wanted");
      setText(button.firstChild, label);
      setText(button.lastChild, reason ? ` ${reason}` : "");
      enable(button, !!action);
      this.#buttons.set(key ?? action, button);
    }
    setChildren(part("offers"), [part("prompt"), ...this.#buttons.values(), part("more")]);
  }
}

// A choice as the picked cards would make it. It has no action while they do not fit.
function chosen({ action, label, cards, sizes }, picked) {
  const fits = sizes.includes(picked.length) && holds(cards, picked);
  const ordered = without(cards, without(cards, picked));
  return {
    key: action,
    cards: ordered,
    action: fits && fill(action, { cards: ordered.join(" ") }),
    label: fill(label, { cards: fits ? spelled(ordered) : "…" }),
  };
}
