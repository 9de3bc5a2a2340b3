// The sign on the felt before a game of Snap starts, and when any game is over.

import { part } from "./dom.js";
import { randomSeed } from "./form.js";

export function setUpBanner(director) {
  const banner = part("banner");
  const [words, button] = banner.children;

  button.addEventListener("click", () =>
    director.send(
      director.scene.outcome ? { do: "rematch", seed: randomSeed() } : { do: "resume" },
    ),
  );

  director.on("scene", ({ outcome, running, length, game, touch }, fresh) => {
    const unstarted = game === "snap" && !running && !length;
    banner.hidden = !outcome && !unstarted;
    if (banner.hidden) return;
    words.textContent = outcome ?? `Flip in turn, and ${touch ?? "call"} when two cards match.`;
    button.textContent = outcome ? "Next game" : "Start";
    if (unstarted && fresh) button.focus({ preventScroll: true });
  });
}
