// Keeps the game in the browser after every move.
//
// A tab has its own copy in sessionStorage, which a reload and the back button find. The latest
// games of all tabs are in localStorage too, each under a key of its own. A tab writes over an
// entry only if that is as the tab left it, and otherwise starts another.

import { html, part } from "./dom.js";
import { rulesOf } from "./history.js";
import { clearNotice, showProblem } from "./notice.js";

const OWN = "cardrules.playground";
const EARLIER = `${OWN}.`;
const MOST_EARLIER = 12;
const WARNING_MS = 6000;
const DAMAGED = { message: "it is damaged" };

// Even naming a storage throws, where the browser forbids it.
function attempt(work) {
  try {
    return { result: work() };
  } catch (error) {
    return { error };
  }
}

// An entry has a `key` in localStorage, a `token`, a `label` and a `time`; a damaged one no token.
function parse(key, text) {
  const { result: entry } = attempt(() => JSON.parse(text));
  const texts = [entry?.key, entry?.token, entry?.label];
  const isSound = texts.every((one) => typeof one === "string") && Number.isFinite(entry.time);
  return isSound && entry.key.startsWith(EARLIER) ? entry : { key, time: Infinity };
}

function ownEntry() {
  const { result: text } = attempt(() => sessionStorage.getItem(OWN));
  return text == null ? null : parse(null, text);
}

function earlierEntries() {
  const { result: stored = [] } = attempt(() => Object.entries(localStorage));
  return stored
    .filter(([key]) => key.startsWith(EARLIER))
    .map(([key, text]) => ({ ...parse(key, text), key }))
    .sort((a, b) => b.time - a.time);
}

// Gives the function that puts the kept game back on the table, and says whether there was one.
export function setUpKeeping(director) {
  let kept = null; // this tab's entry
  const origins = new WeakMap(); // by request, the entry that it brings back

  function keep({ request, fresh, token, scene }, time = Date.now()) {
    const from = fresh && request.do !== "reseat" ? origins.get(request) : kept;
    const stored = from && attempt(() => parse(null, localStorage.getItem(from.key))).result;
    const isOurs = from && (!stored?.token || stored.token === from.token);
    const twin = !isOurs && earlierEntries().find((entry) => entry.token === token);
    const key = isOurs
      ? from.key
      : (twin?.key ?? EARLIER + crypto.getRandomValues(new Uint32Array(2)).join("-"));
    const names = scene.seats.map(({ name }) => name).join(", ");
    const label = `${rulesOf(scene)}: ${names}; ${scene.length} move${scene.length === 1 ? "" : "s"}`;
    kept = { key, token, label, time };

    const own = attempt(() => sessionStorage.setItem(OWN, JSON.stringify(kept)));
    if (own.error) attempt(() => sessionStorage.removeItem(OWN)); // it tells an older position
    const shared = attempt(() => scene.length && localStorage.setItem(key, JSON.stringify(kept)));
    if (scene.length && stored?.key !== key) {
      for (const old of earlierEntries().slice(MOST_EARLIER)) localStorage.removeItem(old.key);
    }
    warn(own.error, shared.error);
    if (part("earlier").open) listEarlier();
  }

  async function bringBack(entry, onProblem) {
    if (!entry.token) {
      attempt(() => localStorage.removeItem(entry.key));
      return void onProblem(DAMAGED);
    }
    const request = { do: "follow", token: entry.token };
    origins.set(request, entry);
    return (await director.send(request, onProblem)).scene;
  }

  const refuse = (problem) => {
    showProblem(problem, { lead: "That game cannot be opened" });
    part("notice").scrollIntoView({ block: "nearest" });
  };

  function listEarlier() {
    const rows = earlierEntries()
      .filter(({ key, token }) => token && key !== kept?.key)
      .map((entry) => {
        const click = () => bringBack(entry, refuse);
        const when = new Date(entry.time).toLocaleString([], {
          dateStyle: "medium",
          timeStyle: "short",
        });
        return html("li", {}, html("button", { type: "button", click }, entry.label), ` ${when}`);
      });
    part("earlier").lastChild.replaceChildren(
      ...(rows.length ? rows : [html("li", {}, "None yet.")]),
    );
  }

  let latest;
  director.on("news", (_, news) => keep((latest = news)));
  // The tab's own copy goes when it closes, so an entry that another tab plays on is written anew.
  // That cannot be left to "pagehide", which a busy browser skips.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== kept?.key || !newValue || parse(key, newValue).token === kept.token) return;
    keep({ ...latest, fresh: false }, kept.time);
  });
  // The entry may also have been pushed off the list.
  addEventListener("pagehide", () => latest && keep({ ...latest, fresh: false }));
  part("earlier").addEventListener("toggle", listEarlier);
  // A page that comes back from the browser's cache may have been overtaken by a later visit.
  addEventListener("pageshow", ({ persisted }) => {
    const entry = persisted && ownEntry();
    if (entry?.token && entry.token !== kept?.token) bringBack(entry, refuse);
  });

  return async (onProblem) => {
    for (const entry of [ownEntry(), ...earlierEntries()].filter(Boolean).slice(0, 2)) {
      if (await bringBack(entry, onProblem)) return true;
    }
    return false;
  };
}

function warn(own, shared) {
  const notice = part("unkept");
  if (!own && !shared) return clearNotice(notice);
  const cause = (own ?? shared).name === "QuotaExceededError" ? "is full" : "is not allowed";
  const risk = own ? "may be lost when you leave the page" : "is lost when you close the tab";
  const message = `This browser's storage ${cause}, so the game ${risk}. Download or Share keeps it.`;
  if (notice.textContent === message) return;
  showProblem({ message }, { notice });
  showProblem({ message }, { leastMs: WARNING_MS, passing: true }); // the first may be off screen
}
