// Undo, pause, pace and stepping, and the game told in words.

import { enable, html, isEnabled, part } from "./dom.js";

export function setUpHistory(director) {
  const onPress = (name, request) =>
    part(name).addEventListener("click", () => isEnabled(part(name)) && director.send(request()));
  onPress("undo", () => ({ do: "undo" }));
  onPress("run", () => ({ do: director.scene.running ? "pause" : "resume" }));
  onPress("back", () => ({ do: "step", by: -1 }));
  onPress("forward", () => ({ do: "step", by: 1 }));

  const slider = part("slider");
  slider.addEventListener("input", () => director.send({ do: "seek", to: slider.valueAsNumber }));

  const autoFlip = part("auto").control;
  async function setPace() {
    await director.send({
      do: "pace",
      pause_ms: Number(part("pace").value),
      auto_flip: autoFlip.checked,
    });
    if (director.scene) director.sendTimed({ do: "wake" });
  }
  for (const control of [part("pace"), autoFlip]) control.addEventListener("change", setPace);
  setPace(); // a browser may have kept the choices across a reload

  const pause = () => director.scene?.running && director.send({ do: "pause" });
  document.addEventListener(
    "keydown",
    ({ key, target }) => key === "Escape" && !target.closest("dialog") && pause(),
  );
  document.addEventListener("visibilitychange", () => document.hidden && director.pauseRace());

  director.on("motion", (_, coming) => {
    if (coming.plays) part("latest").textContent = coming.log.at(-1);
  });
  director.on("scene", (scene) => {
    const { at, length, log, running, outcome } = scene;
    Object.assign(slider, { max: length, value: at });
    part("place").textContent = `${at} / ${length}`;
    part("run").textContent = running ? "Pause" : at < length ? "Play from here" : "Play";
    enable(part("run"), !outcome);
    enable(part("undo"), at > 0);
    enable(part("back"), at > 0);
    enable(part("forward"), at < length);

    const latest = log.at(-1) ?? `${scene.seats.find(({ dealer }) => dealer).name} has dealt.`;
    if (part("latest").textContent !== latest) part("latest").textContent = latest;
    const [summary, list] = part("log").children;
    const setup = [scene.title, ...scene.variants, scene.seed !== null && `seed ${scene.seed}`];
    summary.textContent = `Latest moves (${setup.filter(Boolean).join(", ")})`;
    Object.assign(list, { reversed: true, start: at });
    list.replaceChildren(...log.map((line) => html("li", {}, line)).reverse());
  });
}
