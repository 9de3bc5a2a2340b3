// A <card-table> and a WebSocket. The link's fragment is the token of a seat.

import "./table/card-table.js";

const SILENCE_MS = 4000; // the server speaks every second, so after this the line is dead
const RETRY_MS = 1000;
const JOIN = { type: "host.join", recap: true };

const $ = (selector) => document.querySelector(selector);
const element = (tag, textContent, more) =>
  Object.assign(document.createElement(tag), { textContent, ...more });
const table = $("card-table");
let socket, timer, scene, here;

function connect() {
  socket = new WebSocket(new URL("play", location.href.replace("http", "ws")));
  socket.onopen = () => {
    send(location.hash.slice(1));
    send(JOIN);
  };
  socket.onmessage = ({ data }) => {
    after(SILENCE_MS, hangUp);
    hear(JSON.parse(data));
  };
  socket.onclose = hangUp;
  after(2 * SILENCE_MS, hangUp);
}

// Closing a dead line can take a minute, so nothing waits for it.
function hangUp({ code, reason } = {}) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  table.reconnecting = true;
  if (reason) $("#status").textContent = reason;
  clearTimeout(timer);
  if (code !== 1008) after(RETRY_MS, connect);
}

function after(ms, then) {
  clearTimeout(timer);
  timer = setTimeout(then, ms);
}

function send(message) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(typeof message === "string" ? message : JSON.stringify(message));
}

function hear({ message, reply, here: seats }) {
  if (message) table.receive(message);
  else here = seats;
  if (message?.type === "host.update") {
    scene = message.scene;
    table.reconnecting = false;
    $("#status").textContent = "";
    document.title = `${scene.seats[scene.seat]?.name ?? "Watching"} · ${scene.title}`;
    tell([...scene.story, ...scene.result], reply);
  } else if (message?.rule === "server.failed" && (!scene || table.reconnecting)) {
    hangUp({ reason: message.message }); // the join has failed
  }
  if (scene) showSeats();
}

// The answer to a join tells the story from its beginning.
function tell(lines, afresh) {
  const list = $("#story ol");
  if (afresh && lines.length) list.replaceChildren();
  list.append(...lines.map((line) => element("li", line)));
  while (list.children.length > 1000) list.firstChild.remove();
  $("#story").hidden = !list.children.length;
}

// A player may hand their own seat to a bot and take it back, or find a bot for one who is away.
function showSeats() {
  const away = [...scene.seats.keys()].filter(
    (seat) => here && seat !== scene.seat && !here.includes(seat),
  );
  if (`${away}` !== `${table.away}`) table.away = away;
  const offers = scene.seats.flatMap(({ name, bot, out }, seat) => {
    if (scene.seat === null || (out && !bot)) return [];
    if (seat !== scene.seat)
      return !bot && away.includes(seat) ? [[`Let a bot play for ${name}`, `bot ${seat}`]] : [];
    return [
      bot ? ["Take my seat back", `person ${seat}`] : ["Let a bot play for me", `bot ${seat}`],
    ];
  });
  if ($("#seats").textContent === offers.map(([label]) => label).join("")) return;
  $("#seats").replaceChildren(
    ...offers.map(([label, value]) =>
      element("button", label, { value, onclick: ({ detail }) => detail < 2 && send(value) }),
    ),
  );
}

table.addEventListener("send", ({ detail: { message } }) =>
  send(message.type === JOIN.type ? JOIN : message),
);
addEventListener("pagehide", hangUp); // or a page that is kept for Back would seem to be here
addEventListener("hashchange", () => location.reload());
connect();
