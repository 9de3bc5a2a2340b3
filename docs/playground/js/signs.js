// The signs that say a game has yet to start, is paused or is over, and their buttons.
//
// "Next game" is on the rail, where nothing else is ever pressed: a slap that comes too late for
// the game must not deal another.

import { part } from "./dom.js";
import { randomSeed } from "./form.js";

export function setUpSigns(director) {
  const [words, start] = part("banner").children;

  for (const button of [start, part("go-on")]) {
    button.addEventListener("click", () => director.send({ do: "resume" }));
  }
  part("next").addEventListener("click", () =>
    director.send({ do: "rematch", seed: randomSeed() }),
  );

  director.on("scene", ({ outcome, running, at, length, race, help }) => {
    const unstarted = !!race && !running && !length && !outcome;
    const paused = !running && !outcome && !unstarted;
    part("banner").hidden = !outcome && !unstarted;
    part("banner").classList.toggle("pg-brief", unstarted);
    words.textContent = outcome ?? (unstarted ? help.join(" ") : "");
    start.hidden = !unstarted;
    part("next").hidden = !outcome;
    part("paused").hidden = part("go-on").hidden = !paused;
    part("paused").textContent = at < length ? `Paused at move ${at} of ${length}` : "Paused";
  });
}
