// A problem's sentence, with a link to the rule if one is the cause.

import { html, part } from "./dom.js";

let staysUntil = 0;

// `leastMs` is how long it is safe from being cleared by the game going on.
export function showProblem({ message, rule, href }, options = {}) {
  const { lead = "", notice = part("notice"), leastMs = 0 } = options;
  // A sentence for a player has its capital already, unless it starts with somebody's name.
  const opening = lead ? `${lead}: ${message[0]}` : rule ? message[0] : message[0].toUpperCase();
  const sentence = opening + message.slice(1);
  notice.replaceChildren(/[.?!]$/.test(sentence) ? sentence : `${sentence}.`);
  if (href?.startsWith("#")) notice.append(" ", html("a", { href }, "See the rules in play"));
  else if (href) notice.append(" ", html("a", { href, target: "_blank" }, `See the rule ${rule}`));
  if (notice === part("notice")) staysUntil = performance.now() + leastMs;
}

export function clearNotice({ notice = part("notice"), patient = false } = {}) {
  if (!patient || performance.now() >= staysUntil) notice.replaceChildren();
}
