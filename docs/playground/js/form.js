// The form for a new game. Its choices come from the bridge's menu, and the engine checks them.

import { html, part } from "./dom.js";
import { clearNotice, showProblem } from "./notice.js";

export const randomSeed = () => `${crypto.getRandomValues(new Uint32Array(1))[0] % 1e6}`;

export function setUpForm(director, menu) {
  const dialog = part("form");
  const forms = new Map(); // by game, so that each keeps what was chosen last
  let game;

  function showSeats() {
    const { seats } = forms.get(game);
    forms.get(game).players = Number(part("count").value);
    part("seats").replaceChildren(...seats.slice(0, part("count").value).map(({ row }) => row));
  }

  function open(name) {
    game = name;
    const { title, seats, variants, bots, players } = menu[game];
    if (!forms.has(game)) {
      forms.set(game, {
        players,
        seats: seats.map((seat, number) => seatRow(seat, number, bots)),
        variants: variants.map(variantRow),
      });
    }
    part("form-title").textContent = `A new game of ${title}`;
    part("count").replaceChildren(...seats.slice(1).map((_, place) => new Option(place + 2)));
    part("count").value = forms.get(game).players;
    part("variants").replaceChildren(...forms.get(game).variants.map(({ row }) => row));
    showSeats();
    clearNotice(part("form-notice"));
    director.pauseRace();
    dialog.showModal();
  }

  for (const button of part("games").querySelectorAll("[data-new]")) {
    button.addEventListener("click", () => open(button.dataset.new));
  }
  part("count").addEventListener("change", showSeats);
  part("cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { players, seats, variants } = forms.get(game);
    const request = {
      do: "new",
      game,
      seats: seats.slice(0, players).map(({ read }) => read()),
      variants: variants.map(({ read }) => read()).filter(Boolean),
      seed: part("seed").value.trim() || randomSeed(),
    };
    const reply = await director.send(request, (problem) =>
      showProblem(problem, "", part("form-notice")),
    );
    if (reply.problem) return;
    dialog.close();
    part("banner").querySelector("button").focus();
  });
}

function seatRow(seat, number, bots) {
  const name = html("input", {
    value: seat.name,
    maxlength: 40,
    "aria-label": `Name of seat ${number}`,
  });
  const player = html(
    "select",
    { "aria-label": `Player of seat ${number}` },
    new Option("a person", ""),
    ...bots.map((bot) => new Option(`${bot} bot`, bot)),
  );
  player.value = seat.bot ?? "";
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

// An option is a switch, a whole number or a list of words, as its default shows.
function optionField(key, value) {
  const field = (attributes, read) => {
    const input = html("input", attributes);
    return { label: html("label", {}, `${key} `, input), read: () => [key, read(input)] };
  };
  if (typeof value === "boolean")
    return field({ type: "checkbox", checked: value }, (input) => input.checked);
  if (typeof value === "number")
    return field({ type: "number", value }, (input) => Number(input.value));
  return field({ value: value.join(", "), placeholder: "parted by commas" }, (input) =>
    input.value
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean),
  );
}
