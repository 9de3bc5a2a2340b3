// Snitch'ems: picking a card and its catch. What is lit comes from the scene's list of plays, and
// any choice may be sent: the engine refuses what is not legal, and says why.

import { cardName, cardText } from "./cards.js";
import { enable, html, part } from "./dom.js";
import { isTyping } from "./keys.js";
import { cardsIn } from "./zones.js";

const MOST_OFFERS = 6;

export function setUpPicking(director) {
  let plays = [];
  let held = null;
  let caught = new Set();
  let hadFocus = false;

  const hand = () => cardsIn(`hands-${director.scene.near}`).filter((card) => card.dataset.card);

  function reset(offered) {
    [plays, held, caught] = [offered, null, new Set()];
    draw();
  }

  function draw(waiting = "") {
    const captures = plays.filter(({ taken }) => taken.length);
    const fitting = captures.filter(
      ({ card, taken }) =>
        (!held || card === held) && [...caught].every((one) => taken.includes(one)),
    );
    for (const element of hand()) {
      const { card } = element.dataset;
      mark(element, card === held, !held && fitting.some((play) => play.card === card));
    }
    for (const element of cardsIn("table")) {
      const { card } = element.dataset;
      mark(element, caught.has(card), !!held && fitting.some(({ taken }) => taken.includes(card)));
    }
    const offers = held ? fitting.slice(0, MOST_OFFERS).map(offer) : [];
    if (held && fitting.length > MOST_OFFERS)
      offers.push(`and ${fitting.length - MOST_OFFERS} more`);
    part("offers").replaceChildren(
      ...(offers.length ? ["Take:", ...offers] : [waiting || prompt(captures)]),
    );
    const [picked, catchText] = [held && cardText(held), [...caught].map(cardText).join(" ")];
    part("commit").textContent = !held
      ? "Pick a card"
      : caught.size
        ? `Take ${catchText}`
        : `Trail ${picked}`;
    const listed = plays.some(
      ({ card, taken }) =>
        card === held && taken.length === caught.size && taken.every((one) => caught.has(one)),
    );
    part("commit").classList.toggle("pg-gold", listed);
    enable(part("commit"), !!held);
  }

  function prompt(captures) {
    if (!plays.length) return "";
    if (held) return `${cardText(held)} captures nothing${caught.size ? " with those cards" : ""}.`;
    return captures.length
      ? "Your turn. The lit cards can capture."
      : "Your turn. Nothing captures, so trail a card.";
  }

  function mark(element, picked, lit) {
    element.setAttribute("aria-pressed", picked);
    element.setAttribute("aria-label", cardName(element.dataset.card) + (lit ? ", lit" : ""));
    element.classList.toggle("pg-lit", lit);
    element.classList.remove("pg-caught");
    enable(element, plays.length > 0);
  }

  const offer = ({ card, taken, why }) =>
    html(
      "button",
      { type: "button", click: () => play(card, taken) },
      html("b", {}, taken.map(cardText).join(" ")),
      ` ${why}`,
    );

  function play(card, taken) {
    hadFocus = part("choices").contains(document.activeElement);
    director.send({ do: "play", moment: director.scene.moment, card, taken });
  }

  function pick(element) {
    const card = element?.dataset.card;
    if (!card || !plays.length) return;
    if (hand().includes(element)) {
      if (held) caught = new Set();
      held = held === card ? null : card;
    } else if (!caught.delete(card)) caught.add(card);
    draw();
  }

  part("felt").addEventListener("click", ({ target }) => pick(target.closest("button.pg-card")));
  part("commit").addEventListener("click", () => held && play(held, [...caught]));
  document.addEventListener("keydown", (event) => {
    if (!plays.length || isTyping(event)) return;
    const cards = [...cardsIn("table"), ...hand()];
    const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (/^[1-9]$/.test(event.key)) {
      pick(hand()[event.key - 1]);
      hand()[event.key - 1]?.focus();
    } else if (along && cards.includes(event.target)) {
      cards.at((cards.indexOf(event.target) + along) % cards.length).focus();
      event.preventDefault();
    }
  });

  director.on("motion", () => reset([]));
  director.on("scene", (scene) => {
    part("choices").hidden = !scene.plays;
    reset(scene.running ? (scene.plays ?? []) : []);
    if (!plays.length) draw(whyWait(scene));
    if (plays.length && hadFocus) {
      hadFocus = false;
      if ([document.body, part("commit")].includes(document.activeElement))
        hand()[0].focus({ preventScroll: true });
    }
  });
}

function whyWait({ outcome, running, seats, turn, at, length }) {
  if (outcome) return "";
  if (running) return `${seats[turn].name} is thinking…`;
  return at < length ? "Looking back through the game." : "Paused. Press Play to go on.";
}
