// <card-table>: it is given a host's messages, and emits a client's. It knows no game.

import { Table } from "./table.js";

export class CardTable extends HTMLElement {
  static observedAttributes = ["paused", "reconnecting", "no-resign", "no-rematch"];

  #table = new Table(this);

  /** Given a rule's id, the `{href, text}` of a link to it; or nothing, for the rules in brief. */
  ruleLink = this.ruleLink ?? (() => undefined);

  constructor() {
    super();
    // A page may have set these before the element was defined.
    for (const name of ["away", "paused", "reconnecting"].filter((one) =>
      Object.hasOwn(this, one),
    )) {
      const value = this[name];
      delete this[name];
      queueMicrotask(() => (this[name] = value));
    }
  }

  /** Takes a host's message, as JSON text or parsed. With several people, say whose it is. */
  receive(message, seat) {
    this.#table.receive(typeof message === "string" ? JSON.parse(message) : message, seat);
  }

  /** Forgets its seats and positions, before the messages of another table or of other seats. */
  clear() {
    this.#table.clear();
  }

  /** Marks an action, given its notation, and says why. Nothing is sent. */
  suggest(action, reason = "") {
    this.#table.suggest(action, reason);
  }

  focus(options) {
    this.#table.part("frame").focus(options);
  }

  /** By default it brings the felt and the buttons, which fit the screen, wholly into view. */
  scrollIntoView(options = { block: "nearest", behavior: "instant" }) {
    this.#table.part("frame").scrollIntoView(options);
  }

  /** The seat whose cards are on show, or null. */
  get seat() {
    const { scene } = this.#table;
    return scene && !scene.covered ? scene.seat : null;
  }

  /** The seats whose people are not connected. */
  get away() {
    return [...this.#table.away];
  }
  set away(seats) {
    this.#table.away = [...seats];
    this.#table.drawControls();
  }

  get paused() {
    return this.hasAttribute("paused");
  }
  set paused(on) {
    this.toggleAttribute("paused", !!on);
  }

  get reconnecting() {
    return this.hasAttribute("reconnecting");
  }
  set reconnecting(on) {
    this.toggleAttribute("reconnecting", !!on);
  }

  attributeChangedCallback(name, was, is) {
    if (name === "paused" && is === null) this.#table.restartClock();
    this.#table.drawControls();
  }

  connectedCallback() {
    this.#table.connect();
  }

  disconnectedCallback() {
    this.#table.disconnect();
  }
}

if (!customElements.get("card-table")) customElements.define("card-table", CardTable);
