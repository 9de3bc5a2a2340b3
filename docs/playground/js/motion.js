// Cards in flight. The zones are drawn as they will lie, and stand-ins fly in to fill the gaps.

import { cardElement } from "./cards.js";
import { html, part } from "./dom.js";
import { cardsIn, drawZone, findZone, placeZone } from "./zones.js";

const EASING = "cubic-bezier(.3, .1, .2, 1)";
const FLIP_MS = 200;
const FLIGHT_MS = 420;
const HOLD_MS = 650;
const STAGGER_MS = 45;
const MOST_STAND_INS = 8;

const felt = part("felt");
const still = matchMedia("(prefers-reduced-motion: reduce)");
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ended = (animations) => Promise.allSettled(animations.map(({ finished }) => finished));

// Where an element lies on the felt, leaving out any tilt.
function poseOf(element) {
  const box = element.getBoundingClientRect();
  const origin = felt.getBoundingClientRect();
  return {
    x: box.x + box.width / 2 - origin.x,
    y: box.y + box.height / 2 - origin.y,
    width: element.offsetHeight / 1.4,
    tilt: parseFloat(getComputedStyle(element).rotate) || 0,
    faceUp: "card" in element.dataset,
  };
}

// Makes a change, and slides the cards that it shifts from where they were. A card is known by
// its element, since a pack may repeat it, or by its face if a renumbered zone has redrawn it.
export function sliding(change) {
  if (still.matches) return void change();
  const cards = () => [...felt.querySelectorAll(":is(#pg-middle, .pg-side-by-side) [data-card]")];
  const before = new Map(cards().map((card) => [card, poseOf(card)]));
  const settled = change();
  for (const [card, pose] of [...before])
    if (!card.isConnected) before.set(card.dataset.card, pose);
  for (const card of cards()) {
    const [from, to] = [before.get(card) ?? before.get(card.dataset.card), poseOf(card)];
    if (!from || settled?.includes(card) || Math.hypot(from.x - to.x, from.y - to.y) < 2) continue;
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    card.animate({ transform }, { duration: 260, easing: EASING });
  }
}

export async function playBeats(beats, overtaken) {
  for (const beat of beats) {
    if (still.matches || overtaken()) return;
    await playBeat(beat);
  }
}

async function playBeat({ moves, zones, lit }) {
  for (const { from } of moves) placeZone(from, zones[from]);
  const starts = moves.map(({ from, cards }) =>
    cards.map((card, n) => poseOf(spot(from, card, n))),
  );
  const lying = new Set(felt.querySelectorAll(".pg-card"));
  let arriving;
  sliding(() => {
    for (const [key, zone] of Object.entries(zones)) drawZone(key, zone);
    return (arriving = moves.flatMap(({ to }) => cardsIn(to)).filter((card) => !lying.has(card)));
  });
  for (const card of felt.querySelectorAll(".pg-spread [data-card]"))
    card.classList.toggle("pg-caught", !!lit?.includes(card.dataset.card));

  const flights = moves.flatMap(({ to, cards }, move) => {
    const flipped = felt.matches(".pg-race") && cards.length === 1 && !starts[move][0].faceUp;
    const duration = flipped ? FLIP_MS : FLIGHT_MS;
    return cards.slice(0, MOST_STAND_INS).map((card, n) => {
      const end = poseOf(spot(to, card, n));
      return fly(card, starts[move][n], end, { duration, delay: n * STAGGER_MS });
    });
  });
  for (const card of arriving) card.style.visibility = "hidden";
  await ended(flights);
  for (const card of arriving) card.style.visibility = "";
  for (const { effect } of flights) effect.target.remove();
  if (lit) await sleep(HOLD_MS);
}

// The card's own element in a zone, or else the nearest thing to it.
function spot(key, card, place) {
  const cards = cardsIn(key);
  return (
    cards.findLast((element) => element.dataset.card === card) ??
    cards.at(-1 - place) ??
    cards[0] ??
    findZone(key).firstChild
  );
}

function fly(card, from, to, timing) {
  const standIn = html(
    "div",
    { class: "pg-flight", "aria-hidden": "true" },
    cardElement(card),
    cardElement(null),
  );
  standIn.style.setProperty("--card", `${to.width}px`);
  felt.append(standIn);
  const frame = ({ x, y, width, tilt, faceUp }) =>
    `translate(${x}px, ${y}px) perspective(600px) scale(${width / to.width}) ` +
    `rotate(${tilt}deg) rotateY(${faceUp && card ? 0 : -180}deg)`;
  return standIn.animate(
    { transform: [frame(from), frame(to)] },
    { ...timing, easing: EASING, fill: "both" },
  );
}

// A new game's cards are thrown out from a face-down heap in the middle, or from the middle itself.
export async function dealIn() {
  if (still.matches) return;
  const pack = part("middle").querySelector(".pg-heap .pg-back");
  const from = poseOf(pack ?? part("middle"));
  const cards = [...felt.querySelectorAll(".pg-zone .pg-card")].filter((card) => card !== pack);
  await ended(
    cards.map((card, place) => {
      const { x, y } = poseOf(card);
      const transform = [`translate(${from.x - x}px, ${from.y - y}px) rotate(-25deg)`, "none"];
      const delay = (place * 500) / cards.length;
      return card.animate(
        { transform, opacity: [0, 1, 1, 1] },
        { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" },
      );
    }),
  );
}
