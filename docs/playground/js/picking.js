// A person's turn: picking a card and those that go with it, or pressing an action's button.
// What is lit comes from the scene's list of plays, and any choice may be sent: the engine refuses
// what is not legal, and says why. Elements are picked, not faces, since a pack may repeat a card.

import { cardName, cardText } from "./cards.js";
import { enable, html, part } from "./dom.js";
import { isTyping, keyOf } from "./keys.js";

const MOST_OFFERS = 6;

const all = (selector) => [...part("felt").querySelectorAll(selector)];
const hand = () => all(".pg-hand [data-card]");
const spread = () => all(".pg-spread [data-card]");
const face = (element) => element.dataset.card;

// What is left of `cards` without `some`, copies counted; null if it does not hold them all.
function without(cards, some) {
  const left = [...cards];
  for (const card of some) {
    if (!left.includes(card)) return null;
    left.splice(left.indexOf(card), 1);
  }
  return left;
}

export function setUpPicking(director) {
  let plays = []; // those made by picking cards
  let others = [];
  let picked = []; // the card from the hand first
  let waiting = "";
  let hadFocus = false;

  function reset(offered, why = "") {
    plays = offered.filter(({ cards }) => cards);
    others = offered.filter(({ cards }) => !cards);
    [picked, waiting] = [[], why];
    draw();
  }

  const held = () => (hand().includes(picked[0]) ? picked[0] : null);

  // The plays that the picked cards are part of, each with the cards that it still lacks.
  const fitting = () =>
    plays
      .filter(({ cards }) => !held() || cards[0] === face(held()))
      .map((play) => ({ ...play, lacking: without(play.cards, picked.map(face)) }))
      .filter(({ lacking }) => lacking);

  function draw() {
    const fits = fitting();
    const catches = fits.filter(({ cards }) => cards.length > 1);
    const restricted = new Set(plays.map(({ cards }) => cards[0])).size < hand().length;
    const leads = catches.length || picked.length || !restricted ? catches : fits;
    const lit = new Set(leads.flatMap(({ cards, lacking }) => (held() ? lacking : cards[0])));
    for (const element of [...hand(), ...spread()]) {
      const isPicked = picked.includes(element);
      const isLit = !isPicked && lit.has(face(element));
      element.setAttribute("aria-pressed", isPicked);
      element.setAttribute("aria-label", cardName(face(element)) + (isLit ? ", lit" : ""));
      element.classList.toggle("pg-lit", isLit);
      element.classList.remove("pg-caught");
      enable(element, plays.length > 0);
    }

    const offers = held() ? catches.slice(0, MOST_OFFERS).map(catchButton) : [];
    if (held() && catches.length > MOST_OFFERS)
      offers.push(`and ${catches.length - MOST_OFFERS} more`);
    part("offers").replaceChildren(
      ...(offers.length ? ["Take:", ...offers] : [waiting || prompt(fits, catches)]),
      ...others.map((play) => offerButton(play, play.label)),
    );

    const whole = held() && fits.find(({ lacking }) => !lacking.length);
    const [first, ...rest] = picked.map(face).map(cardText);
    const attempt = `Play ${first}${rest.length ? ` with ${rest.join(" ")}` : ""}`;
    part("commit").textContent = whole ? whole.label : held() ? attempt : "Pick a card";
    part("commit").classList.toggle("pg-gold", !!whole);
    enable(part("commit"), !!held());
  }

  function prompt(fits, catches) {
    if (!plays.length) return others.length ? "Your turn:" : "";
    if (!held())
      return `Your turn. ${catches.length ? "The lit cards can capture" : "Pick a card"}.`;
    if (!spread().length && fits.length) return "";
    return `${cardText(face(held()))} takes nothing${picked.length > 1 ? " with those cards" : ""}.`;
  }

  const catchButton = (play) => offerButton(play, play.cards.slice(1).map(cardText).join(" "));
  const offerButton = ({ action, why }, label) =>
    html(
      "button",
      { type: "button", click: () => send({ action }) },
      html("b", {}, label),
      why && ` ${why}`,
    );

  function send(choice) {
    hadFocus = part("choices").contains(document.activeElement);
    director.sendTimed({ do: "play", ...choice });
  }

  function pick(element) {
    if (!element || !plays.length) return;
    const joins = !hand().includes(element) || (held() && element.matches(".pg-lit"));
    if (element === held()) picked = [];
    else if (picked.includes(element)) picked.splice(picked.indexOf(element), 1);
    else if (joins) picked.push(element);
    else picked = [element, ...(held() ? [] : picked)];
    draw();
  }

  part("felt").addEventListener("click", ({ target }) => pick(target.closest("button.pg-card")));
  part("commit").addEventListener("click", () => held() && send({ cards: picked.map(face) }));
  document.addEventListener("keydown", (event) => {
    if (!plays.length || isTyping(event)) return;
    const [key, cards] = [keyOf(event), [...spread(), ...hand()]];
    const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (/^[1-9]$/.test(key)) {
      pick(hand()[key - 1]);
      hand()[key - 1]?.focus();
    } else if (along && cards.includes(event.target)) {
      cards.at((cards.indexOf(event.target) + along) % cards.length).focus();
      event.preventDefault();
    }
  });

  director.on("motion", () => reset([]));
  director.on("scene", (scene) => {
    const offered = (scene.running && scene.plays) || [];
    part("choices").hidden = !scene.plays;
    reset(offered, offered.length ? "" : whyWait(scene));
    part("commit").hidden = !scene.picks;
    part("commit").classList.toggle("pg-unneeded", !!scene.outcome);
    if (offered.length && hadFocus) {
      hadFocus = false;
      const next = plays.length ? hand()[0] : part("offers").querySelector("button");
      if ([document.body, part("commit")].includes(document.activeElement))
        next?.focus({ preventScroll: true });
    }
  });
}

const whyWait = ({ running, seats, turn }) => (running ? `${seats[turn].name} is thinking…` : "");
