// What the felt shows until the first deal.

import { part } from "./page.js";

const panel = part("loading");
const [words, bar] = panel.children;
let failed = false;

showProgress("Fetching Python", 0);

export function showProgress(stage, done) {
  if (failed) return;
  if (words.textContent !== `${stage}…`) words.textContent = `${stage}…`;
  bar.value = done;
}

export function showFailure(cause) {
  if (failed) return;
  failed = true;
  words.textContent = `The table could not start: ${cause}. Reload the page to try again.`;
  bar.hidden = true;
}

export function finishLoading() {
  panel.remove();
  part("games").disabled = part("history").disabled = false;
}
