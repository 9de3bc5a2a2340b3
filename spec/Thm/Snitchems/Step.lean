import Spec.Snitchems.Step

/-! Lemmas about one step: when it is accepted, and what it leaves alone. -/

namespace Spec.Snitchems

variable {state : State} {play : Play} {turns : Nat}

theorem accepted_iff : whyIllegal state play = none ↔
    state.over = false ∧ play.seat < state.players ∧ play.seat = state.turn ∧
    (play.card ∈ state.hand play.seat ∧ ∀ card ∈ play.taken, card ∈ state.table) ∧
    (play.taken ≠ [] → isAmong play.taken (catches state.rules state.table play.card)) ∧
    (play.taken = [] → mayTrail state.rules state.table (state.hand play.seat) play.card) := by
  simp only [whyIllegal, sharedRefusal, refuseOver, refuseAction, refuseSeat, refuseTurn,
    refuseUnheld, refuseCatch, refuseTrail, Option.orElse_eq_orElse, Option.orElse_eq_or,
    Option.or_eq_none_iff]
  simp [and_assoc, Decidable.or_iff_not_imp_left]

theorem over_eq_sizes (state : State) :
    state.over = (state.hands.map List.length).all (· == 0) := by
  simp only [State.over, List.all_map]
  congr 1
  funext hand
  cases hand <;> rfl

/-- The position after the card is played, before any new deal or sweep. -/
def midTurn (state : State) (play : Play) : State :=
  (if play.taken = [] then trail else capture) (playCard state play) play

theorem next_eq : next state play = endTurn (midTurn state play) := rfl

theorem midTurn_keeps :
    (midTurn state play).players = state.players ∧ (midTurn state play).dealer = state.dealer ∧
    (midTurn state play).stock = state.stock ∧
    (midTurn state play).turn = leftOf state.players play.seat ∧
    (midTurn state play).hands = state.hands.modify play.seat (·.erase play.card) := by
  unfold midTurn
  split <;> simp [trail, capture, playCard]

theorem next_rules : (next state play).rules = state.rules := by
  unfold next endTurn sweep redeal
  repeat' split
  all_goals rfl

theorem endTurn_keeps :
    (endTurn state).players = state.players ∧ (endTurn state).dealer = state.dealer ∧
    (endTurn state).turn = state.turn ∧ (endTurn state).lastCapturer = state.lastCapturer := by
  unfold endTurn sweep redeal
  repeat' split
  all_goals simp

/-- Only the last sweep changes the table at the end of a turn. -/
theorem endTurn_table (unswept : (endTurn state).over = false ∨ state.lastCapturer = none) :
    (endTurn state).table = state.table := by
  revert unswept
  unfold endTurn sweep redeal State.over
  repeat' split
  all_goals simp_all only [reduceCtorEq, or_self, implies_true, false_implies]

/-- Every seat that the state names was dealt in. -/
structure Seated (state : State) : Prop where
  two : 2 ≤ state.players
  four : state.players ≤ 4
  dealer : state.dealer < state.players
  hands : state.hands.length = state.players
  piles : state.captured.length = state.players
  capturer : ∀ seat, state.lastCapturer = some seat → seat < state.players

theorem Seated.midTurn (seated : Seated state) (inside : play.seat < state.players) :
    Seated (midTurn state play) := by
  obtain ⟨_, _, _, _, _, _⟩ := seated
  unfold Snitchems.midTurn
  split <;> constructor <;> simp_all [trail, capture, playCard]

theorem Seated.endTurn (seated : Seated state) : Seated (endTurn state) := by
  obtain ⟨_, _, _, _, _, _⟩ := seated
  unfold Snitchems.endTurn sweep redeal
  repeat' split
  all_goals constructor <;> simp_all [dealHands]

theorem Reachable.seated (reachable : Reachable turns state) : Seated state := by
  induction reachable with
  | deal => constructor <;> simp [Snitchems.deal, dealHands, *]
  | play _ accepted ih => exact (ih.midTurn (accepted_iff.1 accepted).2.1).endTurn

end Spec.Snitchems
