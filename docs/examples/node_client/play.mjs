// Play both games through `cardrules serve --stdio`, knowing the rules of neither.
// Usage: node play.mjs [COMMAND...], where the command is `cardrules` unless you give another.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program = "cardrules", ...rest] = process.argv.slice(2);
const serve = [...rest, "serve", "--stdio", "--format", "2"];
const server = spawn(program, serve, { stdio: ["pipe", "pipe", "inherit"] });
server.on("error", (error) => {
  console.error(`cannot start ${program}: ${error.message}`);
  process.exit(1);
});
server.on("exit", (status) => (process.exitCode = status ?? 1));

const typed = (type, fields) => ({ format: 2, type, ...fields });
const request = (type, fields) => server.stdin.write(JSON.stringify(typed(type, fields)) + "\n");
const send = (table, seat, message) => request("room.receive", { table, seat, message });
const pick = (items) => items[Math.floor(Math.random() * items.length)];

// Everything that a player needs is in the update: its view, and the actions open to it.
function play(table, seat, { position, view, legal, status }) {
  if (status !== "playing") return;
  // Snap can go on for ever.
  if (position > 5000) return send(table, seat, typed("host.resign", { position }));
  const calling = view.matches?.length > 0;
  const action = pick(legal.filter(({ type }) => (type === "snap.call") === calling));
  if (!action) return;
  const time = 200 + Math.floor(Math.random() * 300); // a real client times its player
  send(table, seat, typed("host.act", { position, action, at_ms: time, touch_ms: time }));
}

const names = ["Anna", "Ben", "Carla"];
const timing = { window_ms: 5, react_ms: 0, turn_ms: 20 }; // programs on one machine are quick
const open = new Set(["snitchems", "snap"]);
for (const table of open) {
  request("room.open", { table, game: table, names, timing });
  names.forEach((_, seat) => send(table, seat, typed("host.join")));
}

for await (const line of createInterface({ input: server.stdout })) {
  const { type, table, mail = [], message: cause } = JSON.parse(line);
  if (type === "room.error") throw new Error(cause);
  for (const { seat, message } of mail) {
    if (message.type !== "host.update") continue;
    if (seat !== null) {
      play(table, seat, message);
      continue;
    }
    for (const sentence of message.story) console.log(`${table}: ${sentence}`);
    if (message.outcome && open.delete(table) && open.size === 0) server.stdin.end();
  }
}
