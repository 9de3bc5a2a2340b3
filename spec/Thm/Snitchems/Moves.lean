import Thm.Snitchems.Deal
import Thm.Snitchems.Ending

/-! What a play does, and that it does nothing else. -/

namespace Spec.Snitchems

open List

/-- The cards that a seat has captured. -/
def State.pile (state : State) (seat : Nat) : List Card := state.captured.getD seat []

/-- The card played leaves its seat's hand. Every other hand stays. -/
def handLeft (state : State) (play : Play) (seat : Nat) : List Card :=
  if seat = play.seat then (state.hand seat).erase play.card else state.hand seat

/-- A trail joins the table, and a catch leaves it. -/
def tableLeft (state : State) (play : Play) : List Card :=
  if play.taken = [] then play.card :: state.table else state.table.filter (· ∉ play.taken)

/-- The card and its catch go to the player's captured pile. Every other pile stays. -/
def pileGained (state : State) (play : Play) (seat : Nat) : List Card :=
  if seat = play.seat ∧ play.taken ≠ [] then play.card :: play.taken ++ state.pile seat
  else state.pile seat

/-- The play leaves all hands empty. -/
def EndsDeal (state : State) (play : Play) : Prop := ∀ seat, handLeft state play seat = []

/-- Every part of the position after a play, from the position before.

Rule: `snitchems.trail`, `snitchems.one-capture`, `snitchems.redeal` -/
structure Follows (before : State) (play : Play) (after : State) : Prop where
  setting :
    after.rules = before.rules ∧ after.players = before.players ∧ after.dealer = before.dealer
  seats : after.hands.length = before.players ∧ after.captured.length = before.players
  turn : after.turn = (play.seat + 1) % before.players
  lastCapturer :
    after.lastCapturer = if play.taken = [] then before.lastCapturer else some play.seat
  /-- Within a deal the stock stays, and a trail is noted with the table as it lay. -/
  withinDeal : ¬EndsDeal before play →
    (∀ seat, after.hand seat = handLeft before play seat) ∧ after.stock = before.stock ∧
      after.trails =
        before.trails ++ if play.taken = [] then [⟨play.seat, play.card, before.table⟩] else []
  /-- When all hands are empty, each seat from the dealer's left gets the stock's next three cards.
  After the last card there are none to get. -/
  newDeal : EndsDeal before play →
    (∀ place < before.players,
      after.hand ((before.dealer + 1 + place) % before.players) =
        (before.stock.drop (3 * place)).take 3) ∧
      after.stock = before.stock.drop (3 * before.players) ∧ after.trails = []
  /-- Before the last card, only the play itself changes the table and the captured piles. -/
  beforeLastCard : ¬(EndsDeal before play ∧ before.stock = []) →
    after.table = tableLeft before play ∧ ∀ seat, after.pile seat = pileGained before play seat
  /-- After it, the last capturer takes what is left as well. -/
  lastCard : EndsDeal before play ∧ before.stock = [] →
    after.table = [] ∧ ∃ taker, after.lastCapturer = some taker ∧
      ∀ seat, after.pile seat =
        (if seat = taker then tableLeft before play else []) ++ pileGained before play seat

def MovesAsRuled (next : State → Play → State) : Prop :=
  ∀ {turns state play}, Reachable turns state → whyIllegal state play = none →
    Follows state play (next state play)

variable {state : State} {play : Play} {turns : Nat}

private theorem hand_midTurn (seat : Nat) :
    (midTurn state play).hand seat = handLeft state play seat := by
  simp only [State.hand, midTurn_keeps, handLeft, getD_eq_getElem?_getD, getElem?_modify]
  cases state.hands[seat]? <;> grind

private theorem pile_midTurn (inside : play.seat < state.captured.length) (seat : Nat) :
    (midTurn state play).pile seat = pileGained state play seat := by
  unfold midTurn
  split <;> simp [State.pile, pileGained, trail, capture, playCard, getElem?_modify, *]
  grind

private theorem rest_midTurn :
    (midTurn state play).table = tableLeft state play ∧
    (midTurn state play).lastCapturer =
      (if play.taken = [] then state.lastCapturer else some play.seat) ∧
    (midTurn state play).trails =
      state.trails ++ if play.taken = [] then [⟨play.seat, play.card, state.table⟩] else [] := by
  unfold midTurn
  split <;> simp [tableLeft, trail, capture, playCard, without, *]

theorem over_iff : state.over ↔ ∀ seat, state.hand seat = [] := by
  simp only [State.over, all_eq_true, isEmpty_iff, State.hand, forall_mem_iff_forall_getElem]
  constructor <;> intro empty seat <;> have := empty seat <;> grind

