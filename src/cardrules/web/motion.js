// Cards in flight. The zones are drawn as they will lie, and stand-ins fly in to fill the gaps.

import { cardElement } from "./cards.js";
import { html } from "./dom.js";

const EASING = "cubic-bezier(.3, .1, .2, 1)";
const FLIP_MS = 200;
const FACE_MS = 60; // by then a flip has turned far enough to show its face
const FLIGHT_MS = 420;
const HOLD_MS = 650;
const STAGGER_MS = 45;
const MOST_STAND_INS = 8;

const still = matchMedia("(prefers-reduced-motion: reduce)");
const isStill = (felt) => still.matches || document.hidden || !felt.element.offsetWidth;
const ended = (animations) => Promise.allSettled(animations.map(({ finished }) => finished));

// Where an element lies on the felt, leaving out any tilt.
function poseOf(felt, element) {
  const box = element.getBoundingClientRect();
  const origin = felt.element.getBoundingClientRect();
  return {
    x: box.x + box.width / 2 - origin.x,
    y: box.y + box.height / 2 - origin.y,
    width: element.offsetHeight / 1.4,
    tilt: parseFloat(getComputedStyle(element).rotate) || 0,
    faceUp: "card" in element.dataset,
  };
}

// Draws zones, and slides the cards that this shifts from where they were. A card is known by its
// element, since a pack may repeat it, or by its face if a renumbered zone has redrawn it.
export function slideTo(felt, zones, isFlying = () => false) {
  if (isStill(felt)) return felt.drawZones(zones);
  const cards = () => felt.all(":is(#middle, .side-by-side) [data-card]");
  const before = new Map(cards().map((card) => [card, poseOf(felt, card)]));
  felt.drawZones(zones);
  for (const [card, pose] of [...before])
    if (!card.isConnected) before.set(card.dataset.card, pose);
  for (const card of cards()) {
    const [from, to] = [before.get(card) ?? before.get(card.dataset.card), poseOf(felt, card)];
    if (!from || isFlying(card) || Math.hypot(from.x - to.x, from.y - to.y) < 2) continue;
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    card.animate({ transform }, { duration: 260, easing: EASING });
  }
}

// If the last beat was a flip, it gives the time at which the card's face could first be seen.
export async function playBeats(felt, beats, overtaken) {
  let seenAt;
  for (const beat of beats) {
    if (isStill(felt) || overtaken()) return undefined;
    seenAt = await playBeat(felt, beat);
  }
  return seenAt;
}

async function playBeat(felt, { moves, from, zones, lit }) {
  felt.drawZones(from);
  const pose = (id, card, place) => poseOf(felt, spot(felt, id, card, place));
  const starts = moves.map(({ source, cards }) => cards.map((card, n) => pose(source, card, n)));
  const lying = new Set(felt.all(".card"));
  const arriving = () =>
    moves.flatMap(({ target }) => felt.cardsIn(target)).filter((card) => !lying.has(card));
  slideTo(felt, zones, (card) => arriving().includes(card));
  for (const card of felt.all(".spread [data-card]"))
    card.classList.toggle("caught", !!lit?.includes(card.dataset.card));

  const flip = felt.element.matches(".race") && starts.flat().length === 1 && !starts[0][0].faceUp;
  const duration = flip ? FLIP_MS : FLIGHT_MS;
  const flights = moves.flatMap(({ target, cards }, move) =>
    cards.slice(0, MOST_STAND_INS).map((card, n) => {
      const timing = { duration, delay: n * STAGGER_MS };
      return fly(felt, card, starts[move][n], pose(target, card, n), timing);
    }),
  );
  const [hidden, began] = [arriving(), performance.now()];
  for (const card of hidden) card.style.visibility = "hidden";
  await ended(flights);
  for (const card of hidden) card.style.visibility = "";
  for (const { effect } of flights) effect.target.remove();
  if (lit) await ended([felt.element.animate({}, HOLD_MS)]);
  return flip ? began + FACE_MS : undefined;
}

// Brings whatever is in flight to its end.
export function hurry(felt) {
  for (const animation of felt.element.getAnimations({ subtree: true }))
    if (animation.constructor === Animation) animation.finish(); // not those of the styles
}

// The card's own element in a zone, or else the nearest thing to it.
function spot(felt, id, card, place) {
  const cards = felt.cardsIn(id);
  return (
    cards.findLast((element) => element.dataset.card === card) ??
    cards.at(-1 - place) ??
    cards[0] ??
    felt.zone(id).firstChild
  );
}

function fly(felt, card, from, to, timing) {
  const sides = [cardElement(card), cardElement(null)];
  const standIn = html("div", { class: "flight", "aria-hidden": "true" }, ...sides);
  standIn.style.setProperty("--card", `${to.width}px`);
  felt.element.append(standIn);
  const frame = ({ x, y, width, tilt, faceUp }) =>
    `translate(${x}px, ${y}px) perspective(600px) scale(${width / to.width}) ` +
    `rotate(${tilt}deg) rotateY(${faceUp && card ? 0 : -180}deg)`;
  return standIn.animate(
    { transform: [frame(from), frame(to)] },
    { ...timing, easing: EASING, fill: "both" },
  );
}

// A new game's cards are thrown out from a face-down heap in the middle, or from the middle itself.
export function dealIn(felt) {
  if (isStill(felt)) return;
  const [pack] = felt.all("#middle .heap .back");
  const from = poseOf(felt, pack ?? felt.all("#middle")[0]);
  const cards = felt.all(".zone .card").filter((card) => card !== pack);
  const poses = cards.map((card) => poseOf(felt, card));
  poses.forEach(({ x, y }, place) => {
    const transform = [`translate(${from.x - x}px, ${from.y - y}px) rotate(-25deg)`, "none"];
    const delay = (place * 500) / cards.length;
    cards[place].animate(
      { transform, opacity: [0, 1, 1, 1] },
      { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" },
    );
  });
}
