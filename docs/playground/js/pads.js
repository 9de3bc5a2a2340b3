// A race: a row of buttons and keys for each person. A press is timed here and judged by the host.

import { showCalls } from "./bubbles.js";
import { html, part } from "./dom.js";
import { PATCHES, isTyping, keyName, keyOf } from "./keys.js";

export function setUpPads(director) {
  let people = [];
  let keys = new Map();
  let builtFor;

  function move(seat, time) {
    const { running, outcome } = director.scene;
    if (running) director.sendTimed({ do: "move", seat }, time);
    else if (!outcome) director.send({ do: "resume" });
  }

  function call(request, word, time) {
    if (!director.scene.running) return;
    showCalls([{ seat: request.seat, word }]);
    director.sendTimed(request, time);
  }

  function touch(seat, time) {
    const { race } = director.scene;
    const [word] = race.words[seat];
    if (word) call({ do: "touch", seat }, race.touch ? gesture(race) : word, time);
  }

  function pad({ race, seats }, seat, patch = []) {
    const presses = [
      ["", (time) => move(seat, time)],
      ...(race.touch ? [[gesture(race), (time) => touch(seat, time)]] : []),
      ...race.words[seat].map((word) => [
        word,
        (time) => call({ do: "shout", seat, word }, word, time),
      ]),
    ];
    const buttons = presses.map(([label, press], place) => {
      if (patch[place]) keys.set(patch[place], press);
      return button(label, patch[place], press, place ? "pg-call" : "pg-move");
    });
    const { name } = seats[seat];
    return html(
      "div",
      {
        class: "pg-pad",
        role: "group",
        "aria-label": name,
        "data-pad": seat,
        style: `--buttons: ${buttons.length}`,
      },
      people.length > 1 && html("bdi", { class: "pg-name" }, name),
      ...buttons,
    );
  }

  // The key goes no further, since the docs' theme takes "/" to mean search.
  function onKey(event) {
    const press = keys.get(keyOf(event));
    if (!press || isTyping(event) || !director.scene.running) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) press(event.timeStamp);
  }
  addEventListener("keydown", onKey, { capture: true });

  // A person's own stack makes their move. With one person, the pile or the object is a touch.
  part("felt").addEventListener("pointerdown", ({ target, timeStamp, button }) => {
    const { running, at, length } = director.scene ?? {};
    if (button !== 0 || (!running && at < length)) return;
    const seat = Number(target.closest(".pg-stack:first-child")?.closest(".pg-seat")?.dataset.seat);
    if (people.includes(seat)) move(seat, timeStamp);
    // Start lay over the pile, so a second tap on it must not be a wrong slap.
    const touched = at > 0 && target.closest(".pg-slapped, .pg-object");
    if (people.length === 1 && touched) touch(people[0], timeStamp);
  });

  director.on("motion", () => part("pads").querySelector(".pg-due")?.classList.remove("pg-due"));
  director.on("scene", (scene, fresh) => {
    const { race, seats, running, turn } = scene;
    const controls = JSON.stringify([race?.touch, race?.slapped, race?.words]);
    if (fresh || controls !== builtFor) {
      builtFor = controls;
      people = race ? [...seats.keys()].filter((seat) => !seats[seat].bot) : [];
      keys = new Map();
      part("pads").replaceChildren(
        ...people.map((seat, place) => pad(scene, seat, PATCHES[place])),
      );
      part("pads").hidden = part("auto").hidden = !people.length;
      part("pads").classList.toggle("pg-many", people.length > 2);
    }
    part("pads").classList.toggle("pg-idle", !running);
    for (const row of part("pads").children) {
      const seat = Number(row.dataset.pad);
      row.querySelector(".pg-move span").textContent = turn === seat ? race.move : race.usual;
      row.classList.toggle("pg-due", running && turn === seat);
      row.classList.toggle("pg-out", seats[seat].out);
    }
  });
}

// What a hand does to a pile, or else to an object.
const gesture = ({ slapped }) => (slapped ? "Slap" : "Grab");

// A finger counts as it lands, so that several can race. A click with no pointer is a key's.
const button = (label, key, press, kind) =>
  html(
    "button",
    {
      type: "button",
      class: kind,
      "aria-keyshortcuts": key === " " ? "Space" : key,
      pointerdown: (event) => event.button === 0 && press(event.timeStamp),
      click: (event) => event.detail === 0 && press(event.timeStamp),
      contextmenu: (event) => event.preventDefault(),
    },
    html("span", {}, label),
    key && html("kbd", { "aria-hidden": "true" }, keyName(key)),
  );
