import Thm.Snap.Turns

/-! Wrong deals, turns, checks and views, each with a position at which it breaks a statement that
the model meets. -/

namespace Spec.Snap.Wrong

/-- The dealer gets the first card. -/
def dealerFirst (rules : Rules) (players dealer : Nat) (deck : List Card) : State :=
  { deal rules players (dealer + players - 1) deck with dealer }

theorem dealerFirst_deals : ¬DealsAsRuled dealerFirst := fun claim =>
  absurd ((claim {} 3 0 fullDeck).2 0 (by decide) 0) (by decide +kernel)

/-- The turn goes anticlockwise. -/
def anticlockwise (s : State) : Option Nat :=
  if s.over then none else s.clockwise.dropLast.reverse.find? s.holds

theorem anticlockwise_turn : ¬TurnAsRuled anticlockwise := fun claim =>
  absurd (((claim (race {}) 1).1 (by decide +kernel)).2.2 0 (by decide +kernel)) (by decide +kernel)

/-- Whoever flipped last may not call. -/
def flipperIsSilent (s : State) (action : Action) : Option Refusal :=
  s.refusal action <|> if action.calls.any (·.seat ∈ s.lastFlipper) then some "snap.call" else none

theorem flipperIsSilent_accepts : ¬AcceptsAsRuled flipperIsSilent := fun claim =>
  absurd (((claim (race {}) 2 sample_reachable).2 .snap).2 (by decide +kernel)) (by decide +kernel)

/-- The view hides the piles too. -/
def blind (s : State) : View := { s.view with piles := [] }

theorem blind_shows : ¬ShowsTheTable blind := fun claim =>
  absurd (congrArg View.piles (claim (race {}))) (by decide +kernel)

end Spec.Snap.Wrong
