// The form for a new game. Its choices come from the bridge, and the engine checks each change.

import { html } from "../table/dom.js";
import { clearNotice, part, showProblem } from "./page.js";
import { playerLists } from "./seating.js";

export const randomSeed = () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e6}`;

export function setUpForm(director, games) {
  const [dialog, notice] = [part("form"), part("form-notice")];
  const refuse = (problem) => showProblem(problem, { notice });
  const forms = new Map(); // by game, so that each keeps what was chosen last
  let form;

  // Changes are dealt with in order, and a deal waits for them.
  let changes = Promise.resolve();
  function inTurn(work) {
    dialog.setAttribute("aria-busy", true);
    const mine = (changes = changes.then(work).catch(console.error));
    mine.then(() => mine === changes && dialog.setAttribute("aria-busy", false));
  }

  async function choose(game) {
    part("titles").querySelector(`[value="${game}"]`).checked = true;
    if (!forms.has(game)) {
      const offer = await director.send({ do: "offer", game }, refuse);
      if (!offer.problem) forms.set(game, formOf(game, offer));
    }
    form = forms.get(game);
    for (const fieldset of dialog.querySelectorAll("fieldset")) fieldset.hidden = !form;
    if (!form) return;
    part("variants").replaceChildren(...form.variants.map(({ row }) => row));
    part("variants").parentElement.hidden = !form.variants.length;
    await check();
  }

  const chosenVariants = () => form.variants.map(({ read }) => read()).filter(Boolean);

  // The variants decide which table sizes there are.
  async function check() {
    const request = { do: "sizes", game: form.game, variants: chosenVariants() };
    const { sizes } = await director.send(request, refuse);
    if (sizes) {
      clearNotice(notice);
      form.sizes = sizes;
    }
    const distance = (size) => Math.abs(size - form.players);
    part("count").replaceChildren(...form.sizes.map((size) => new Option(size)));
    part("count").value = form.sizes.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    showSeats();
  }

  const seats = () => form.seats.slice(0, part("count").value);
  function showSeats() {
    const rows = seats().map(({ row }) => row);
    for (const row of [...part("seats").children]) if (!rows.includes(row)) row.remove();
    part("seats").append(...rows.filter((row) => !row.isConnected));
  }

  async function deal() {
    if (!form) return;
    const request = {
      do: "new",
      game: form.game,
      seats: seats().map(({ read }) => read()),
      variants: chosenVariants(),
      seed: part("seed").value.trim() || randomSeed(),
    };
    if (!(await director.send(request, refuse)).game) return;
    part("seed").value = "";
    dialog.close();
    part("table").focus({ preventScroll: true });
  }

  part("titles").append(
    ...games.map(({ name, title }) => {
      const change = () => inTurn(() => choose(name));
      return html(
        "label",
        {},
        html("input", { type: "radio", name: "game", value: name, change }),
        title,
      );
    }),
  );
  part("new").addEventListener("click", () => {
    director.pauseRace();
    inTurn(() => choose(director.game.name).then(() => dialog.showModal()));
  });
  part("variants").addEventListener("change", () => inTurn(check));
  part("count").addEventListener("change", ({ target }) => {
    form.players = Number(target.value);
    showSeats();
  });
  part("cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(() => dialog.open && deal());
  });
}

function formOf(game, offer) {
  const players = playerLists(
    offer.seats.map(({ bot }) => bot),
    offer,
  );
  return {
    game,
    players: offer.players,
    sizes: [offer.players],
    seats: offer.seats.map(({ name }, seat) => seatRow(seat, name, players[seat])),
    variants: offer.variants.map(variantRow),
  };
}

function seatRow(seat, value, player) {
  const name = html("input", { value, maxlength: 40, "aria-label": `Name of seat ${seat}` });
  return {
    row: html("div", {}, name, player),
    read: () => ({ name: name.value.trim(), bot: player.value || null }),
  };
}

function variantRow({ name, about, options }) {
  const box = html("input", { type: "checkbox", value: name });
  const fields = Object.entries(options).map(([key, value]) => optionField(key, value));
  return {
    row: html(
      "div",
      {},
      html("label", {}, box, html("b", {}, name), html("span", {}, about)),
      html("div", { class: "pg-options" }, ...fields.map(({ label }) => label)),
    ),
    read: () => box.checked && { name, ...Object.fromEntries(fields.map(({ read }) => read())) },
  };
}

// An option's default shows what it is. One that is left empty is not sent.
function optionField(key, value) {
  const field = (attributes, read) => {
    const input = html("input", attributes);
    const given = () => (input.value.trim() ? read(input) : undefined);
    return { label: html("label", {}, `${key} `, input), read: () => [key, given()] };
  };
  if (typeof value === "boolean")
    return field({ type: "checkbox", checked: value }, (input) => input.checked);
  if (typeof value === "number")
    return field({ type: "number", step: "any", value }, (input) => Number(input.value));
  if (typeof value === "string") return field({ value }, (input) => input.value);
  if (Array.isArray(value) && !value.some(Array.isArray)) {
    const item = typeof value[0] === "string" ? (text) => text : asMeant;
    const items = (text) => text.split(",").map((one) => one.trim());
    return field({ value: value.join(", "), placeholder: "parted by commas" }, (input) =>
      items(input.value).filter(Boolean).map(item),
    );
  }
  return field({ value: value && JSON.stringify(value) }, (input) => asMeant(input.value));
}

// A number, true, false or a list, if it reads as one; otherwise text.
function asMeant(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
