// Starts the engine, joins the parts of the page to it, and puts the first game on the table.

import "../table/card-table.js";
import { Director } from "./director.js";
import { startEngine } from "./engine.js";
import { randomSeed, setUpForm } from "./form.js";
import { setUpHistory } from "./history.js";
import { hasOwnGame, setUpKeeping } from "./keeping.js";
import { finishLoading, showFailure, showProgress } from "./loading.js";
import { knowRules, showProblem } from "./page.js";
import { setUpReview } from "./review.js";
import { setUpSeating } from "./seating.js";
import { BAD_LINK, linkedToken, setUpSharing, wasFollowed } from "./sharing.js";

const engine = startEngine({ onProgress: showProgress, onFailure: showFailure });
const director = new Director(engine.ask);
const { games, most_bytes, rules } = await director.send({ do: "games" });

knowRules(rules);
setUpHistory(director);
setUpForm(director, games);
setUpSeating(director);
setUpSharing(director, most_bytes);
setUpReview(director);
const restore = setUpKeeping(director);

// The first game is a link's, or else the one that was kept, or else a new one.
let trouble;
const noting = (lead) => (problem) => (trouble ??= [problem, { lead }]);
const token = wasFollowed() && hasOwnGame() ? null : linkedToken();
const linked = token !== null && (await director.send({ do: "follow", token }, noting(BAD_LINK)));
if (!linked.game && !(await restore(noting("The game that was kept here cannot be opened")))) {
  const game = games[0].name;
  const { seats, players } = await director.send({ do: "offer", game });
  const choices = { game, seats: seats.slice(0, players), variants: [], seed: randomSeed() };
  await director.send({ do: "new", ...choices });
}
finishLoading();
if (trouble) showProblem(...trouble);
