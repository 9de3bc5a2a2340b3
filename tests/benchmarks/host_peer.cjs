// The peer of host_move.py: boardgame.io's Master, in memory, with no undo and no sockets.
// For each line that gives a number of games, it prints the moves, CPU seconds and bytes sent.

const readline = require("node:readline");
const { INVALID_MOVE } = require("boardgame.io/core");
const { createMatch, getFilterPlayerView, ProcessGameConfig } = require("boardgame.io/internal");
const { Master } = require("boardgame.io/master");
const { Server } = require("boardgame.io/server");

const DECK = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").flatMap((r) => [..."CDHS"].map((s) => r + s));
const rank = (card) => card.slice(0, -1);
const deal = (G) => (G.hands = [G.stock.splice(0, 3), G.stock.splice(0, 3)]);

// A game for two of 48 moves, in which a card takes the table's cards of its rank.
const game = ProcessGameConfig({
  disableUndo: true,
  setup({ random }) {
    const G = { stock: random.Shuffle(DECK), captured: [[], []] };
    G.table = G.stock.splice(0, 4);
    deal(G);
    return G;
  },
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play({ G, playerID }, card) {
      if (!G.hands[playerID].includes(card)) return INVALID_MOVE;
      G.hands[playerID] = G.hands[playerID].filter((held) => held !== card);
      const taken = G.table.filter((lying) => rank(lying) === rank(card));
      G.table = taken.length ? G.table.filter((one) => !taken.includes(one)) : [...G.table, card];
      if (taken.length) G.captured[playerID].push(card, ...taken);
      if (G.stock.length && G.hands.every((hand) => !hand.length)) deal(G);
    },
  },
  endIf: ({ G }) => G.hands.every((hand) => !hand.length) && G.captured.map((won) => won.length),
  playerView: ({ G, playerID }) => ({
    ...G,
    stock: G.stock.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
});

async function run(games) {
  const { db } = Server({ games: [game], origins: false }); // never started: only its store is used
  const filter = getFilterPlayerView(game);
  let [moves, bytes] = [0, 0];
  const sendAll = (payload) => {
    for (const viewer of ["0", "1", null]) bytes += JSON.stringify(filter(viewer, payload)).length;
  };
  const master = new Master(game, db, { send() {}, sendAll });
  for (let id = 0; id < games; id++) db.createMatch(id, createMatch({ game, numPlayers: 2 }));
  const start = process.cpuUsage();
  for (let id = 0; id < games; id++) {
    for (let move = 0; move < 48; move++, moves++) {
      const { state } = db.fetch(id, { state: true });
      if (state._stateID !== move) throw new Error("a move was refused");
      const playerID = state.ctx.currentPlayer;
      const payload = `{"type":"play","args":["${state.G.hands[playerID][0]}"],"playerID":"${playerID}"}`;
      await master.onUpdate(JSON.parse(`{"type":"MAKE_MOVE","payload":${payload}}`), move, id, playerID);
    }
  }
  const { user, system } = process.cpuUsage(start);
  console.log(moves, (user + system) / 1e6, bytes);
}

(async () => {
  for await (const line of readline.createInterface(process.stdin)) await run(Number(line));
})();
