// Games going in and out: as files, and in the URL. The bridge reads and writes both.

import { html, part } from "./dom.js";
import { showProblem } from "./notice.js";

const PREFIX = "#game=";

export const linkedToken = () =>
  location.hash.startsWith(PREFIX) ? location.hash.slice(PREFIX.length) : null;

export const showBadLink = (problem) => showProblem(problem, "This link cannot be opened");

export function setUpSharing(director, mostBytes) {
  const [linkWords, linkField] = part("link").children;

  part("save").addEventListener("click", async () => {
    const { file, text } = await director.send({ do: "save" });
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
    const refuse = (problem) => showProblem(problem, `${file.name} cannot be opened`);
    // One byte past the limit is enough for the bridge to refuse a file of any size.
    await base64Of(file.slice(0, mostBytes + 1)).then(
      (base64) => director.send({ do: "open", base64 }, refuse),
      refuse,
    );
    target.value = "";
  });

  part("share").addEventListener("click", async () => {
    director.pauseRace();
    const { token } = await director.send({ do: "share" });
    history.replaceState(null, "", PREFIX + token);
    linkField.value = location.href;
    linkWords.textContent = "A link to the game so far:";
    part("link").hidden = false;
    linkField.select();
    navigator.clipboard?.writeText(location.href).then(
      () => (linkWords.textContent = "Copied a link to the game so far:"),
      () => {}, // the field is selected, to be copied by hand
    );
  });

  addEventListener("hashchange", () => {
    const token = linkedToken();
    if (token !== null) director.send({ do: "follow", token }, showBadLink);
  });

  // Once the game has moved on, the link on show no longer tells it.
  director.on("motion", () => (part("link").hidden = true));
  director.on("scene", (_, fresh) => {
    if (!fresh) return;
    part("link").hidden = true;
    if (fresh !== "link" && linkedToken() !== null)
      history.replaceState(null, "", location.pathname + location.search);
  });
}

const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
