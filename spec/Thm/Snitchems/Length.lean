import Thm.Deck
import Thm.Snitchems.Sample
import Thm.Snitchems.Step

/-! How long a game lasts. The turn and the sizes of the hands and the stock depend on no card and
no choice, so the kernel can follow them through all nine pairs of table size and dealer. -/

namespace Spec.Snitchems

variable {state : State} {play : Play} {turns : Nat}

def gameLength (players : Nat) : Nat := if players = 3 then 45 else 48

private structure Clock where
  hands : List Nat
  stock : Nat
  turn : Nat

private def clock (state : State) : Clock :=
  ⟨state.hands.map List.length, state.stock.length, state.turn⟩

private def dealSizes (players dealer cards : Nat) : List Nat :=
  (List.range players).map fun seat => min 3 (cards - 3 * (seatsAfter players dealer).idxOf seat)

private def refill (players dealer : Nat) (now : Clock) : Clock :=
  if now.hands.all (· == 0) ∧ now.stock ≠ 0 then
    ⟨dealSizes players dealer now.stock, now.stock - 3 * players, now.turn⟩
  else now

private def clockAt (players dealer : Nat) : Nat → Clock
  | 0 =>
    ⟨dealSizes players dealer 52, 52 - (3 * players + tableCards players), leftOf players dealer⟩
  | turns + 1 =>
    let now := clockAt players dealer turns
    refill players dealer ⟨now.hands.modify now.turn (· - 1), now.stock, leftOf players now.turn⟩

private theorem schedule :
    ∀ players ≤ 4, 2 ≤ players → ∀ dealer < players, ∀ turns ≤ gameLength players,
    let now := clockAt players dealer turns
    now.turn = (dealer + 1 + turns) % players ∧
    (now.hands.all (· == 0) ↔ turns = gameLength players) ∧
    (turns < gameLength players → 0 < now.hands.getD now.turn 0) ∧
    (gameLength players ≤ turns + 1 → now.stock = 0) := by
  intro players _ _
  obtain rfl | rfl | rfl : players = 2 ∨ players = 3 ∨ players = 4 := by omega
  all_goals decide +kernel

private theorem over_eq : state.over = (clock state).hands.all (· == 0) := over_eq_sizes state

private theorem clock_endTurn :
    clock (endTurn state) = refill state.players state.dealer (clock state) := by
  rw [refill, ← over_eq, endTurn, ← State.over]
  cases state.over
  · simp
  · cases stock : state.stock
    · cases capturer : state.lastCapturer <;> simp [clock, sweep, stock, capturer]
    · simp [clock, redeal, dealHands, dealSizes, stock]

private theorem clock_midTurn (held : play.card ∈ state.hand play.seat) :
    clock (midTurn state play) =
      ⟨(clock state).hands.modify play.seat (· - 1), (clock state).stock,
        leftOf state.players play.seat⟩ := by
  simp only [clock, midTurn_keeps, Clock.mk.injEq, and_true]
  apply List.ext_getElem (by simp)
  intro seat inside _
  simp only [List.getElem_map, List.getElem_modify]
  split
  · have inside : seat < state.hands.length := by simpa using inside
    exact List.length_erase_of_mem (by simpa [State.hand, *] using held)
  · rfl

private theorem Reachable.clock_eq (reachable : Reachable turns state) :
    clock state = clockAt state.players state.dealer turns ∧ turns ≤ gameLength state.players := by
  induction reachable with
  | deal _ _ _ _ deck =>
    simp [clock, clockAt, Snitchems.deal, dealHands, dealSizes, deck.length_eq, length_fullDeck]
  | @play turns state play reachable accepted ih =>
    obtain ⟨unfinished, -, turn, ⟨held, -⟩, -⟩ := accepted_iff.1 accepted
    have seated := reachable.seated
    have ends := (schedule _ seated.four seated.two _ seated.dealer _ ih.2).2.1
    rw [← ih.1, ← over_eq, unfinished] at ends
    simp only [next_eq, endTurn_keeps, midTurn_keeps, clock_endTurn, clock_midTurn held,
      clockAt, ← ih.1]
    exact ⟨by rw [turn]; rfl, by grind⟩

theorem Reachable.on_schedule (reachable : Reachable turns state) :
    turns ≤ gameLength state.players ∧
    state.turn = (state.dealer + 1 + turns) % state.players ∧
    (state.over ↔ turns = gameLength state.players) ∧
    (turns < gameLength state.players → state.hand state.turn ≠ []) ∧
    (gameLength state.players ≤ turns + 1 → state.stock = []) := by
  have seated := reachable.seated
  obtain ⟨now, within⟩ := reachable.clock_eq
  obtain ⟨turn, ends, holds, stock⟩ := schedule _ seated.four seated.two _ seated.dealer _ within
  rw [← now] at turn ends holds stock
  refine ⟨within, turn, over_eq ▸ ends, fun early empty => ?_,
    (List.eq_nil_of_length_eq_zero <| stock ·)⟩
  have := holds early
  simp only [clock, State.hand, List.getD_eq_getElem?_getD, List.getElem?_map] at this empty
  grind

theorem outcome_eq_none : outcome state = none ↔ state.over = false := by simp [outcome]

/-- A game lasts exactly 48 turns, or 45 for three players.

Rule: `snitchems.redeal` -/
theorem game_length (reachable : Reachable turns state) :
    turns ≤ gameLength state.players ∧ (outcome state ≠ none ↔ turns = gameLength state.players) :=
  ⟨reachable.on_schedule.1, by simpa [outcome_eq_none] using reachable.on_schedule.2.2.1⟩

example := (game_length finished_reachable).2.1 finished_over

/-- Seats take turns clockwise from the dealer's left.

Rule: `snitchems.turn` -/
theorem turns_go_round (reachable : Reachable turns state) :
    state.turn = (state.dealer + 1 + turns) % state.players :=
  reachable.on_schedule.2.1

example := turns_go_round (sample_reachable {} 7)

theorem Reachable.turn_lt (reachable : Reachable turns state) : state.turn < state.players :=
  turns_go_round reachable ▸ Nat.mod_lt _ (by have := reachable.seated.two; omega)

end Spec.Snitchems
