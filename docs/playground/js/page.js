// The page's parts, and its notices: a problem's sentence, with a link to any rule that caused it.

import { html } from "../table/dom.js";

export const part = (name) => document.getElementById(`pg-${name}`);

// Even naming a storage throws, where the browser forbids it.
export function attempt(work) {
  try {
    return { result: work() };
  } catch (error) {
    return { error };
  }
}

let rules = [];
export const knowRules = (ids) => (rules = ids);

// Each rulebook also states the rules that all games share, "game.*".
export function ruleLink(rule, game) {
  if (!rules.includes(rule)) return undefined;
  const books = rules.map((id) => id.split(".")[0]).filter((owner) => owner !== "game");
  const book = [rule.split(".")[0], game].find((one) => books.includes(one)) ?? books[0];
  return { href: `rules/${book}.html#${rule}`, text: `See the rule ${rule}` };
}

export function showProblem({ message, rule }, { lead = "", notice = part("notice") } = {}) {
  const sentence = lead ? `${lead}: ${message}` : message[0].toUpperCase() + message.slice(1);
  const link = ruleLink(rule);
  notice.replaceChildren(/[.?!]$/.test(sentence) ? sentence : `${sentence}.`);
  if (link) notice.append(" ", html("a", { href: link.href, target: "_blank" }, link.text));
  if (notice === part("notice")) notice.scrollIntoView({ block: "nearest", behavior: "instant" });
}

export const clearNotice = (notice = part("notice")) => notice.replaceChildren();
