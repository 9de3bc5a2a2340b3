import Thm.Snap.Layout
import Thm.Snap.Winners

/-! Who is dealt which cards, whose turn it is, who may call, and what all can see. -/

namespace Spec.Snap

variable {s : State}

/-- The cards go round one at a time from the dealer's left, and a seat's first is its top card.
Nothing is face up, and nobody has flipped.

Rule: `snap.deal` -/
def DealsAsRuled (deal : Rules → Nat → Nat → List Card → State) : Prop :=
  ∀ rules players dealer deck,
    let s := deal rules players dealer deck
    s.layout = ⟨rules, dealer, players, s.stock, fun _ => [], [], [], none, 0⟩ ∧
      ∀ place < players, ∀ round,
        (s.stock ((dealer + 1 + place) % players))[round]? = deck[round * players + place]?

private theorem every_nth {α} {n : Nat} (seat : Nat) (items : List α) (start place round : Nat)
    (few : place < n) :
    (((items.zipIdx start).filter fun (_, i) =>
      (seat + 1 + i) % n == (seat + 1 + (start + place)) % n).map (·.1))[round]? =
      items[round * n + place]? := by
  induction items generalizing start place round with
  | nil => rfl
  | cons first rest ih =>
    cases place with
    | zero =>
      cases round with
      | zero => simp
      | succ round =>
        have := ih (start + 1) (n - 1) round (by omega)
        rw [show seat + 1 + (start + 1 + (n - 1)) = seat + 1 + start + n by omega,
          Nat.add_mod_right] at this
        rw [show (round + 1) * n + 0 = round * n + (n - 1) + 1 by rw [Nat.succ_mul]; omega]
        simpa using this
    | succ place =>
      have other : (seat + 1 + start) % n ≠ (seat + 1 + (start + (place + 1))) % n := fun same => by
        have near := between_add (seat + start) (Nat.zero_lt_of_lt few)
        rw [show seat + start + 1 + 0 = seat + 1 + start by omega, same,
          show seat + 1 + (start + (place + 1)) = seat + start + 1 + (place + 1) by omega,
          between_add _ few] at near
        omega
      have := ih (start + 1) place round (by omega)
      rw [show start + 1 + place = start + (place + 1) by omega] at this
      rw [List.zipIdx_cons, List.filter_cons_of_neg (by simpa using other)]
      exact this

/-- Each seat is dealt the cards that the rules say.

Rule: `snap.deal` -/
theorem deals_as_ruled : DealsAsRuled deal := by
  refine fun rules players dealer deck => ⟨?_, fun place few round => ?_⟩
  · simp only [State.layout, deal, State.players, List.length_map, List.length_range,
      Layout.mk.injEq, true_and, and_true]
    funext seat
    simp only [State.pile, State.hand, List.getD_eq_getElem?_getD, List.getElem?_map]
    cases (List.range _)[seat]? <;> rfl
  · simpa [deal, State.stock, State.hand, Nat.mod_lt _ (Nat.zero_lt_of_lt few)] using
      every_nth dealer deck 0 place round few

example := (deals_as_ruled {} 3 0 fullDeck).2 1 (by decide) 4

/-- While the game goes on, the turn is that of the first seat holding cards to the left of whoever
flipped last; at the start, of the dealer.

Rule: `snap.turn` -/
def TurnAsRuled (turn : State → Option Nat) : Prop :=
  ∀ s seat, turn s = some seat ↔ s.outcome = none ∧ s.stock seat ++ s.pile seat ≠ [] ∧
    ∀ other, s.stock other ++ s.pile other ≠ [] → s.place seat ≤ s.place other

/-- The turn is the ruled seat's.

Rule: `snap.turn` -/
theorem turn_as_ruled : TurnAsRuled State.turn := by
  intro s seat
  have holds (seat) : s.stock seat ++ s.pile seat ≠ [] ↔ s.holds seat := by
    rw [← List.length_pos_iff, List.length_append, State.holds, decide_eq_true_eq]; rfl
  have := @lt_of_holds s
  rw [State.turn, Option.ite_none_left_eq_some, State.nextFlipper, State.clockwise,
    find?_seatsAfter]
  simp only [holds, State.over, State.place, Option.not_isSome_iff_eq_none]
  grind

/-- Only the seat in turn may flip. While the game goes on, any seat still in may call at any time:
`snap pool`, and `snap` or, under `animals`, any seat's animal.

Rule: `snap.turn`, `snap.call`, `snap.out` -/
def AcceptsAsRuled (refusal : State → Action → Option Refusal) : Prop :=
  ∀ s seat, Reachable s → (refusal s (.flip seat) = none ↔ s.turn = some seat) ∧
    ∀ word, refusal s (.call ⟨seat, word⟩) = none ↔ s.outcome = none ∧ IsIn s seat ∧
      match word with
      | .snapPool => True
      | .snap => s.rules.animals = false
      | .animal named => s.rules.animals ∧ named < s.players

/-- The flips and calls that are accepted are those that the rules allow.

Rule: `snap.turn`, `snap.call`, `snap.out` -/
theorem accepts_as_ruled : AcceptsAsRuled State.refusal := by
  refine fun s seat h => ⟨by simp [flip_accepted, State.turn], fun word => ?_⟩
  have := @h.lt_of_isIn s seat
  cases animals : s.rules.animals <;> cases word <;>
    simp [call_accepted, State.over, ← isIn_iff, State.words, State.seats, animals] <;> grind

example := accepts_as_ruled twoDecks 7 sample_reachable

/-- A view shows every card that is face up, the size of each stock, and how the game stands.

Rule: `snap.flip` -/
def ShowsTheTable (view : State → View) : Prop :=
  ∀ s, view s = ⟨s.rules, s.dealer, s.seats.map fun seat => (s.stock seat).length,
    s.seats.map s.pile, s.shared, s.pools, s.lastFlipper, s.quiet, s.turn, s.outcome⟩

theorem view_shows_table : ShowsTheTable State.view := by
  intro s
  have hands : s.hands = s.seats.map s.hand :=
    List.ext_getElem (by simp [State.seats, State.players]) fun _ inside _ => by
      simp [State.seats, State.hand, inside]
  rw [State.view, hands, List.map_map, List.map_map]
  rfl

end Spec.Snap
