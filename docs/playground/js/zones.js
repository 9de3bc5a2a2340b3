// The places where cards lie. Each keeps the elements of the cards that stay, and so the focus.

import { cardElement } from "./cards.js";
import { html, part } from "./dom.js";

const TITLES = {
  captured: "captured",
  hands: "hand",
  piles: "pile",
  pools: "pool",
  shared: "shared pile",
  shown: "card played",
  stock: "stock",
  stocks: "stock",
  table: "table",
};
const SPREAD = ["hands", "table", "shown"];
const PICKABLE = ["hands", "table"];

const kindOf = (key) => key.split("-")[0];

export const findZone = (key) => part("felt").querySelector(`[data-zone="${key}"]`);
export const cardsIn = (key) => [...(findZone(key)?.firstChild.children ?? [])];

export function zoneElement(key) {
  const kind = kindOf(key);
  const shape = SPREAD.includes(kind) ? "pg-spread" : "pg-heap";
  return html(
    "div",
    {
      class: `pg-zone ${shape} pg-${kind}`,
      "data-zone": key,
      role: "group",
      "aria-label": TITLES[kind],
    },
    html("div", { class: "pg-cards" }),
    html("span", { class: "pg-count" }),
  );
}

export function drawZone(key, { count, cards }) {
  const kind = kindOf(key);
  const zone = findZone(key) ?? part("middle").appendChild(zoneElement(key));
  const [holder, caption] = zone.children;
  const spread = SPREAD.includes(kind);
  const shown = spread ? cards : cards.slice(0, cards[0] ? undefined : 1).reverse();

  const spare = [...holder.children];
  const elements = shown.map((card) => {
    const kept = spare.findIndex((element) => (element.dataset.card ?? null) === card);
    if (kept >= 0) return spare.splice(kept, 1)[0];
    return cardElement(card, PICKABLE.includes(kind) ? "button" : "div");
  });
  for (const element of spare) element.remove();
  elements.forEach((element, place) => {
    if (holder.children[place] !== element) holder.insertBefore(element, holder.children[place]);
    if (!spread) scatter(element, count - shown.length + place, place < shown.length - 1);
  });

  zone.style.setProperty("--count", count);
  const where = kind === "captured" ? " captured" : ` in ${TITLES[kind]}`;
  caption.replaceChildren(html("b", {}, `${count}`), html("span", {}, where));
}

// A card of a heap lies a little askew, always in the same way for its height in the heap.
function scatter(element, height, covered) {
  element.style.setProperty("--askew", Math.sin(height * 2.4 + 0.5).toFixed(2));
  element.style.setProperty("--side", height % 2 ? 1 : -1);
  element.setAttribute("aria-hidden", covered);
}
