// The keyboard: who has which keys in a race, and which table on the page a key is meant for.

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

const ARROWS = { ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑" };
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
const FIELDS = "textarea, select, input:not([type=checkbox], [type=range], [readonly])";

export const keyName = (key) => ARROWS[key] ?? key.toUpperCase();

// A Latin letter is itself, wherever the layout puts it. Any other key is what it would be on a
// US keyboard, so that Cyrillic or Greek letters, accents and Shift change nothing.
export function keyOf({ key = "", code = "" }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  const [, character] = code.match(/^(?:Key|Digit)(.)$/) ?? [];
  return character?.toLowerCase() ?? SIGNS[code] ?? key;
}

// Whether a key is a shortcut of the browser's, or is being typed into something.
export function isTaken(event) {
  const [target] = event.composedPath();
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  return target.isContentEditable || !!target.matches?.(FIELDS);
}

// A click leaves the focus on a control, but only somebody who came by Tab means Space to press it.
let tabbedTo = null;
export const cameByTab = (event) => event.composedPath()[0] === tabbedTo;

const tables = new Map(); // each with its listener
let lastUsed = null;

export const listen = (table, onKey) => tables.set(table, onKey);
export const stopListening = (table) => tables.delete(table);

const tableAt = (event) => event.composedPath().find((node) => tables.has(node));

function isOnScreen(table) {
  const { top, bottom, width } = table.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

// A key is for the table with the focus, or else for the one on screen that was used last. The
// page's own controls and dialogs keep the keys that work them.
function tableFor(event) {
  const key = keyOf(event);
  if (isTaken(event) || (key === " " && cameByTab(event))) return undefined;
  if (tableAt(event)) return tableAt(event);
  if (event.target.closest?.("dialog")) return undefined;
  if (event.target !== document.body && (key === " " || key.length > 1)) return undefined;
  return [lastUsed, ...tables.keys()].find((table) => tables.has(table) && isOnScreen(table));
}

const first = { capture: true };
addEventListener("keydown", (event) => tables.get(tableFor(event))?.(keyOf(event), event), first);
addEventListener("keyup", (event) => event.key === "Tab" && ([tabbedTo] = event.composedPath()));
addEventListener("pointerdown", () => (tabbedTo = null), first);
for (const type of ["pointerdown", "focusin"])
  addEventListener(type, (event) => (lastUsed = tableAt(event) ?? lastUsed), first);
