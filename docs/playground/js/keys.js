// The keyboard: who has which keys in a race, and when a key is not the table's to take.

// A patch of the keyboard for each person: the key for their move, then those for their calls.
export const PATCHES = [
  " aszxqw12`",
  "mlk.,oi90",
  "bghnty56",
  "cdfver34",
  "7ju8",
  "/;p-",
  "[']=",
  ["ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp"],
];

const NAMES = { " ": "Space", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑" };
const SIGNS = {
  Backquote: "`",
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Equal: "=",
  Minus: "-",
  Period: ".",
  Quote: "'",
  Semicolon: ";",
  Slash: "/",
  Space: " ",
};

export const keyName = (key) => NAMES[key] ?? key.toUpperCase();

// A Latin letter is itself, wherever the layout puts it. Any other key is what it would be on a
// US keyboard, so that Cyrillic or Greek letters, accents and Shift change nothing.
export function keyOf({ key = "", code = "" }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  const [, character] = code.match(/^(?:Key|Digit)(.)$/) ?? [];
  return character?.toLowerCase() ?? SIGNS[code] ?? key;
}

export const isTyping = ({ target, ctrlKey, metaKey, altKey }) =>
  ctrlKey ||
  metaKey ||
  altKey ||
  !!document.querySelector("dialog[open]") ||
  target.matches("input:not([type=checkbox], [type=range], [readonly])");

// A click leaves the focus on a control, but only somebody who came by Tab means Space to press it.
let tabbedTo = null;
addEventListener("keyup", ({ key, target }) => key === "Tab" && (tabbedTo = target));
addEventListener("pointerdown", () => (tabbedTo = null));
export const cameByTab = (target) => target === tabbedTo;
