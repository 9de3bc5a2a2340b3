// Starts the engine, joins the parts of the page to it, and deals the first game.

import { setUpBanner } from "./banner.js";
import { Director } from "./director.js";
import { startEngine } from "./engine.js";
import { randomSeed, setUpForm } from "./form.js";
import { setUpHistory } from "./history.js";
import { finishLoading, showFailure, showProgress } from "./loading.js";
import { setUpPads } from "./pads.js";
import { setUpPicking } from "./picking.js";
import { linkedToken, setUpSharing, showBadLink } from "./sharing.js";

const director = new Director(startEngine({ onProgress: showProgress, onFailure: showFailure }));
const { menu, most_bytes } = await director.send({ do: "menu" });

setUpPicking(director);
setUpPads(director);
setUpBanner(director);
setUpHistory(director);
setUpForm(director, menu);
setUpSharing(director, most_bytes);

const token = linkedToken();
const linked = token === null ? null : await director.send({ do: "follow", token }, showBadLink);
if (!linked?.scene) {
  const { seats, players } = menu.snitchems;
  await director.send({
    do: "new",
    game: "snitchems",
    seats: seats.slice(0, players),
    variants: [],
    seed: randomSeed(),
  });
  if (linked) showBadLink(linked.problem);
}
finishLoading();
