// A problem's sentence, with a link to the rule if one refused.

import { html, part } from "./dom.js";

export function showProblem({ message, rule }, lead = "", notice = part("notice")) {
  const sentence = lead ? `${lead}: ${message}` : message[0].toUpperCase() + message.slice(1);
  notice.replaceChildren(/[.?!]$/.test(sentence) ? sentence : `${sentence}.`);
  if (!rule) return;
  const [owner] = rule.split(".");
  const game = owner === "game" ? (part("felt").dataset.game ?? "snap") : owner;
  notice.append(
    " ",
    html("a", { href: `rules/${game}.html#${rule}`, target: "_blank" }, `See the rule ${rule}`),
  );
}

export const clearNotice = (notice = part("notice")) => notice.replaceChildren();
