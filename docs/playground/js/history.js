// Undo, pause, pace, hints and stepping, the signs that a game is paused, and its story.

import { enable, html, isEnabled, setText } from "../table/dom.js";
import { cameByTab, isTaken, keyOf } from "../table/keys.js";
import { attempt, part } from "./page.js";

const PACE = "cardrules.pace";
const LOG_LINES = 60;

const table = part("table");

export function setUpHistory(director) {
  const onPress = (name, act) =>
    part(name).addEventListener("click", () => isEnabled(part(name)) && act());
  const resume = () => {
    table.focus({ preventScroll: true });
    director.send({ do: "resume" });
  };
  onPress("undo", () => director.send({ do: "undo" }));
  onPress("redo", () => director.send({ do: "redo" }));
  onPress("run", () => (director.game.running ? director.send({ do: "pause" }) : resume()));
  onPress("back", () => director.send({ do: "step", by: -1 }));
  onPress("forward", () => director.send({ do: "step", by: 1 }));
  onPress("start", resume);
  onPress("go-on", resume);
  setUpHints(director, onPress);
  setUpPace(director);

  // The slider is left alone while it has places to ask for, and asks only for the last of them.
  const slider = part("slider");
  let seeking = false;
  slider.addEventListener("input", async () => {
    if (seeking) return;
    seeking = true;
    for (let to; to !== slider.valueAsNumber;)
      await director.send({ do: "seek", to: (to = slider.valueAsNumber) });
    seeking = false;
  });

  document.addEventListener("keydown", (event) => {
    const { running, over } = director.game ?? { over: true };
    const { target, repeat } = event;
    if (isTaken(event) || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape" && running) director.send({ do: "pause" });
    // Space plays on. It never presses again a button that was last clicked, such as Undo.
    const isOurs = target === document.body || target.closest("#playground");
    if (keyOf(event) !== " " || !isOurs || cameByTab(event)) return;
    if ([table, document.body].includes(target) && (running || over)) return;
    event.preventDefault();
    table.focus({ preventScroll: true });
    if (!running && !over && !repeat) resume();
  });
  document.addEventListener("visibilitychange", () => document.hidden && director.pauseRace());

  director.on("news", ({ game, another, log, mail }) => {
    const { at, length, running, over, race, seed, bots } = game;
    slider.max = length;
    if (!seeking) slider.value = at;
    part("place").textContent = `${at} / ${length}`;
    part("run").textContent = running ? "Pause" : at < length ? "Play from here" : "Play";
    enable(part("run"), !over);
    for (const name of ["undo", "back"]) enable(part(name), at > 0);
    for (const name of ["redo", "forward"]) enable(part(name), at < length);
    part("auto").hidden = !race || !bots?.includes(null);

    const unstarted = race && !running && !length && !over;
    part("brief").hidden = !unstarted;
    if (unstarted)
      part("brief").firstElementChild.textContent = mail[0].message.scene.help.join(" ");
    part("paused").hidden = part("go-on").hidden = running || over || unstarted;
    setText(part("paused"), at < length ? `Paused at move ${at} of ${length}` : "Paused");

    const [summary, list] = part("log").children;
    summary.textContent = `Latest moves${seed === null ? "" : ` (seed ${seed})`}`;
    if (another) list.replaceChildren();
    for (const line of log.slice(-LOG_LINES)) list.prepend(html("li", {}, line));
    while (list.children.length > LOG_LINES) list.lastChild.remove();
  });
}

function setUpHints(director, onPress) {
  let deciding = [];
  const draw = () => enable(part("hint"), director.game.running && deciding.includes(table.seat));
  table.addEventListener("shown", draw);
  director.on("news", ({ game }) => {
    deciding = game.deciding;
    part("hint").hidden = game.race;
    draw();
  });
  onPress("hint", async () => {
    const { game } = director;
    const { action, reason } = await director.send({ do: "hint", seat: table.seat });
    if (!action || director.game.table !== game.table || !deciding.includes(table.seat)) return;
    table.suggest(action, `Hint: ${action.replace(/^\d+: /, "")}. ${reason}`);
    table.scrollIntoView();
  });
}

function setUpPace(director) {
  const [pace, autoMove] = [part("pace"), part("auto").control];
  const kept = attempt(() => JSON.parse(localStorage.getItem(PACE))).result;
  if ([...pace.options].some(({ value }) => value === `${kept?.pause_ms}`)) {
    [pace.value, autoMove.checked] = [kept.pause_ms, kept.auto_move === true];
  }
  const chosen = () => ({ pause_ms: Number(pace.value), auto_move: autoMove.checked });
  for (const control of [pace, autoMove]) {
    control.addEventListener("change", () => {
      attempt(() => localStorage.setItem(PACE, JSON.stringify(chosen())));
      director.send({ do: "pace", ...chosen() });
      if (director.game.race && director.game.running) table.focus({ preventScroll: true });
    });
  }
  director.send({ do: "pace", ...chosen() });
}
