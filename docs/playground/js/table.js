// The felt: seats clockwise round the middle, with the viewer's nearest.

import { html, part } from "./dom.js";
import { sliding } from "./motion.js";
import { drawZone, findSeat, findZone } from "./zones.js";

const felt = part("felt");

export function layTable(scene) {
  const players = scene.seats.length;
  const has = (wanted) => Object.values(scene.zones).some(({ shape }) => shape === wanted);
  const nearby = has("hand") ? 1 : Math.ceil((players - 1) / 2) || 1;
  const first = scene.near - Math.floor((nearby - 1) / 2) + players;
  const seats = scene.seats.map((_, step) => {
    const seat = (first + step) % players;
    return seatElement(seat, scene.seats[seat]);
  });
  part("near").replaceChildren(...seats.slice(0, nearby).reverse());
  part("far").replaceChildren(...seats.slice(nearby));
  part("middle").replaceChildren();
  if (scene.race?.touch && !scene.race.slapped) {
    part("middle").append(
      html("div", { class: "pg-object", role: "img", "aria-label": "the object to grab" }),
    );
  }
  felt.classList.toggle("pg-race", !!scene.race);
  felt.classList.toggle("pg-with-hands", has("hand"));
  felt.classList.toggle("pg-with-spread", has("shown"));
  felt.classList.toggle("pg-crowded", players - nearby > 2);
}

function seatElement(seat, { name, bot, dealer, side }) {
  const chip = { class: "pg-dealer", role: "img", "aria-label": "dealer", title: "dealer" };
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
      { class: "pg-plate", style: side !== null && `--side: hsl(${205 + side * 137} 85% 70%)` },
      html(
        "span",
        { class: "pg-who" },
        html("bdi", { class: "pg-name", title: name }, name),
        html("span", { class: "pg-role" }),
      ),
      dealer && html("span", chip, "D"),
    ),
    html("div", { class: "pg-zones" }),
  );
}

export function drawScene(scene) {
  sliding(() => {
    for (const zone of felt.querySelectorAll("[data-zone]")) {
      if (!(zone.dataset.zone in scene.zones)) zone.remove();
    }
    for (const [key, zone] of Object.entries(scene.zones)) drawZone(key, zone);
  });
  felt.querySelector(".pg-slapped")?.classList.remove("pg-slapped");
  if (scene.race?.slapped) findZone(scene.race.slapped)?.classList.add("pg-slapped");

  scene.seats.forEach(({ out, winner, note, bot, allies }, seat) => {
    const element = findSeat(seat);
    element.setAttribute("aria-current", seat === scene.turn);
    element.classList.toggle("pg-out", out);
    element.classList.toggle("pg-winner", winner);
    const role = element.querySelector(".pg-role");
    const roles = [note, allies.length && `with ${allies.join(", ")}`, bot && `${bot} bot`];
    role.textContent = role.title = roles.filter(Boolean).join(" · ");
  });
  const status = scene.status.join(" ");
  if (part("status").textContent !== status) part("status").textContent = status;
  felt.classList.toggle("pg-running", scene.running);
}
