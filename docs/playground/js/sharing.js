// Games going in and out: as files, and in the URL. The bridge reads and writes both.

import { html } from "../table/dom.js";
import { part, showProblem } from "./page.js";

const PREFIX = "#game=";
export const BAD_LINK = "This link cannot be opened";

export const linkedToken = ({ hash } = location) =>
  hash.startsWith(PREFIX) ? hash.slice(PREFIX.length) : null;

// Whether this entry of the browser's history has had its link followed. The game may have gone on
// since, so neither a reload nor the back button follows it again.
export const wasFollowed = () => !!history.state?.followed;

export function setUpSharing(director, mostBytes) {
  const [linkWords, linkField] = part("link").children;
  let token; // of the game on the table
  let addressed; // of the game that the address tells

  part("save").addEventListener("click", async () => {
    director.pauseRace();
    const { file, text } = await director.send({ do: "save" });
    if (!file) return;
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    html("a", { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  part("open").addEventListener("click", () => {
    director.pauseRace();
    part("file").click();
  });
  part("file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const refuse = (problem) => showProblem(problem, { lead: `${file.name} cannot be opened` });
    // One byte past the limit is enough for the bridge to refuse a file of any size.
    await base64Of(file.slice(0, mostBytes + 1)).then(
      (base64) => director.send({ do: "open", base64 }, refuse),
      refuse,
    );
    target.value = "";
  });

  part("share").addEventListener("click", async () => {
    await director.pauseRace();
    linkField.value = new URL(PREFIX + token, location);
    const link = `link to move ${director.game.at} of this game:`;
    linkWords.textContent = `A ${link}`;
    part("link").hidden = false;
    linkField.select();
    navigator.clipboard?.writeText(linkField.value).then(
      () => (linkWords.textContent = `Copied a ${link}`),
      () => {}, // the field is selected, to be copied by hand
    );
  });

  // The link is taken from the event, since news of the old game may have cleared the address by
  // now. It waits for the page's first game, which would otherwise be dealt over it.
  const firstGame = new Promise((resolve) => director.on("news", resolve));
  addEventListener("hashchange", async ({ newURL }) => {
    const request = { do: "follow", token: linkedToken(new URL(newURL)) };
    if (request.token === null) return;
    if (wasFollowed() && request.token === linkedToken()) return tidyAddress();
    await firstGame;
    director.send(request, (problem) => showProblem(problem, { lead: BAD_LINK }));
  });

  // Once the game has moved on, the link in the address no longer tells it.
  function tidyAddress() {
    if (token !== addressed) history.replaceState(null, "", location.pathname + location.search);
  }
  director.on("news", (news) => {
    token = news.token;
    if (news.fresh) part("link").hidden = true;
    if (linkedToken() === null) return;
    if (news.request.token !== linkedToken()) return tidyAddress();
    addressed = token;
    history.replaceState({ followed: true }, "");
  });
}

const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
