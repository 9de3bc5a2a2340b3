// Undo, pause, pace and stepping, and the game told in words.

import { enable, html, isEnabled, part } from "./dom.js";
import { cameByTab, isTyping, keyOf } from "./keys.js";

export function setUpHistory(director) {
  const onPress = (name, request) =>
    part(name).addEventListener("click", () => isEnabled(part(name)) && director.send(request()));
  onPress("undo", () => ({ do: "undo" }));
  onPress("redo", () => ({ do: "redo" }));
  onPress("run", () => ({ do: director.scene.running ? "pause" : "resume" }));
  onPress("back", () => ({ do: "step", by: -1 }));
  onPress("forward", () => ({ do: "step", by: 1 }));

  const slider = part("slider");
  slider.addEventListener("input", () => director.send({ do: "seek", to: slider.valueAsNumber }));

  const autoMove = part("auto").control;
  const setPace = () =>
    director.send({
      do: "pace",
      pause_ms: Number(part("pace").value),
      auto_move: autoMove.checked,
    });
  for (const control of [part("pace"), autoMove]) control.addEventListener("change", setPace);
  setPace(); // a browser may have kept the choices across a reload

  document.addEventListener("keydown", (event) => {
    const { running, outcome } = director.scene ?? { outcome: true };
    const { target, repeat } = event;
    if (isTyping(event)) return;
    if (event.key === "Escape" && running) director.send({ do: "pause" });
    // Space plays on. It never presses again a button that was last clicked, such as Undo.
    const isOurs = target === document.body || target.closest("#playground");
    if (keyOf(event) !== " " || !isOurs || cameByTab(target)) return;
    if (target.closest(".pg-card, .pg-choices") && running) return;
    if (target === document.body && (running || outcome)) return;
    event.preventDefault();
    part("frame").focus({ preventScroll: true });
    if (!running && !outcome && !repeat) director.send({ do: "resume" });
  });
  document.addEventListener("visibilitychange", () => document.hidden && director.pauseRace());
  part("notice").addEventListener("click", ({ target }) => {
    if (target.hash !== `#${part("help").id}`) return;
    part("rules").open = true;
    director.pauseRace();
  });

  director.on("motion", (_, coming) => {
    if (!coming.race) part("latest").textContent = coming.log.at(-1);
  });
  director.on("scene", (scene) => {
    const { at, length, log, help, running, outcome } = scene;
    Object.assign(slider, { max: length, value: at });
    part("place").textContent = `${at} / ${length}`;
    part("run").textContent = running ? "Pause" : at < length ? "Play from here" : "Play";
    enable(part("run"), !outcome);
    for (const name of ["undo", "back"]) enable(part(name), at > 0);
    for (const name of ["redo", "forward"]) enable(part(name), at < length);

    const latest = log.at(-1) ?? `${scene.seats.find(({ dealer }) => dealer).name} has dealt.`;
    if (part("latest").textContent !== latest) part("latest").textContent = latest;
    const [summary, list] = part("log").children;
    summary.textContent = `Latest moves${scene.seed === null ? "" : ` (seed ${scene.seed})`}`;
    Object.assign(list, { reversed: true, start: at });
    list.replaceChildren(...log.map((line) => html("li", {}, line)).reverse());
    part("rules").firstChild.textContent = `Rules in play: ${rulesOf(scene)}`;
    part("help").replaceChildren(...help.map((line) => html("li", {}, line)));
  });
}

export const rulesOf = ({ title, variants }) =>
  variants.length ? `${title} with ${variants.join(", ")}` : title;
