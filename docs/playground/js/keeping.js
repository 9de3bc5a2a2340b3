// Keeps the game in the browser after every move.
//
// A tab has its own copy in sessionStorage, which a reload and the back button find. The latest
// games of all tabs are in localStorage too, each under a key of its own. A tab writes over an
// entry only if that is as the tab left it, and otherwise starts another. So does a game that
// leaves its recorded line: the entries of one game and its copies are a family.

import { html } from "../table/dom.js";
import { attempt, clearNotice, part, showProblem } from "./page.js";

const OWN = "cardrules.playground";
const EARLIER = `${OWN}.`;
const MOST_EARLIER = 12;
const DAMAGED = { message: "it is damaged" };

// An entry has a `key` in localStorage, a `token`, a `label` and a `time`; a damaged one no token.
// It may have a `family`, and the `length` of its game.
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

const familyOf = ({ family, key }) => family ?? key;

// Copies go first, the shortest of them, so that trying other moves costs no other game its place.
function makeRoom(current) {
  const entries = earlierEntries();
  while (entries.length > MOST_EARLIER) {
    const isCopy = (one) =>
      one.key !== current &&
      entries.some(
        (other) => other !== one && familyOf(other) === familyOf(one) && other.key !== current,
      );
    const [shortest] = entries
      .filter(isCopy)
      .sort((a, b) => a.length - b.length || a.time - b.time);
    const [gone] = entries.splice(shortest ? entries.indexOf(shortest) : -1, 1);
    localStorage.removeItem(gone.key);
  }
}

export const hasOwnGame = () => !!ownEntry()?.token;

// Gives the function that puts the kept game back on the table, and says whether there was one.
export function setUpKeeping(director) {
  let kept = null; // this tab's entry
  const origins = new WeakMap(); // by request, the entry that it brings back

  function keep({ request, fresh, copy, token, game }, time = Date.now()) {
    const same = fresh && request.do !== "reseat" ? origins.get(request) : kept;
    // A deal that nobody played gives way to the next.
    const from = copy ? null : (same ?? (kept?.length === 0 ? kept : null));
    const stored = from && attempt(() => parse(null, localStorage.getItem(from.key))).result;
    const isOurs = from && (!stored?.token || stored.token === from.token);
    const twin = !isOurs && earlierEntries().find((entry) => entry.token === token);
    const key = isOurs
      ? from.key
      : (twin?.key ?? EARLIER + crypto.getRandomValues(new Uint32Array(2)).join("-"));
    const { title, variants, names, length } = game;
    const rules = variants.length ? `${title} with ${variants.join(", ")}` : title;
    const label = `${rules}: ${names.join(", ")}; ${length} move${length === 1 ? "" : "s"}`;
    kept = { key, token, label, time, length, family: same ? familyOf(same) : key };

    const own = attempt(() => sessionStorage.setItem(OWN, JSON.stringify(kept)));
    if (own.error) attempt(() => sessionStorage.removeItem(OWN)); // it tells an older position
    const shared = attempt(() => localStorage.setItem(key, JSON.stringify(kept)));
    if (stored?.key !== key) makeRoom(key);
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
    return (await director.send(request, onProblem)).game;
  }

  const refuse = (problem) => showProblem(problem, { lead: "That game cannot be opened" });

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
  director.on("news", (news) => keep((latest = news)));
  // The tab's own copy goes when it closes, so an entry that another tab plays on is written anew.
  // That cannot be left to "pagehide", which a busy browser skips.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== kept?.key || !newValue || parse(key, newValue).token === kept.token) return;
    keep({ ...latest, fresh: false, copy: false }, kept.time);
  });
  // The entry may also have been pushed off the list.
  addEventListener("pagehide", () => latest && keep({ ...latest, fresh: false, copy: false }));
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
}
