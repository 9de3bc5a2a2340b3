// What a seat of Snap shouted, and what came of it, in a bubble by its name.

import { html } from "./dom.js";
import { findSeat } from "./table.js";

const SHOWN_MS = 1600;
const RESULTS = { won: "wins", tied: "tie", wrong: "wrong call", late: "too late", void: "wins nothing" };

export function showCalls(calls) {
  for (const { seat, word, result } of calls) {
    const bubble = html(
      "div",
      { class: "pg-bubble", "data-result": result },
      html("b", {}, `${word}!`),
      RESULTS[result] && html("span", {}, RESULTS[result]),
    );
    findSeat(seat)?.querySelector(".pg-bubble")?.remove();
    findSeat(seat)?.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
  }
}
