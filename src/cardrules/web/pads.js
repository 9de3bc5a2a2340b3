// A race: a row of buttons and keys for each person. A press is timed here and judged by the host.

import { html, setText } from "./dom.js";
import { nameElement } from "./felt.js";
import { PATCHES, keyName } from "./keys.js";

const REACH_MS = 600; // between the word and the touch, in either order
const BUBBLE_MS = 1400;
const TIMING_MS = 5000;
const COUNTED = ["won", "tied", "wrong"];

export class Pads {
  #table;
  #builtFor;
  #keys = new Map();
  #halves = new Map(); // by seat: the word, the touch, and a timer for the half that is missing
  #lastRace = -1; // the position that the latest calls led to

  constructor(table) {
    this.#table = table;
    // A person's own stack makes their move, and so does a pile that they are owed. With one
    // person, the pile or the object is otherwise a touch.
    table.felt.element.addEventListener("pointerdown", ({ target, timeStamp, button }) => {
      const { scenes } = table.shown ?? {};
      if (button !== 0 || !table.scene?.race) return;
      const id = target.closest(".zone")?.dataset.zone;
      const isOwed = (seat) => scenes.get(seat).zones.some((one) => one.tapped && one.id === id);
      const owner = target.closest(".stack:first-child")?.closest(".seat")?.dataset.seat;
      const mover = table.people.find((seat) => isOwed(seat) || `${seat}` === owner);
      if (mover !== undefined) return this.#move(mover);
      // An empty pile is no target: a second tap on a pile just taken must not be a wrong slap.
      const touched = target.closest(".slapped:has(.card), .object");
      if (touched && table.people.length === 1) this.#touch(table.people[0], timeStamp);
    });
  }

