import Thm.Snap.Samples

/-! Snap need not end, even with the usual deck and no mistake. -/

namespace Spec.Snap

/-- The sorted deck, dealt to two seats, after the first flip. Every second flip shows a match. -/
def seesaw : State := sample {} 2 fullDeck [.flip 1]

/-- The seats win a pair by turns, until each has been through its stock twice. -/
def seesawRound : List Action :=
  (List.replicate 26
    [.flip 0, .call ⟨0, .snap⟩, .flip 1, .flip 0, .call ⟨1, .snap⟩, .flip 1]).flatten

/-- The actions are accepted, and every call among them wins. -/
def faultless (s : State) : List Action → Option State
  | [] => some s
  | action :: rest =>
    if action.calls.all fun call => (s.verdict call).rank?.isSome then
      (s.apply action).bind (faultless · rest)
    else none

/-- A game of 52 cards comes back to its own position by 156 accepted actions, all of them flips and
winning calls.

Rule: `snap.stalemate` -/
theorem game_comes_round :
    Reachable seesaw ∧ seesawRound.length = 156 ∧ faultless seesaw seesawRound = some seesaw :=
  ⟨sample_reachable, by decide +kernel⟩

private theorem faultless_append (s : State) (first second : List Action) :
    faultless s (first ++ second) = (faultless s first).bind (faultless · second) := by
  induction first generalizing s with
  | nil => rfl
  | cons action rest ih =>
    simp only [List.cons_append, faultless, ih]
    split <;> simp [Option.bind_assoc]

/-- So there is no bound on the length of a game.

Rule: `snap.stalemate` -/
theorem need_not_end (bound : Nat) :
    ∃ actions, bound ≤ actions.length ∧ faultless seesaw actions = some seesaw := by
  induction bound with
  | zero => exact ⟨[], Nat.le_refl _, rfl⟩
  | succ bound ih =>
    obtain ⟨actions, long, back⟩ := ih
    have ⟨_, length, round⟩ := game_comes_round
    exact ⟨actions ++ seesawRound, by rw [List.length_append]; omega,
      by rw [faultless_append, back, Option.bind_some, round]⟩

end Spec.Snap
