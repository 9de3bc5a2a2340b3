// Play two games against a bot through `cardrules serve`, drawing on the scene alone.
// Usage: node play.mjs [COMMAND...], where the command is `cardrules` unless you give another.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program = "cardrules", ...rest] = process.argv.slice(2);
const server = spawn(program, [...rest, "serve"], { stdio: ["pipe", "pipe", "inherit"] });
server.on("error", (error) => {
  console.error(`cannot start ${program}: ${error.message}`);
  process.exit(1);
});
server.on("exit", (status) => (process.exitCode = status ?? 1));

const request = (line) => server.stdin.write(JSON.stringify(line) + "\n");
const send = (table, message) => request({ type: "room.receive", table, seat: 0, message });
const pick = (items) => items[Math.floor(Math.random() * items.length)];

// The scene has all that there is to draw, and each action as the text to send back.
function play(table, { position, scene }) {
  const act = (action, times) => send(table, { type: "host.act", position, action, ...times });
  const { zones, actions, choices, race } = scene;
  const hand = zones.find(({ shape, seat }) => shape === "hand" && seat === 0);
  if (hand && actions.length) console.log(`${table}: Anna's hand: ${hand.cards.join(" ")}`);
  const showing = zones.flatMap(({ cards, showing }) => cards.slice(0, showing));
  const ranks = showing.map((card) => card.slice(0, -1)); // Anna calls when two are alike
  if (position > 2000) return send(table, { type: "host.resign", position }); // it may never end
  if (race?.calls.length && new Set(ranks).size < ranks.length) {
    act(race.calls[0].action, { at_ms: 1, touch_ms: 1 }); // a real client times its player
  }
  if (actions.length) {
    act(pick(actions).action);
  } else if (choices.length) {
    const [{ action, cards, sizes }] = choices;
    act(action.replace("{cards}", cards.slice(0, sizes[0]).join(" ")));
  }
}

const robots = new Map([
  ["snitchems", "greedy"],
  ["snap", "hard"],
]);
const timing = { window_ms: 5, pause_ms: 1 }; // programs on one machine are quick
for (const [game, bot] of robots) {
  const setup = { names: ["Anna", "Robot"], bots: { 1: bot }, seed: 7 }; // no seed for real play
  request({ type: "room.open", table: game, game, ...setup, timing, scenes: true });
  send(game, { type: "host.join" });
}

for await (const line of createInterface({ input: server.stdout })) {
  const { type, table, mail = [], message: cause } = JSON.parse(line);
  if (type === "room.error") throw new Error(cause);
  for (const { seat, message } of mail) {
    if (seat !== 0 || message.type !== "host.update") continue;
    for (const sentence of message.story) console.log(`${table}: ${sentence}`);
    if (message.status === "playing") play(table, message);
    else if (robots.delete(table) && robots.size === 0) server.stdin.end();
  }
}
