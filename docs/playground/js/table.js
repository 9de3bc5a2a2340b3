// The felt: seats clockwise round the middle, with the viewer's nearest.

import { html, part } from "./dom.js";
import { sliding } from "./motion.js";
import { drawZone, zoneElement } from "./zones.js";

const SEAT_ZONES = ["hands", "captured", "stocks", "piles"];
const MIDDLE_ZONES = ["stock", "table", "shown", "shared"];

const findSeat = (seat) => part("felt").querySelector(`[data-seat="${seat}"]`);

export function layTable(scene) {
  const players = scene.seats.length;
  const zones = (keys) => keys.filter((key) => key in scene.zones).map(zoneElement);
  const nearby = scene.game === "snap" ? Math.floor(players / 2) : 1;
  const first = scene.near - (nearby === 3 ? 1 : 0) + players;
  const seats = scene.seats.map((_, step) => {
    const seat = (first + step) % players;
    return seatElement(seat, scene.seats[seat], zones(SEAT_ZONES.map((kind) => `${kind}-${seat}`)));
  });
  part("near").replaceChildren(...seats.slice(0, nearby).reverse());
  part("far").replaceChildren(...seats.slice(nearby));
  part("middle").replaceChildren(...zones(MIDDLE_ZONES));
  if (scene.touch === "grab") {
    part("middle").append(
      html("div", { class: "pg-object", role: "img", "aria-label": "the object to grab" }),
    );
  }
  Object.assign(part("felt").dataset, { game: scene.game, players });
}

function seatElement(seat, { name, bot, dealer, animal }, zones) {
  return html(
    "div",
    {
      class: bot ? "pg-seat pg-bot" : "pg-seat",
      "data-seat": seat,
      role: "group",
      "aria-label": name,
    },
    html(
      "div",
      { class: "pg-plate" },
      html("bdi", { class: "pg-name", title: name }, name),
      html("span", { class: "pg-role" }, [animal, bot && `${bot} bot`].filter(Boolean).join(" · ")),
      dealer &&
        html(
          "span",
          { class: "pg-dealer", role: "img", "aria-label": "dealer", title: "dealer" },
          "D",
        ),
    ),
    html("div", { class: "pg-zones" }, ...zones),
  );
}

export function drawScene(scene) {
  sliding(() => {
    for (const zone of part("felt").querySelectorAll("[data-zone]")) {
      if (!(zone.dataset.zone in scene.zones)) zone.remove();
    }
    for (const [key, zone] of Object.entries(scene.zones)) drawZone(key, zone);
  });
  scene.seats.forEach(({ out, winner }, seat) => {
    const element = findSeat(seat);
    element.setAttribute("aria-current", seat === scene.turn);
    element.classList.toggle("pg-out", out);
    element.classList.toggle("pg-winner", winner);
  });
  part("felt").classList.toggle("pg-running", scene.running);
}
