// Plays the bridge's replies in order, and keeps the clock that starts as each scene appears.

import { showCalls } from "./bubbles.js";
import { part } from "./dom.js";
import { dealIn, playBeats, sleep } from "./motion.js";
import { clearNotice, showProblem } from "./notice.js";
import { drawScene, layTable } from "./table.js";

// After a race the old scene stays this long, so that a slow call is late and never wrong.
const AFTER_RACE_MS = 900;

export class Director extends EventTarget {
  scene = null;
  #ask;
  #backlog = [];
  #playing = false;
  #shownAt = 0;
  #timer;

  constructor(ask) {
    super();
    this.#ask = ask;
  }

  // Sends a request and gives its reply. `onProblem` takes the place of the usual notice.
  async send(request, onProblem = showProblem) {
    const reply = await this.#ask(request);
    if (reply.problem) onProblem(reply.problem);
    else {
      if (request.do !== "wake") clearNotice();
      if (reply.calls) showCalls(reply.calls);
      this.#backlog.push(reply);
      this.#drain();
    }
    return reply;
  }

  // Sends a request about the scene on show, with the time at which it was made.
  sendTimed(request, time = performance.now()) {
    const now_ms = Math.max(0, Math.round(time - this.#shownAt));
    return this.send({ ...request, moment: this.scene.moment, now_ms });
  }

  // A game against the clock must not go on while nobody is looking.
  pauseRace() {
    if (this.scene?.running && this.scene.game === "snap") this.send({ do: "pause" });
  }

  // "scene" is told once a scene is drawn, and "motion" as cards begin to leave it.
  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(this.scene, detail));
  }

  async #drain() {
    if (this.#playing) return;
    this.#playing = true;
    part("felt").setAttribute("aria-busy", true);
    try {
      while (this.#backlog.length) await this.#play(this.#backlog.shift());
    } finally {
      this.#playing = false;
      part("felt").setAttribute("aria-busy", false);
    }
  }

  async #play({ scene, fresh, beats, calls, wake_ms }) {
    if (scene) {
      clearTimeout(this.#timer);
      const overtaken = () => this.#backlog.some((reply) => reply.scene);
      if (fresh) layTable(scene);
      if (beats) {
        this.dispatchEvent(new CustomEvent("motion", { detail: scene }));
        await Promise.all([playBeats(beats, overtaken), calls && sleep(AFTER_RACE_MS)]);
      }
      drawScene(scene);
      this.scene = scene;
      this.#shownAt = performance.now();
      this.dispatchEvent(new CustomEvent("scene", { detail: fresh }));
      if (fresh && !overtaken()) await dealIn();
    }
    if (wake_ms !== undefined) clearTimeout(this.#timer);
    if (wake_ms != null) {
      const left = Math.ceil(this.#shownAt + wake_ms - performance.now());
      this.#timer = setTimeout(() => this.sendTimed({ do: "wake" }), left);
    }
  }
}
