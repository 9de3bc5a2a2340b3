// Snap: a row of buttons and keys for each person. A press is timed here and judged in Python.

import { showCalls } from "./bubbles.js";
import { html, part } from "./dom.js";
import { PATCHES, isTyping } from "./keys.js";

export function setUpPads(director) {
  let people = [];
  let keys = new Map();

  function flip(seat, time) {
    const { running, at, length, outcome } = director.scene;
    if (running) director.sendTimed({ do: "flip", seat }, time);
    else if (at === length && !outcome) director.send({ do: "resume" });
  }

  function flipInTurn(time) {
    const { turn } = director.scene;
    flip(people.includes(turn) ? turn : people[0], time);
  }

  function call(request, word, time) {
    if (!director.scene.running) return;
    showCalls([{ seat: request.seat, word }]);
    director.sendTimed(request, time);
  }

  function pad(scene, seat, patch) {
    const touch = scene.touch && [
      scene.touch,
      (time) => call({ do: "touch", seat }, scene.touch, time),
    ];
    const shouts = scene.words
      .filter((word) => word !== scene.seats[seat].animal)
      .map((word) => [word, (time) => call({ do: "shout", seat, word }, word, time)]);
    const calls = [touch, ...shouts].filter(Boolean).map(([label, press], place) => {
      keys.set(patch[place], press);
      return button(label, patch[place].toUpperCase(), press, "pg-call");
    });
    const { name } = scene.seats[seat];
    return html(
      "div",
      {
        class: "pg-pad",
        role: "group",
        "aria-label": name,
        "data-pad": seat,
        style: `--buttons: ${calls.length + 1}`,
      },
      people.length > 1 && html("bdi", { class: "pg-name" }, name),
      button("flip", "Space", (time) => flip(seat, time), "pg-flip"),
      ...calls,
    );
  }

  document.addEventListener("keydown", (event) => {
    const press = keys.get(event.key?.toLowerCase());
    const { running, outcome } = director.scene ?? {};
    const starts = event.key === " " && !outcome && event.target.matches("body, .pg-pad *");
    if (!press || isTyping(event) || !(running || starts)) return;
    event.preventDefault();
    if (!event.repeat) press(event.timeStamp);
  });

  // With one person at the table, the cards themselves can be pressed.
  part("felt").addEventListener("pointerdown", ({ target, timeStamp }) => {
    if (people.length !== 1) return;
    if (target.closest(`[data-zone="stocks-${people[0]}"]`)) flip(people[0], timeStamp);
    const thing = { slap: ".pg-shared", grab: ".pg-object" }[director.scene.touch];
    if (thing && target.closest(thing)) keys.get(PATCHES[0][0])(timeStamp);
  });

  director.on("motion", () => part("pads").querySelector(".pg-due")?.classList.remove("pg-due"));
  director.on("scene", (scene, fresh) => {
    if (fresh) {
      people = scene.words ? [...scene.seats.keys()].filter((seat) => !scene.seats[seat].bot) : [];
      keys = new Map(people.length ? [[" ", flipInTurn]] : []);
      part("pads").replaceChildren(
        ...people.map((seat, place) => pad(scene, seat, PATCHES[place])),
      );
      part("pads").hidden = part("auto").hidden = !people.length;
    }
    part("pads").classList.toggle("pg-idle", !scene.running);
    for (const row of part("pads").children) {
      row.classList.toggle("pg-due", scene.running && `${scene.turn}` === row.dataset.pad);
      row.classList.toggle("pg-out", scene.seats[row.dataset.pad].out);
    }
  });
}

// A finger counts as it lands, so that several can race. A click with no pointer is a key's.
const button = (label, key, press, kind) =>
  html(
    "button",
    {
      type: "button",
      class: kind,
      "aria-label": label,
      "aria-keyshortcuts": key,
      pointerdown: (event) => event.button === 0 && press(event.timeStamp),
      click: (event) => event.detail === 0 && press(event.timeStamp),
    },
    label,
    html("kbd", {}, key),
  );
