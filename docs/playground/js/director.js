// Plays the bridge's replies in order, and keeps the clock that starts as each scene appears.

import { showCalls } from "./bubbles.js";
import { part } from "./dom.js";
import { fitTable, showWholeTable } from "./fit.js";
import { dealIn, playBeats, sleep } from "./motion.js";
import { clearNotice, retireNotice, showProblem } from "./notice.js";
import { drawScene, layTable } from "./table.js";

// After a race the old scene stays this long, so that a slow call is late and never wrong.
const AFTER_RACE_MS = 900;
// Play goes on at speed after a call that won nothing, so its reason outlasts the next presses.
const REASON_MS = 6000;

export class Director extends EventTarget {
  scene = null;
  #ask;
  #unanswered = 0;
  #backlog = [];
  #playing = false;
  #shownAt = 0;
  #timer;

  constructor(ask) {
    super();
    this.#ask = ask;
  }

  // Sends a request and gives its reply. `onProblem` takes the place of the usual notice.
  async send(request, onProblem) {
    this.#unanswered++;
    this.#showBusy();
    const reply = await this.#ask(request);
    this.#unanswered--;
    if (reply.fresh) clearNotice();
    else if (reply.scene) retireNotice(request.do !== "wake");
    if (reply.problem && onProblem) onProblem(reply.problem);
    else if (reply.problem) {
      showProblem(reply.problem, { leastMs: reply.calls ? REASON_MS : 0, passing: true });
    }
    if (reply.calls) showCalls(reply.calls);
    if (reply.scene) this.#tell("news", { request, ...reply });
    this.#backlog.push(reply);
    this.#drain();
    return reply;
  }

  // Sends a request about the scene on show, with the time at which it was made.
  sendTimed(request, time = performance.now()) {
    const now_ms = Math.max(0, Math.round(time - this.#shownAt));
    return this.send({ ...request, moment: this.scene.moment, now_ms });
  }

  // A game against the clock must not go on while nobody is looking. The scene on show may lag
  // behind a request to play, so it is not asked whether the game runs.
  pauseRace() {
    if (this.scene?.race && !this.scene.outcome) return this.send({ do: "pause" });
  }

  // "news" is told as soon as the engine has a new scene, "motion" as cards begin to leave the
  // old one, and "scene" once the new one is drawn.
  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(this.scene, detail));
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  // Before the first scene the felt tells of loading, which a screen reader must not hold back.
  #showBusy() {
    part("felt").setAttribute("aria-busy", this.#playing || (!!this.scene && this.#unanswered > 0));
  }

  async #drain() {
    if (this.#playing) return;
    this.#playing = true;
    try {
      while (this.#backlog.length) await this.#play(this.#backlog.shift());
    } finally {
      this.#playing = false;
      this.#showBusy();
    }
  }

  async #play({ scene, fresh, beats, calls, wake_ms }) {
    if (scene) {
      clearTimeout(this.#timer);
      const overtaken = () => document.hidden || this.#backlog.some((reply) => reply.scene);
      if (fresh) layTable(scene);
      if (beats) {
        this.#tell("motion", scene);
        const raced = calls?.some(({ result }) => ["won", "tied", "wrong"].includes(result));
        await Promise.all([playBeats(beats, overtaken), raced && sleep(AFTER_RACE_MS)]);
      }
      const started = scene.race && scene.running && !this.scene?.running;
      const readingBelow = !this.scene && part("frame").getBoundingClientRect().top < -100;
      drawScene(scene);
      this.scene = scene;
      this.#tell("scene", fresh);
      fitTable(fresh);
      if (started || (fresh && !readingBelow)) showWholeTable();
      this.#shownAt = performance.now();
      if (fresh && !overtaken()) await dealIn();
    }
    if (wake_ms !== undefined) clearTimeout(this.#timer);
    if (wake_ms != null) {
      const left = Math.ceil(this.#shownAt + wake_ms - performance.now());
      this.#timer = setTimeout(() => this.sendTimed({ do: "wake" }), left);
    }
  }
}