  clear() {
    for (const { timer } of this.#halves.values()) clearTimeout(timer);
    this.#halves.clear();
    this.#lastRace = -1;
  }

  // The key goes no further, since a page may take "/" to mean search.
  onKey(key, event) {
    const press = this.#keys.get(key);
    if (!press || !this.#table.isLive) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) press(event.timeStamp);
  }

  // A quick player moves while the card before is still in the air, so this answers the newest.
  #move(seat) {
    const { latest, shown, isLive, send, tell, scene } = this.#table;
    if (!isLive) return void (scene.result.length || tell("resume"));
    const { position, scenes } = latest.scenes.has(seat) ? latest : shown;
    const { actions, race } = scenes.get(seat);
    if (actions.length > 1) return;
    send(seat, {
      type: "host.act",
      position,
      action: (actions[0] ?? race.move).action,
    });
  }

  #halvesOf(seat) {
    const { shown } = this.#table;
    if (this.#halves.get(seat)?.shown !== shown) this.#halves.set(seat, { shown });
    clearTimeout(this.#halves.get(seat).timer);
    return this.#halves.get(seat);
  }

  #say(seat, call, time) {
    if (!this.#table.isLive) return;
    const halves = Object.assign(this.#halvesOf(seat), { call, saidAt: time });
    const touchedAt = time - halves.touchedAt <= REACH_MS ? halves.touchedAt : undefined;
    this.#shout(seat, call, time, touchedAt);
  }

  // A touch goes with the word just said, or else says the game's usual one.
  #touch(seat, time) {
    const { isLive, shown, label, notify } = this.#table;
    if (!isLive) return;
    const { race } = shown.scenes.get(seat);
    const halves = Object.assign(this.#halvesOf(seat), { touchedAt: time });
    const usual = race.calls.find(({ word }) => word === race.touch_word);
    if (time - halves.saidAt <= REACH_MS) this.#shout(seat, halves.call, halves.saidAt, time);
    else if (usual) this.#shout(seat, usual, time, time);
    else if (race.calls.length) {
      this.#bubble(seat, this.#gesture());
      halves.timer = setTimeout(() => notify(label("no-word"), { lasts: true }), REACH_MS);
    }
  }

  #shout(seat, call, saidAt, touchedAt) {
    const { shown, send } = this.#table;
    const since = (time) => Math.max(0, Math.round(time - shown.at));
    const touch = touchedAt !== undefined && { touch_ms: since(touchedAt) };
    this.#halves.get(seat).isHalf = !touch && shown.scenes.get(seat).race.touch;
    this.#bubble(seat, touch ? this.#heardAs(call.label) : call.label);
    const { position } = shown;
    send(seat, { type: "host.act", position, action: call.action, at_ms: since(saidAt), ...touch });
  }

  #gesture = () => this.#table.label(this.#isSlapped() ? "slap" : "grab");
  #isSlapped = () => this.#table.scene.zones.some(({ slapped }) => slapped);
  #heardAs = (word) => (this.#isSlapped() && this.#table.scene.race.touch ? this.#gesture() : word);

  // Half a call is void. Its maker is told so only once the other half is overdue.
  judged(seat, judged) {
    const halves = this.#halves.get(seat);
    if (judged.result === "void" && halves?.isHalf) {
      halves.timer = setTimeout(() => this.#tellResult(seat, judged), REACH_MS);
    } else if (judged.result !== "repeated") this.#tellResult(seat, judged);
  }

  #tellResult(seat, { position, result, message, rule, timing_line }) {
    const { part, notify } = this.#table;
    this.#bubble(seat, undefined, result);
    if (["void", "wrong"].includes(result) && position >= this.#lastRace)
      notify(message, { rule, lasts: true });
    if (!timing_line) return;
    const line = html(
      "span",
      { "data-caller": seat, "data-position": position },
      `${timing_line} `,
    );
    for (const old of [...part("timing").children])
      if (old.dataset.position !== `${position}` || old.dataset.caller === `${seat}`) old.remove();
    part("timing").append(line);
    setTimeout(() => line.remove(), TIMING_MS);
  }

  // The calls that led to a position. What they did matters more than why an earlier one failed.
  heard(position, { called }) {
    if (!called.length) return;
    this.#lastRace = position;
    this.#table.notify("");
    for (const { seat, label } of called)
      if (!this.#table.people.includes(seat)) this.#bubble(seat, this.#heardAs(label));
  }

  // What a seat shouted, and what came of it, over its first zone.
  #bubble(seat, word, result) {
    const { felt, label } = this.#table;
    const zone = felt.seat(seat)?.querySelector(".zone") ?? felt.seat(seat);
    const old = zone?.querySelector(".bubble");
    if (COUNTED.includes(old?.dataset.result) && !COUNTED.includes(result)) return; // pressed twice
    word ??= old?.dataset.word;
    const bubble = html(
      "div",
      { class: "bubble", "data-word": word, "data-result": result },
      word && html("b", {}, `${word}!`),
      result && html("span", {}, label(result)),
    );
    old?.remove();
    zone?.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }

  draw() {
    const { part, shown, scene, isLive } = this.#table;
    const people = scene.race ? this.#table.people : [];
    const races = people.map((seat) => shown.scenes.get(seat).race);
    const controls = JSON.stringify([
      people.map((seat, place) => [seat, scene.seats[seat].name, races[place].calls]),
      scene.race?.touch && this.#gesture(),
    ]);
    if (controls !== this.#builtFor) {
      this.#builtFor = controls;
      this.#keys = new Map();
      part("pads").replaceChildren(
        ...people.map((seat, place) => this.#pad(seat, races[place], PATCHES[place])),
      );
      part("pads").hidden = !people.length;
      part("pads").classList.toggle("many", people.length > 2);
    }
    part("pads").classList.toggle("idle", !isLive);
    people.forEach((seat, place) => {
      const [row, { actions }] = [part("pads").children[place], shown.scenes.get(seat)];
      const move = actions.length === 1 ? actions[0] : races[place].move;
      setText(row.querySelector(".move span"), move.label);
      row.classList.toggle("due", isLive && actions.length === 1);
      row.classList.toggle("out", scene.seats[seat].out);
    });
  }

  #pad(seat, race, patch = []) {
    const { scene, people, label } = this.#table;
    const presses = [
      ["", () => this.#move(seat)],
      ...(race.touch ? [[this.#gesture(), (time) => this.#touch(seat, time)]] : []),
      ...race.calls.map((call) => [call.label, (time) => this.#say(seat, call, time)]),
    ];
    // A finger counts as it lands, so that several can race. A click with no pointer is a key's.
    const buttons = presses.map(([words, press], place) => {
      const key = patch[place];
      if (key) this.#keys.set(key, press);
      return html(
        "button",
        {
          type: "button",
          class: place ? "call" : "move",
          "aria-keyshortcuts": key === " " ? "Space" : key,
          pointerdown: (event) => event.button === 0 && press(event.timeStamp),
          click: (event) => event.detail === 0 && press(event.timeStamp),
          contextmenu: (event) => event.preventDefault(),
        },
        html("span", {}, words),
        key && html("kbd", { "aria-hidden": "true" }, key === " " ? label("space") : keyName(key)),
      );
    });
    const pad = html(
      "div",
      { class: "pad", role: "group", "aria-label": scene.seats[seat].name, "data-pad": seat },
      people.length > 1 && nameElement(scene.seats, seat),
      ...buttons,
    );
    pad.style.setProperty("--buttons", buttons.length);
    return pad;
  }
}
