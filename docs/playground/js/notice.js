// A problem's sentence, with a link to the rule if one is the cause.

import { html, part } from "./dom.js";

let staysUntil = 0;
let passes = false;

// `leastMs` is how long the notice outlasts whatever a person does next. One that is `passing`
// tells of a position, and goes when bots move on from it too.
export function showProblem({ message, rule, href }, options = {}) {
  const { lead = "", notice = part("notice"), leastMs = 0, passing = false } = options;
  // A sentence for a player has its capital already, unless it starts with somebody's name.
  const opening = lead ? `${lead}: ${message[0]}` : rule ? message[0] : message[0].toUpperCase();
  const sentence = opening + message.slice(1);
  notice.replaceChildren(/[.?!]$/.test(sentence) ? sentence : `${sentence}.`);
  if (href?.startsWith("#")) notice.append(" ", html("a", { href }, "See the rules in play"));
  else if (href) notice.append(" ", html("a", { href, target: "_blank" }, `See the rule ${rule}`));
  if (notice === part("notice")) [staysUntil, passes] = [performance.now() + leastMs, passing];
}

export const clearNotice = (notice = part("notice")) => notice.replaceChildren();

export function retireNotice(byPerson) {
  if ((byPerson || passes) && performance.now() >= staysUntil) clearNotice();
}
