// Who plays each seat: the rows that both forms have, and the form for the game on the table.

import { html } from "../table/dom.js";
import { clearNotice, part, showProblem } from "./page.js";

// A list of players for each seat.
export const playerLists = (seated, { bots }) =>
  seated.map((bot, seat) => {
    const options = [
      new Option("a person", ""),
      ...bots.map((one) => new Option(`${one} bot`, one)),
    ];
    const list = html("select", { "aria-label": `Player of seat ${seat}` }, ...options);
    return Object.assign(list, { value: bot ?? "" });
  });

export function setUpSeating(director) {
  const [dialog, notice] = [part("seating"), part("seating-notice")];
  let lists = [];

  async function open({ name, names, bots }) {
    const offer = await director.send({ do: "offer", game: name });
    const usual = names.map((_, seat) => (seat ? offer.seats[1].bot : null));
    lists = playerLists(bots ?? usual, offer);
    part("sitters").replaceChildren(
      ...names.map((one, seat) => html("div", {}, html("bdi", {}, one), lists[seat])),
    );
    clearNotice(notice);
    dialog.showModal();
  }

  part("reseat").addEventListener("click", () => {
    director.pauseRace();
    open(director.game);
  });
  // A record that seats nobody shows no hand and does not play, until the question is answered.
  director.on("news", ({ game, fresh, request }) => {
    if (!game.bots && (fresh || request.do === "resume")) open(game);
    else if (fresh) dialog.close();
  });
  part("stand").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const bots = lists.map(({ value }) => value || null);
    const reply = await director.send({ do: "reseat", bots }, (problem) =>
      showProblem(problem, { notice }),
    );
    if (!reply.game) return;
    dialog.close();
    part("table").focus({ preventScroll: true });
  });
}