private theorem over_midTurn : (midTurn state play).over ↔ EndsDeal state play := by
  simp only [over_iff, hand_midTurn, EndsDeal]

theorem over_next (ends : EndsDeal state play) (empty : state.stock = []) :
    (next state play).over := by
  have over := over_midTurn.2 ends
  rw [next_eq, endTurn, ← State.over, if_pos over, midTurn_keeps.2.2.1, empty]
  unfold sweep
  simp only [isEmpty_nil, if_true]
  split <;> exact over

/-- An accepted play moves the cards that the rules say, and everything else stays.

Rule: `snitchems.trail`, `snitchems.one-capture`, `snitchems.redeal` -/
theorem moves_as_ruled : MovesAsRuled next := by
  intro turns state play reachable accepted
  have seated := reachable.seated
  have reached := reachable.play accepted
  have pile := pile_midTurn (seated.piles ▸ (accepted_iff.1 accepted).2.1)
  have players : (next state play).players = state.players := by
    simp only [next_eq, endTurn_keeps, midTurn_keeps]
  have goesOn (more : ¬EndsDeal state play) : next state play = midTurn state play :=
    if_neg (mt over_midTurn.1 more)
  have stops (ends : EndsDeal state play) : next state play =
      { (if state.stock = [] then sweep else redeal) (midTurn state play) with trails := [] } := by
    rw [next_eq, endTurn, ← State.over, if_pos (over_midTurn.2 ends), midTurn_keeps.2.2.1]
    cases state.stock <;> rfl
  refine ⟨⟨next_rules, players, ?_⟩, players ▸ ⟨reached.seated.hands, reached.seated.piles⟩,
    ?_, ?_, fun more => ?_, fun ends => ?_, fun early => ?_, fun ⟨ends, empty⟩ => ?_⟩
  · simp only [next_eq, endTurn_keeps, midTurn_keeps]
  · simp only [next_eq, endTurn_keeps, midTurn_keeps, leftOf]
  · simp only [next_eq, endTurn_keeps, rest_midTurn]
  · exact goesOn more ▸ ⟨hand_midTurn, midTurn_keeps.2.2.1, rest_midTurn.2.2⟩
  · by_cases empty : state.stock = []
    · refine ⟨fun _ _ => by simpa [empty] using over_iff.1 (over_next ends empty) _, ?_⟩
      simp only [stops ends, empty, if_true, sweep]
      split <;> simp [midTurn_keeps, empty]
    · simp only [stops ends, empty, if_false, redeal, midTurn_keeps, State.hand, and_true]
      exact fun _ inside => hand_dealHands seated.four seated.dealer inside _
  · by_cases ends : EndsDeal state play
    · rw [stops ends, if_neg (early ⟨ends, ·⟩)]; exact ⟨rest_midTurn.1, pile⟩
    · rw [goesOn ends]; exact ⟨rest_midTurn.1, pile⟩
  · have last := reached.on_schedule.2.2.1.1 (over_next ends empty)
    obtain ⟨taker, took⟩ := Option.ne_none_iff_exists'.1
      (somebody_captures reached (by unfold gameLength at last; split at last <;> omega))
    have inside : taker < (midTurn state play).captured.length := by
      rw [(seated.midTurn (accepted_iff.1 accepted).2.1).piles, midTurn_keeps.1, ← players]
      exact reached.seated.capturer _ took
    rw [next_eq, endTurn_keeps.2.2.2] at took
    simp only [stops ends, empty, if_true, sweep, took, true_and, ← pile, rest_midTurn.1]
    refine ⟨taker, rfl, fun seat => ?_⟩
    simp only [State.pile, getD_eq_getElem?_getD, getElem?_modify]
    grind

example := moves_as_ruled (sample_reachable {} 5) (play := samplePlay {} 5) (by decide +kernel)

/-- Wrong: the catch goes to the next seat. -/
def catchToNextSeat (state : State) (play : Play) : State :=
  let gainer := { play with seat := leftOf state.players play.seat }
  if play.taken = [] then next state play
  else endTurn { capture (playCard state play) gainer with lastCapturer := some play.seat }

theorem catchToNextSeat_fails : ¬MovesAsRuled catchToNextSeat := fun ruled =>
  have follows := ruled (sample_reachable {} 0) (play := samplePlay {} 0) (by decide +kernel)
  absurd ((follows.beforeLastCard (absurd ·.2 (by decide +kernel))).2 0) (by decide +kernel)

/-- Wrong: a play changes nothing. -/
def standingStill (state : State) (_ : Play) : State := state

theorem standingStill_fails : ¬MovesAsRuled standingStill := fun ruled =>
  have follows := ruled (sample_reachable {} 0) (play := samplePlay {} 0) (by decide +kernel)
  absurd follows.turn (by decide +kernel)

end Spec.Snitchems
