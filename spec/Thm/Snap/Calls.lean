import Thm.Snap.Samples

/-! Who can come by cards: never a seat that is out, and a caller only when a match shows. -/

namespace Spec.Snap

variable {s t : State} {seat : Nat}

theorem no_match_of_cleared (shared : s.rules.sharePile) (cleared : s.shared = []) :
    s.matchShows = false := by
  simp [State.matchShows, State.pileMatches, State.poolMatches, State.tops, State.showing, *]

theorem matchShows_cardPaid {payee : Nat} (shared : s.rules.sharePile) :
    (cardPaid s seat payee).matchShows = s.matchShows := by
  simp [State.matchShows, State.pileMatches, State.poolMatches, State.tops, State.showing,
    State.owners, cardPaid, State.putUnder, State.setHand, shared]

private theorem isIn_eq_false :
    s.isIn seat = false ↔ s.hand seat = {}
      ∧ (s.rules.sharePile → s.lastFlipper = some seat → s.matchShows = false) := by
  simp [State.isIn, holds_eq_false]

private theorem Step.out (step : Step s t) (out : s.isIn seat = false) : t.isIn seat = false := by
  have ⟨empty, noMatch⟩ := isIn_eq_false.1 out
  rw [isIn_eq_false]
  cases step with
  | nothing => exact ⟨empty, noMatch⟩
  | @flip flipper next =>
    have : flipper ≠ seat := by grind [State.isIn, holds_nextFlipper next]
    simp [hand_flip, this, this.symm, empty]
  | collect =>
    refine ⟨?_, fun shared _ => no_match_of_cleared shared rfl⟩
    grind [State.collect, State.putUnder, hand_setHand, hand_without]
  | pile _ own =>
    exact ⟨by grind [hand_pilePaid, hand_setHand], fun shared => nomatch own.symm.trans shared⟩
  | card _ shared =>
    refine ⟨?_, by rw [matchShows_cardPaid shared]; exact noMatch⟩
    grind [hand_cardPaid, State.putUnder, hand_setHand]
  | tie =>
    exact ⟨by grind [hand_pooled, hand_without], fun shared _ => no_match_of_cleared shared rfl⟩

/-- A seat that is out is still out after any accepted actions.

Rule: `snap.out`, `snap.one-pile` -/
theorem out_stays_out {actions : List Action} (out : s.isIn seat = false)
    (run : s.run actions = some t) : t.isIn seat = false :=
  run_induction run out fun _ _ out accepted => (step_of_accepted accepted).out out

example : (oneOut.flip 1).isIn 0 = false :=
  out_stays_out (s := oneOut) (actions := [.flip 1]) (by decide +kernel) (by decide +kernel)

/-- A call gains the caller cards only if a match shows.

Rule: `snap.call`, `snap.pool-call`, `snap.wrong`, `snap.void` -/
theorem gain_needs_match {call : Call}
    (gain : s.held call.seat < (s.perform (.call call)).held call.seat) : s.matchShows := by
  simp only [State.perform, State.call, State.forfeitCard, State.forfeitPile] at gain
  repeat' split at gain
  · exact matchShows_of_wins ‹_›
  · rename_i payee paid
    have := (payee_spec paid).1
    change _ < ((cardPaid s call.seat payee).hand _).size at gain
    grind [hand_cardPaid, State.putUnder, hand_setHand, State.held, Hand.size]
  · omega
  · omega
  · change _ < ((pilePaid s call.seat).hand _).size at gain
    grind [hand_pilePaid, hand_setHand, State.held, Hand.size]
  · omega

example : twoAces.matchShows := gain_needs_match (call := ⟨0, .snap⟩) (by decide +kernel)

end Spec.Snap
