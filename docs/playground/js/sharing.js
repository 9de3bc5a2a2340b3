// Games going in and out: as files, and in the URL. The bridge reads and writes both.

import { html, part } from "./dom.js";
import { showProblem } from "./notice.js";

const PREFIX = "#game=";
export const BAD_LINK = "This link cannot be opened";

export const linkedToken = ({ hash } = location) =>
  hash.startsWith(PREFIX) ? hash.slice(PREFIX.length) : null;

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
    const reply = await base64Of(file.slice(0, mostBytes + 1)).then(
      (base64) => director.send({ do: "open", base64 }, refuse),
      refuse,
    );
    if (reply?.doubt) showProblem({ message: reply.doubt }, { lead: file.name });
    target.value = "";
  });

  part("share").addEventListener("click", async () => {
    await director.pauseRace();
    history.replaceState(null, "", PREFIX + (addressed = token));
    linkField.value = location.href;
    linkWords.textContent = "A link to this place in the game:";
    part("link").hidden = false;
    linkField.select();
    navigator.clipboard?.writeText(location.href).then(
      () => (linkWords.textContent = "Copied a link to this place in the game:"),
      () => {}, // the field is selected, to be copied by hand
    );
  });

  // The link is taken from the event, since news of the old game may have cleared the address by
  // now. It waits for the page's first game, which would otherwise be dealt over it.
  const firstGame = new Promise((resolve) => director.on("news", resolve));
  addEventListener("hashchange", async ({ newURL }) => {
    const request = { do: "follow", token: linkedToken(new URL(newURL)) };
    if (request.token === null) return;
    await firstGame;
    director.send(request, (problem) => showProblem(problem, { lead: BAD_LINK }));
  });

  // Once the game has moved on, a link no longer tells it, and a reload must not go back to it.
  director.on("news", (_, news) => {
    token = news.token;
    if (news.request.token === linkedToken()) addressed = token;
    if (token === addressed) return;
    part("link").hidden = true;
    if (linkedToken() !== null) history.replaceState(null, "", location.pathname + location.search);
  });
}

const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
