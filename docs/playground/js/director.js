// Joins the element to the bridge: it carries the messages both ways, and ticks at each deadline.

import { randomSeed } from "./form.js";
import { clearNotice, part, ruleLink, showProblem } from "./page.js";

const table = part("table");

export class Director extends EventTarget {
  game = null; // who plays what, and the place on show
  #ask;
  #unanswered = 0;
  #timer;

  constructor(ask) {
    super();
    this.#ask = ask;
    table.ruleLink = (rule) => ruleLink(rule, this.game.name);
    table.addEventListener("resume", () => this.send({ do: "resume" }));
    table.addEventListener("send", ({ detail }) => {
      if (detail.message.type === "host.rematch") this.send({ do: "rematch", seed: randomSeed() });
      else this.#sendTimed({ do: "send", ...detail });
    });
  }

  // Sends a request and gives its reply. `onProblem` takes the place of the usual notice.
  async send(request, onProblem = showProblem) {
    part("history").setAttribute("aria-busy", ++this.#unanswered > 0);
    const reply = await this.#ask(request);
    const { game, fresh, mail = [], problem, deadline_ms } = reply;
    const was = this.game;
    const another = !!game && game.table !== was?.table;
    this.game = game ?? was;
    if (another) clearNotice();
    if (another) table.clear();
    if (game) table.paused = !game.running && !game.over;
    for (const { seat, message } of mail) table.receive(message, seat);
    if (game)
      this.dispatchEvent(new CustomEvent("news", { detail: { request, another, ...reply } }));
    if (problem) onProblem(problem);
    if (game?.race && game.running && !was?.running) this.#showTable();
    else if (fresh && (was || table.getBoundingClientRect().top > -100)) this.#showTable();
    if (deadline_ms !== undefined) this.#tickAt(deadline_ms);
    part("history").setAttribute("aria-busy", --this.#unanswered > 0);
    return reply;
  }

  #sendTimed(request) {
    this.send({ ...request, table: this.game.table, now_ms: performance.now() });
  }

  #tickAt(deadline) {
    clearTimeout(this.#timer);
    if (deadline === null || !this.game.running) return;
    const wait = Math.ceil(deadline - performance.now());
    this.#timer = setTimeout(() => this.#sendTimed({ do: "tick" }), wait);
  }

  #showTable() {
    const show = () => part("notice").hasChildNodes() || table.scrollIntoView();
    table.addEventListener("shown", show, { once: true });
  }

  // A game against the clock must not go on while nobody is looking. What is on show may lag
  // behind a request to play, so it is not asked whether the game runs.
  pauseRace() {
    if (this.game?.race && !this.game.over) return this.send({ do: "pause" });
  }

  // "news" is told whenever the game or the place in it changes.
  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(detail));
  }
}
