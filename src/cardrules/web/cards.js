// How a card looks and is said. A card is its notation, such as "10H"; null is one face down.

import { html, svg } from "./dom.js";

const SUITS = {
  C: {
    name: "clubs",
    symbol: "♣",
    path: "M0-10a4.6 4.6 0 0 1 3.6 7.4a4.6 4.6 0 1 1-2.6 6.4Q1.2 8 4 10h-8Q-1.2 8-1 3.8a4.6 4.6 0 1 1-2.6-6.4A4.6 4.6 0 0 1 0-10z",
  },
  D: {
    name: "diamonds",
    symbol: "♦",
    red: true,
    path: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
  },
  H: {
    name: "hearts",
    symbol: "♥",
    red: true,
    path: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4.2C9.5 1 3 5 0 10z",
  },
  S: {
    name: "spades",
    symbol: "♠",
    path: "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.5 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4C-3 7.5-9 7-9 2.2C-9-2.5-3-5.5 0-10z",
  },
};

// How far from the middle pips lie, down the two sides and down the centre.
const PIPS = {
  2: [[], [-28, 28]],
  3: [[], [-28, 0, 28]],
  4: [[-28, 28], []],
  5: [[-28, 28], [0]],
  6: [[-28, 0, 28], []],
  7: [[-30, 0, 30], [-15]],
  8: [
    [-30, 0, 30],
    [-15, 15],
  ],
  9: [[-31.5, -10.5, 10.5, 31.5], [0]],
  10: [
    [-31.5, -10.5, 10.5, 31.5],
    [-21, 21],
  ],
};
const HEADWEAR = {
  J: "M-16-6Q-16-24 2-23Q15-22 16-6zM2-25Q6-38 19-36Q17-25 2-25z",
  Q: "M-14-6L-18-24Q-9-14-7-28Q-2-18 0-33Q2-18 7-28Q9-14 18-24L14-6z",
  K: "M-16-6V-28L-8-18L-1.5-28V-31H-5V-34H-1.5V-38H1.5V-34H5V-31H1.5V-28L8-18L16-28V-6z",
};

const TEN = { x: -34, y: -43, textLength: 26, lengthAdjust: "spacingAndGlyphs" };

const split = (card) => [card.slice(0, -1), SUITS[card.at(-1)]];

export function cardName(card, label) {
  const [rank, suit] = split(card);
  return label("card", { rank: label(`rank.${rank}`), suit: label(`suit.${suit.name}`) });
}

export function cardText(card) {
  const [rank, suit] = split(card);
  return rank + suit.symbol;
}

// What is left of `cards` without `some`, copies counted.
export function without(cards, some) {
  const left = [...cards];
  for (const card of some) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export function cardElement(card, tag = "div") {
  if (!card) return html("div", { class: "card back" });
  const [rank, suit] = split(card);
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      svg("text", rank === "10" ? TEN : { x: -35, y: -43 }, rank),
      pip(suit, -38, -32, 0.6),
    );
  return html(
    tag,
    {
      class: suit.red ? "card red" : "card",
      role: tag !== "button" && "img",
      "data-card": card,
    },
    svg(
      "svg",
      { viewBox: "-50 -70 100 140", "aria-hidden": "true" },
      ...middle(rank, suit),
      corner(),
      corner("rotate(180)"),
    ),
  );
}

const pip = (suit, x, y, size) =>
  svg("path", { d: suit.path, transform: `translate(${x} ${y}) scale(${size})` });

function middle(rank, suit) {
  if (rank in HEADWEAR) {
    return [
      svg("rect", { class: "court", x: -23, y: -42, width: 46, height: 84, rx: 23 }),
      svg("path", {
        class: "crown",
        d: `${HEADWEAR[rank]}M-16-4h32v4h-32z`,
        transform: "translate(0 2) scale(.95)",
      }),
      pip(suit, 0, 21, 1.35),
    ];
  }
  if (!(rank in PIPS)) return [pip(suit, 0, 0, 2.4)];
  const [sides, centre] = PIPS[rank];
  const size = sides.length + centre.length > 3 ? 0.92 : 1.15;
  const at = (x, y) => pip(suit, x, y, y > 0 ? -size : size);
  return [...sides.flatMap((y) => [at(-15.5, y), at(15.5, y)]), ...centre.map((y) => at(0, y))];
}
