// The review of a finished game: its course as a chart, and the moves that could have been better.
//
// A review takes seconds or minutes, so the scores are drawn first. It has a worker of its own, which
// is stopped if the game is left.

import { html, svg } from "../table/dom.js";
import { startEngine } from "./engine.js";
import { part } from "./page.js";

const HEIGHT = 170;
const MARGIN = { left: 34, right: 14, top: 26, bottom: 22 };

export function setUpReview(director) {
  let engine = null;
  let review = null;
  let reviewed = false;

  async function begin(token) {
    const fail = (cause) => (part("verdict").textContent = `There is no review: ${cause}.`);
    part("verdict").textContent = "Reviewing the game…";
    engine = startEngine({ onFailure: fail });
    const { ask, stop } = engine;
    const { name, so_far } = await ask({ do: "review", token, rough: true });
    review = so_far && { name, so_far, moves: [] };
    draw();
    const reply = await ask({ do: "review", token });
    stop();
    if (reply.problem) return fail(reply.problem.message);
    review = reply;
    part("verdict").textContent = [...new Set(review.summary)].join(" ");
    part("moments").replaceChildren(
      ...review.moves.map((move) => {
        const kind = move.turning && "pg-turning";
        const button = { type: "button", class: kind, click: () => visit(move) };
        return html("li", {}, html("button", button, move.told));
      }),
    );
    draw();
  }

  async function visit({ number, seat, better, told }) {
    await director.send({ do: "seek", to: number - 1, seat });
    part("table").suggest(better, told);
    part("table").scrollIntoView();
  }

  function draw() {
    const seek = (to) => director.send({ do: "seek", to });
    const width = part("chart").clientWidth;
    if (review) part("chart").replaceChildren(chart(review, width, director.game.at, seek, visit));
  }

  addEventListener("resize", draw);
  director.on("news", ({ game, fresh, copy, token }) => {
    if (fresh || copy || !game.finished) {
      engine?.stop();
      [review, reviewed] = [null, false];
      for (const name of ["chart", "moments"]) part(name).replaceChildren();
    }
    part("review").hidden = !game.finished || game.race || !game.bots;
    if (part("review").hidden) return;
    if (!reviewed) begin(token);
    reviewed = true;
    draw();
  });
}

// The lead after each move. A click on a dot visits that move, and any other goes to its place.
function chart({ name, so_far, outlook, moves }, width, at, seek, visit) {
  const { left, right, top, bottom } = MARGIN;
  const main = outlook ?? so_far;
  const last = Math.max(1, main.length - 1);
  const most = Math.ceil(Math.max(1, ...[...main, ...so_far].map(Math.abs)));
  const x = (place) => left + (place / last) * (width - left - right);
  const y = (lead) => top + ((most - lead) / (2 * most)) * (HEIGHT - top - bottom);
  const curve = (leads, kind) =>
    svg("polyline", {
      class: kind,
      points: leads.map((lead, n) => `${x(n)},${y(lead)}`).join(" "),
    });
  const dot = (move) =>
    svg(
      "circle",
      {
        class: move.turning && "pg-turning",
        cx: x(move.number),
        cy: y(main[move.number]),
        r: move.turning ? 7 : 4,
      },
      svg("title", {}, move.told),
    );
  const click = ({ currentTarget, clientX, clientY }) => {
    const box = currentTarget.getBoundingClientRect();
    const [px, py] = [clientX - box.x, clientY - box.y];
    const distance = ({ number }) => Math.hypot(x(number) - px, y(main[number]) - py);
    const [near] = moves
      .filter((one) => distance(one) < 16)
      .sort((a, b) => distance(a) - distance(b));
    if (near) visit(near);
    else seek(Math.round(((px - left) / (width - left - right)) * last));
  };
  const title = `${name}'s lead${outlook ? " with perfect play (dashed: so far)" : ""}`;
  const end = { "text-anchor": "end" };
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": title, click },
    svg("text", { x: left, y: 16 }, title),
    ...[most, 0, -most].map((lead) =>
      svg("text", { x: left - 6, y: y(lead) + 4, ...end }, `${lead > 0 ? "+" : ""}${lead}`),
    ),
    svg("text", { x: left, y: HEIGHT - 6 }, "the deal"),
    svg("text", { x: x(last), y: HEIGHT - 6, ...end }, `move ${last}`),
    svg("line", { class: "pg-level", x1: left, x2: x(last), y1: y(0), y2: y(0) }),
    svg("line", { class: "pg-here", x1: x(at), x2: x(at), y1: top, y2: HEIGHT - bottom }),
    outlook && curve(so_far, "pg-beside"),
    curve(main, "pg-main"),
    ...moves.map(dot),
  );
}
