// A scene's movements as beats: cards that move together, and how all zones then lie.

import { without } from "./cards.js";
import { SHOWN, isOpenSpread } from "./felt.js";

const kindOf = (id) => id.split("[")[0];
const indexOf = (id) => Number(id.match(/\d+(?=]$)/));
const unknown = (count) => Array(count).fill(null);
const held = ({ cards, count }) => [...cards, ...unknown(Math.max(0, count - cards.length))];

// `before` and `after` are lists of zones, and `steps` has a list of movements for each action.
export function* beatsOf(before, steps, after) {
  const zones = new Map(before.map((zone) => [zone.id, zone]));
  const pending = steps.flat().filter(({ count }) => count);
  const touchedLater = (id) => pending.some(({ source, target }) => [source, target].includes(id));
  const final = (zone) =>
    zone.renumbered || touchedLater(zone.id) ? undefined : after.find(({ id }) => id === zone.id);

  // An emptied zone in a row is kept until all is over, so that the others lie still.
  function find(id) {
    const like = [...after, ...before].filter((zone) => kindOf(zone.id) === kindOf(id));
    const model = like.find((zone) => zone.id === id) ?? like[0] ?? passing(id);
    if (model.renumbered) {
      const row = [...zones.values()].filter((zone) => kindOf(zone.id) === kindOf(id));
      id = row.filter(({ count }) => count)[indexOf(id)]?.id ?? `${kindOf(id)}[${row.length}]`;
    }
    const seat = model.seat === null ? null : indexOf(id);
    if (!zones.has(id)) zones.set(id, { ...model, id, seat, count: 0, cards: [] });
    return zones.get(id);
  }

  function beat(moves, lit) {
    const from = [...zones.values()];
    const put = (id, cards) => zones.set(id, { ...zones.get(id), cards, count: cards.length });
    for (const { source, target, cards, under } of moves) {
      const left = held(zones.get(source));
      for (const card of cards) left.splice(Math.max(0, left.indexOf(card)), 1);
      put(source, left);
      const lying = held(zones.get(target));
      const last = under || zones.get(target).shape !== "stack";
      put(target, last ? [...lying, ...cards] : [...cards, ...lying]);
    }
    for (const id of moves.flatMap(({ source, target }) => [source, target]))
      zones.set(id, final(zones.get(id)) ?? zones.get(id));
    return { moves, lit, from, zones: [...zones.values()] };
  }

  while (pending.length) {
    const { count, under, ...movement } = pending.shift();
    const [source, target] = [find(movement.source), find(movement.target)];
    const next = pending[0];
    const caught = source.shape === "hand" && next?.target === movement.target && find(next.source);
    if (
      caught &&
      isOpenSpread(caught) &&
      movement.cards[0] &&
      next.cards[0] &&
      zones.has(SHOWN.id)
    ) {
      const { cards } = movement;
      pending.shift();
      yield beat([{ source: source.id, target: SHOWN.id, cards }], next.cards);
      yield beat([
        { source: caught.id, target: target.id, cards: next.cards },
        { source: SHOWN.id, target: target.id, cards },
      ]);
      continue;
    }
    // Cards that moved unseen may be the viewer's own: those that a hand has gained or lost.
    const ends = (zone) => after.find(({ id }) => id === zone.id)?.cards ?? [];
    const own = [
      source.shape === "stack" || source.count - count !== ends(source).length
        ? []
        : without(source.cards, ends(source)),
      target.shape === "stack" ? [] : without(ends(target), target.cards),
    ].find((cards) => cards.length >= count && cards.every(Boolean));
    const cards = movement.cards.length ? movement.cards : (own?.slice(0, count) ?? unknown(count));
    yield beat([{ source: source.id, target: target.id, cards, under }]);
  }
}

// A zone that comes and goes within one update, and so is in neither scene.
const passing = (id) => ({ id, caption: "", seat: null, order: 99, shape: "stack", showing: 0 });
