// What a seat shouted, and what came of it, in a bubble over its first zone.

import { html } from "./dom.js";
import { findSeat } from "./zones.js";

const SHOWN_MS = 1400;
const RESULTS = {
  won: "wins",
  tied: "a tie",
  wrong: "wrong call",
  late: "too late",
  void: "wins nothing",
};

const counted = (result) => ["won", "tied", "wrong"].includes(result);

export function showCalls(calls) {
  for (const { seat, word, result } of calls) {
    const zone = findSeat(seat)?.querySelector(".pg-zone") ?? findSeat(seat);
    const old = zone?.querySelector(".pg-bubble");
    if (counted(old?.dataset.result) && !counted(result)) continue; // a second press of the key
    const bubble = html(
      "div",
      { class: "pg-bubble", "data-result": result },
      word && html("b", {}, `${word}!`),
      RESULTS[result] && html("span", {}, RESULTS[result]),
    );
    old?.remove();
    zone?.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
  }
}
