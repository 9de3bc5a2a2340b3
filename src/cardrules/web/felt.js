// The felt: seats clockwise round the middle, with the viewer's nearest, and the zones on it.

import { cardElement, cardName } from "./cards.js";
import { html, setChildren, setText } from "./dom.js";

// Where a card from a hand is held up before it goes, with its catch, to a stack.
export const SHOWN = { id: "", seat: null, order: Infinity, shape: "shown", count: 0, cards: [] };

const HEAP_DEPTH = 3;
const LONG_HAND = 5;
const LEAST_SCALE = 0.52;
const SCALE_STEP = 0.04;
const MARGIN_PX = 8;

export const isOpenSpread = ({ shape, seat, cards, count }) =>
  shape === "spread" && seat === null && (cards.length > 0 || !count);

export class Felt {
  zones = []; // as they are drawn
  #table;
  #plan;
  #scales = {};

  constructor(table) {
    this.#table = table;
    this.element = table.part("felt");
  }

  all = (selector) => [...this.element.querySelectorAll(selector)];
  seat = (seat) => this.element.querySelector(`[data-seat="${seat}"]`);
  zone = (id) => this.element.querySelector(`[data-zone="${CSS.escape(id)}"]`);
  cardsIn = (id) => [...(this.zone(id)?.firstChild.children ?? [])];

