// Shrinks the cards until the table and its buttons fit the screen together, whatever the game.

import { part } from "./dom.js";

const LEAST = 0.52;
const STEP = 0.04;
const MARGIN_PX = 8;

const [frame, felt] = [part("frame"), part("felt")];
let scale = 1;

function overflows() {
  const tooWide = (zones) => zones.offsetWidth + MARGIN_PX > zones.parentElement.offsetWidth;
  return (
    frame.offsetHeight > document.documentElement.clientHeight - MARGIN_PX ||
    [...felt.querySelectorAll(".pg-zones")].some(tooWide)
  );
}

// Within a game the cards only ever shrink, so that they do not keep changing size.
export function fitTable(afresh) {
  if (afresh) felt.style.setProperty("--scale", (scale = 1));
  while (scale > LEAST && overflows()) felt.style.setProperty("--scale", (scale -= STEP));
}

export const showWholeTable = () => frame.scrollIntoView({ block: "nearest", behavior: "instant" });

// A phone's address bar resizes the window as it slides away, but not the document.
const screenSize = () =>
  `${document.documentElement.clientWidth} ${document.documentElement.clientHeight}`;
let fittedTo = screenSize();
addEventListener("resize", () => {
  if (fittedTo === screenSize()) return;
  fittedTo = screenSize();
  fitTable(true);
  if (felt.matches(".pg-race.pg-running")) showWholeTable();
});
