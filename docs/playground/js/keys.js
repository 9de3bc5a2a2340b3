// The keyboard: who has which keys in Snap, and when a key is not the table's to take.

// A patch of the keyboard for each person, the easiest keys first.
export const PATCHES = ["aszxqw1", "lk.,oi9", "ghbnty5", "dfcver3", "jum7864", ";p/0'[-"];

export const isTyping = ({ target, ctrlKey, metaKey, altKey }) =>
  ctrlKey ||
  metaKey ||
  altKey ||
  !!target.closest("dialog, input:not([type=checkbox], [type=range])");