  // Seats the players, unless they sit so already. It says whether this is another deal.
  lay(scene, people) {
    const { part, label } = this.#table;
    const { seats, race, zones } = scene;
    const grabs = !!race?.touch && !zones.some(({ slapped }) => slapped);
    const deal = JSON.stringify([scene.title, grabs, seats.map((one) => [one.name, one.dealer])]);
    const hands = zones.some(({ shape }) => shape === "hand");
    const [was, near] = [this.#plan, hands ? scene.seat : people[0]];
    if (was?.deal === deal && was.near === near) return false;
    this.#plan = { deal, near };

    const nearby = hands ? 1 : Math.ceil((seats.length - 1) / 2) || 1;
    const first = (near ?? 0) - Math.floor((nearby - 1) / 2) + seats.length;
    const elements = seats.map((_, step) =>
      this.#seatElement(scene, (first + step) % seats.length),
    );
    part("near").replaceChildren(...elements.slice(0, nearby).reverse());
    part("far").replaceChildren(...elements.slice(nearby));
    const object = html("div", { class: "object", role: "img", "aria-label": label("object") });
    part("middle").replaceChildren(...(grabs ? [object] : []));
    this.element.classList.toggle("race", !!race);
    this.element.classList.toggle("with-hands", hands);
    this.element.classList.toggle("crowded", seats.length - nearby > 2);
    if (was?.deal !== deal) this.#scales = {};
    return was?.deal !== deal;
  }

  #seatElement(scene, seat) {
    const [{ name, dealer }, title] = [scene.seats[seat], this.#table.label("dealer")];
    const chip = { class: "dealer", role: "img", "aria-label": title, title };
    const who = [nameElement(scene.seats, seat), html("span", { class: "role" })];
    const kind = seat === scene.seat ? "seat own" : "seat";
    return html(
      "div",
      { class: kind, "data-seat": seat, role: "group", "aria-label": name },
      html(
        "div",
        { class: "plate" },
        html("span", { class: "who" }, ...who),
        dealer && html("span", chip, [...title][0].toUpperCase()),
      ),
      html("div", { class: "zones" }),
    );
  }

  drawSeats({ seats }, away) {
    seats.forEach(({ out, won, bot, notes, deciding, side }, seat) => {
      const [element, isAway] = [this.seat(seat), !bot && away.includes(seat)];
      element.setAttribute("aria-current", deciding);
      for (const [name, on] of Object.entries({ out, winner: won, bot, away: isAway }))
        element.classList.toggle(name, !!on);
      const colour = side === null ? "" : `hsl(${205 + side * 137} 85% 70%)`;
      element.firstChild.style.setProperty("--side", colour);
      const said = isAway ? [this.#table.label("away"), ...notes] : notes;
      setText(element.querySelector(".role"), said.join(" · "));
    });
  }

  // Each zone keeps the elements of the cards that stay, and so the focus.
  drawZones(zones) {
    const spread = zones.some(isOpenSpread);
    this.element.classList.toggle("with-spread", spread);
    this.zones = spread && !zones.some(({ id }) => id === SHOWN.id) ? [...zones, SHOWN] : zones;
    const drawn = this.zones.map((zone) => this.#drawZone(zone));
    for (const zone of this.all("[data-zone]")) if (!drawn.includes(zone)) zone.remove();
  }

  #drawZone(zone) {
    const { caption, shape, count, cards, showing } = zone;
    const element = this.zone(zone.id) ?? this.#place(zone);
    const [holder, label] = element.children;
    const stacked = shape === "stack";
    const depth = !stacked ? count : showing > 1 ? showing : HEAP_DEPTH;
    const faces = Array.from({ length: Math.min(count, depth) }, (_, at) =>
      stacked && !showing ? null : (cards[at] ?? null),
    );
    const shown = stacked ? faces.slice(0, faces[0] ? undefined : 1).reverse() : faces;
    // A known card at the foot of a face-down stack, such as a trump, peeks out from under it.
    const peeks = stacked && count > 1 && !cards[0] && !!cards[count - 1];
    if (peeks) shown.unshift(cards[count - 1]);
    const heightOf = (place) => `${count - shown.length + place}`;

    // In a stack a card is known by its height too, since it may lie on its twin.
    const spare = [...holder.children];
    const elements = shown.map((card, place) => {
      const kept = spare.findIndex(
        ({ dataset }) =>
          (dataset.card ?? null) === card &&
          !(stacked && card && dataset.height !== heightOf(place)),
      );
      if (kept >= 0) return spare.splice(kept, 1)[0];
      const made = cardElement(card, ["hand", "spread"].includes(shape) ? "button" : "div");
      if (card) made.setAttribute("aria-label", cardName(card, this.#table.label));
      return made;
    });
    setChildren(holder, elements);
    if (stacked) elements.forEach((one, at) => scatter(one, heightOf(at), shown.length - 1 - at));

    const form = stacked ? (showing > 1 ? "fan" : "heap") : "side-by-side";
    const marks = { slapped: zone.slapped, tapped: zone.tapped, long: count > LONG_HAND, peeks };
    const classes = ["zone", shape, form, ...Object.keys(marks).filter((mark) => marks[mark])];
    element.className = classes.join(" ");
    element.style.setProperty("--count", count);
    element.style.setProperty("--drawn", shown.length);
    if (shape !== "shown") {
      element.setAttribute("aria-label", caption);
      setText(label.firstChild, `${caption} `);
      setText(label.lastChild, `${count}`);
    }
    return element;
  }

  // A new zone goes before its seat or in the middle, in the game's order of zones.
  #place({ id, seat, order }) {
    const zone = html(
      "div",
      { "data-zone": id, "data-order": order, role: "group" },
      html("div", { class: "cards" }),
      html("span", { class: "count" }, html("span", {}), html("b", {})),
    );
    const holder = seat === null ? this.#table.part("middle") : this.seat(seat).lastChild;
    const next = [...holder.children].find((other) => Number(other.dataset.order) > order);
    return holder.insertBefore(zone, next ?? null);
  }

  // Shrinks the cards until the table and its buttons fit the screen together. Within a game they
  // only ever shrink, so that they do not keep changing size.
  fit(afresh) {
    const frame = this.#table.part("frame");
    const tooWide = (zones) => zones.offsetWidth + MARGIN_PX > zones.parentElement.offsetWidth;
    const shrink = (name, overflows) => {
      const set = (scale) => frame.style.setProperty(name, (this.#scales[name] = scale));
      set(this.#scales[name] ?? 1);
      while (this.#scales[name] > LEAST_SCALE && overflows()) set(this.#scales[name] - SCALE_STEP);
    };
    const tooTall = () => frame.offsetHeight > screenHeight() - MARGIN_PX;
    if (!frame.offsetWidth) return;
    if (afresh) this.#scales = {};
    frame.style.setProperty("--scale", this.#scales["--scale"] ?? 1);
    // Hands across the table shrink first, since nobody reads them.
    if (this.element.matches(".with-hands"))
      shrink("--far", () => this.all("#far .zones").some(tooWide));
    const buttons = [...frame.querySelectorAll(".many button")];
    shrink("--words", () => buttons.some((one) => one.scrollWidth > one.clientWidth));
    shrink("--scale", () => tooTall() || this.all(".zones").some(tooWide));
    for (const name of frame.querySelectorAll(".name[data-short]")) {
      name.textContent = name.title;
      name.classList.remove("short");
      if (name.scrollWidth <= name.clientWidth) continue;
      name.textContent = name.dataset.short;
      name.classList.add("short");
    }
  }
}

// A phone's address bar resizes the window as it slides away, but not the document.
export const screenHeight = () =>
  document.compatMode === "BackCompat" ? innerHeight : document.documentElement.clientHeight;

// Where there is no room for a name that begins like another, its middle goes, and not its end.
export function nameElement(seats, seat) {
  const letters = [...seats[seat].name];
  const sharedWith = ({ name }) => {
    const other = [...name];
    return name === seats[seat].name
      ? 0
      : [...letters, 0].findIndex((one, at) => one !== other[at]);
  };
  const shared = Math.max(...seats.map(sharedWith));
  const from = letters[shared - 1] === " " ? shared : shared - 1;
  const short = shared > 2 && `${letters[0]}…${letters.slice(from).join("")}`;
  const { name } = seats[seat];
  return html("bdi", { class: "name", title: name, "data-short": short }, name);
}

// A card of a stack lies a little askew, always in the same way for its height in the stack.
function scatter(element, height, depth) {
  element.dataset.height = height;
  element.style.setProperty("--askew", Math.sin(height * 2.4 + 0.5).toFixed(2));
  element.style.setProperty("--depth", depth);
  element.setAttribute(
    "aria-hidden",
    depth > 0 && !element.closest(".fan") && !element.nextSibling?.matches(".back"),
  );
}
