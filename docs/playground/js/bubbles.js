// What a seat of Snap shouted, and what came of it, in a bubble over its stock.

import { html } from "./dom.js";
import { findZone } from "./zones.js";

const SHOWN_MS = 1400;
const RESULTS = {
  won: "wins",
  tied: "tie",
  wrong: "wrong call",
  late: "too late",
  void: "wins nothing",
};

const counted = (result) => ["won", "tied", "wrong"].includes(result);

export function showCalls(calls) {
  for (const { seat, word, result } of calls) {
    const stock = findZone(`stocks-${seat}`);
    const old = stock?.querySelector(".pg-bubble");
    if (counted(old?.dataset.result) && !counted(result)) continue; // a second press of the key
    const bubble = html(
      "div",
      { class: "pg-bubble", "data-result": result },
      html("b", {}, `${word}!`),
      RESULTS[result] && html("span", {}, RESULTS[result]),
    );
    old?.remove();
    stock?.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
  }
}
