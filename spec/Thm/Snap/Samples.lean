import Thm.Snap.Lemmas.Basic

/-! Reachable states, for the examples that show that no theorem is vacuous. -/

namespace Spec.Snap

/-- The state after some actions, with a deck dealt by seat 0. -/
def sample (rules : Rules) (players : Nat) (deck : List Card) (actions : List Action) : State :=
  let start := deal rules players 0 deck
  (start.run actions).getD start

theorem sample_reachable {rules players deck actions}
    (h : 2 ≤ players ∧ deck ≠ [] := by decide +kernel) :
    Reachable (sample rules players deck actions) := by
  have start : Reachable (deal rules players 0 deck) := .deal rules h.1 (by omega) h.2
  simp only [sample]
  cases run : (deal rules players 0 deck).run actions with
  | none => exact start
  | some t => exact run_induction run start fun _ _ => .step

/-- Three seats. Seats 1 and 2 each show an ace. -/
def twoAces : State := sample { tie := some 0 } 3 fullDeck [.flip 1, .flip 2]

/-- A deck of these ranks, all clubs. -/
def clubs (ranks : List Rank) : List Card := ranks.map (⟨·, .clubs⟩)

/-- Three seats with three cards each. Seats 1 and 2 each show an ace, and seat 0 shows nothing. -/
def race (rules : Rules) : State :=
  sample rules 3 (clubs [.ace, .ace, .two, .three, .four, .five, .six, .seven, .eight])
    [.flip 1, .flip 2]

/-- Two seats. Seat 1 has lost an ace to a pool by a wrong call, and seat 0 shows an ace. -/
def acePool (rules : Rules) : State :=
  sample rules 2 (clubs [.ace, .ace, .two, .three]) [.flip 1, .call ⟨1, .snapPool⟩, .flip 0]

/-- Two seats with two cards each, and no two of a rank, after some flips. -/
def unlike (rules : Rules) (flips : Nat) : State :=
  sample rules 2 (clubs [.ace, .two, .three, .four])
    ((List.range flips).map fun i => .flip ((i + 1) % 2))

/-- Eight seats and two decks. Seats 1 and 2 each show the ace of clubs. -/
def twoDecks : State := sample {} 8 (fullDeck.flatMap fun card => [card, card]) [.flip 1, .flip 2]

/-- Six seats and a shared pile. Seat 0 has paid its eight cards for eight wrong calls. -/
def oneOut : State :=
  sample { onePile := true } 6 fullDeck (List.replicate 8 (.call ⟨0, .snap⟩))

/-- Two seats have flipped 54 times. Only the sevens are split between them, and those never show
together. -/
def deadlock : State :=
  sample {} 2 ((List.range 52).map fun i => fullDeck[i / 2 + 26 * (i % 2)]!)
    ((List.range 54).map fun i => .flip ((i + 1) % 2))

theorem deadlock_stalemate : deadlock.outcome.map (·.reason) = some "snap.stalemate" := by
  decide +kernel

end Spec.Snap
