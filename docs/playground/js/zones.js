// The places where cards lie. Each keeps the elements of the cards that stay, and so the focus.
//
// A zone's shape is a "hand", a "spread", a "heap", a "fan" that shows a heap's top few cards, or
// the place where a card is "shown" on its way.

import { cardElement } from "./cards.js";
import { html, part } from "./dom.js";

const SIDE_BY_SIDE = ["hand", "spread", "shown"];
const PICKABLE = ["hand", "spread"];

export const findSeat = (seat) => part("felt").querySelector(`[data-seat="${seat}"]`);
export const findZone = (key) => part("felt").querySelector(`[data-zone="${CSS.escape(key)}"]`);
export const cardsIn = (key) => [...(findZone(key)?.firstChild.children ?? [])];

// A zone's element. A new one goes before its seat or in the middle, in the game's order of zones.
export function placeZone(key, { caption, seat, order, shape }) {
  const found = findZone(key);
  if (found) return found;
  const zone = html(
    "div",
    {
      class: `pg-zone pg-${shape} ${SIDE_BY_SIDE.includes(shape) ? "pg-side-by-side" : "pg-stack"}`,
      "data-zone": key,
      "data-order": order,
      role: "group",
      "aria-label": caption,
    },
    html("div", { class: "pg-cards" }),
    html("span", { class: "pg-count" }),
  );
  const holder = seat === null ? part("middle") : findSeat(seat).querySelector(".pg-zones");
  const next = [...holder.children].find((other) => other.dataset.order > order);
  return holder.insertBefore(zone, next ?? null);
}

export function drawZone(key, drawn) {
  const { caption, shape, count, cards } = drawn;
  const zone = placeZone(key, drawn);
  const [holder, label] = zone.children;
  const stacked = !SIDE_BY_SIDE.includes(shape);
  const shown = stacked ? cards.slice(0, cards[0] ? undefined : 1).reverse() : cards;
  const heightOf = (place) => `${count - shown.length + place}`;

  // In a stack a card is known by its height too, since it may lie on its twin.
  const spare = [...holder.children];
  const elements = shown.map((card, place) => {
    const kept = spare.findIndex(
      ({ dataset }) =>
        (dataset.card ?? null) === card && !(stacked && card && dataset.height !== heightOf(place)),
    );
    if (kept >= 0) return spare.splice(kept, 1)[0];
    return cardElement(card, PICKABLE.includes(shape) ? "button" : "div");
  });
  for (const element of spare) element.remove();
  elements.forEach((element, place) => {
    if (holder.children[place] !== element) holder.insertBefore(element, holder.children[place]);
    if (stacked) scatter(element, heightOf(place), shown.length - 1 - place, shape);
  });

  zone.style.setProperty("--count", count);
  zone.style.setProperty("--drawn", shown.length);
  label.replaceChildren(html("span", {}, `${caption} `), html("b", {}, `${count}`));
}

// A card of a stack lies a little askew, always in the same way for its height in the stack.
function scatter(element, height, depth, shape) {
  element.dataset.height = height;
  element.style.setProperty("--askew", Math.sin(height * 2.4 + 0.5).toFixed(2));
  element.style.setProperty("--depth", depth);
  element.setAttribute("aria-hidden", depth > 0 && shape === "heap");
}
