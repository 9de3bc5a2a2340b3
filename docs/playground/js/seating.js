// Who plays each seat: the rows that both forms have, and the form for the game on the table.

import { html, part } from "./dom.js";
import { clearNotice, showProblem } from "./notice.js";

// A list of players for each seat. Where hands are secret, seating a person unseats the last.
export function playerLists(seated, { bots, one_person, seats }) {
  const lists = seated.map((bot, seat) => {
    const list = html(
      "select",
      { "aria-label": `Player of seat ${seat}`, change: () => one_person && unseatOthers(list) },
      new Option("a person", ""),
      ...bots.map((name) => new Option(`${name} bot`, name)),
    );
    list.value = bot ?? "";
    return list;
  });
  function unseatOthers(list) {
    for (const other of lists) {
      if (other !== list && !other.value && !list.value) other.value = seats.at(-1).bot;
    }
  }
  return lists;
}

export function setUpSeating(director) {
  const [dialog, notice] = [part("seating"), part("seating-notice")];
  let lists = [];

  async function open({ game, seats }, seated, doubt) {
    lists = playerLists(seated, await director.send({ do: "offer", game }));
    part("sitters").replaceChildren(
      ...seats.map(({ name }, seat) => html("div", {}, html("bdi", {}, name), lists[seat])),
    );
    clearNotice(notice);
    if (doubt) showProblem({ message: doubt }, { notice });
    dialog.showModal();
  }

  part("reseat").addEventListener("click", () => {
    director.pauseRace();
    open(
      director.scene,
      director.scene.seats.map(({ bot }) => bot),
    );
  });
  director.on("news", (_, { scene, unseated, doubt }) => {
    if (unseated) open(scene, [null, ...scene.seats.slice(1).map(({ bot }) => bot)], doubt);
  });
  part("stand").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const bots = lists.map(({ value }) => value || null);
    const reply = await director.send({ do: "reseat", bots }, (problem) =>
      showProblem(problem, { notice }),
    );
    if (!reply.scene) return;
    dialog.close();
    part("frame").focus({ preventScroll: true });
  });
}
