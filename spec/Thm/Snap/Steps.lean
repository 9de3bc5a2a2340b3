import Thm.Snap.Lemmas.Prizes

/-! What a flip and each kind of call do, and that they do nothing else. A flip and a wrong call
with a shared pile are in `Thm.Snap.Variants.OnePile`, and a tie is in `Thm.Snap.Variants.Tie`. -/

namespace Spec.Snap

variable {s : State} {seat : Nat}

theorem quiet_flip_eq :
    (s.flip seat).quiet = if MatchShows (s.flip seat) then 0 else s.quiet + 1 := by
  simp only [← matchShows_iff, quiet_flip]

theorem dealer_flip : (s.flip seat).dealer = s.dealer := by
  simp only [State.flip, State.turnUp]; split <;> rfl

/-- The top of the stock goes on the seat's own pile. With an empty stock, the pile is first turned
over as the new stock. The flip is counted towards stalemate, unless it leaves a match showing.

Rule: `snap.flip`, `snap.recycle`, `snap.stalemate` -/
def FlipTurnsOneCard (perform : Perform) : Prop :=
  ∀ (s : State) (seat : Nat), s.rules.sharePile = false → s.refusal (.flip seat) = none →
    let t := perform s (.flip seat)
    ∃ card rest,
      card :: rest = (if s.stock seat = [] then (s.pile seat).reverse else s.stock seat) ∧
      t.layout = { s.layout with
        stock := put s.stock seat rest
        pile := put s.pile seat (card :: if s.stock seat = [] then [] else s.pile seat)
        lastFlipper := some seat
        quiet := if MatchShows t then 0 else s.quiet + 1 }

/-- A flip turns one card of the flipper's, and moves nothing else.

Rule: `snap.flip`, `snap.recycle`, `snap.stalemate` -/
theorem flip_turns_one_card : FlipTurnsOneCard State.perform := by
  intro s seat own accepted
  have holds := holds_nextFlipper (flip_accepted.1 accepted).2
  have seated := lt_of_holds holds
  obtain ⟨card, rest, top, flipped⟩ : ∃ card rest,
      card :: rest = (if s.stock seat = [] then (s.pile seat).reverse else s.stock seat) ∧
      (s.hand seat).flip = ⟨rest, card :: if s.stock seat = [] then [] else s.pile seat⟩ := by
    have holds : 0 < (s.hand seat).size := of_decide_eq_true holds
    unfold State.stock State.pile
    generalize s.hand seat = hand at holds
    obtain ⟨_ | ⟨card, rest⟩, pile⟩ := hand
    · cases turned : pile.reverse with
      | nil => simp_all [Hand.size]
      | cons card rest => exact ⟨card, rest, rfl, by simp [Hand.flip, Hand.recycle, turned]⟩
    · exact ⟨card, rest, rfl, rfl⟩
  refine ⟨card, rest, top, layout_eq_iff.2 ⟨rules_flip, dealer_flip, players_flip, fun other => ?_,
    by simp [State.perform, State.flip, State.turnUp, own, State.setHand, State.layout], pools_flip,
    rfl, quiet_flip_eq⟩⟩
  by_cases same : other = seat
  · simp [State.perform, hand_flip, put, same, seated, own, flipped]
  · simp [State.perform, hand_flip, put, same, State.stock, State.pile]

example := flip_turns_one_card (unlike {} 0) 1 rfl (by decide +kernel)

-- Here the stock is empty.
example := flip_turns_one_card (unlike {} 4) 1 (by decide +kernel) (by decide +kernel)

/-- What a winning call takes goes under the caller's stock: pools first, oldest first, then piles
in seat order, each turned over. Every other pile and pool stays.

Rule: `snap.call`, `snap.pool-call`, `snap.collect` -/
def WinnerCollects (perform : Perform) : Prop :=
  ∀ (s : State) (call : Call) (rank : Rank),
    Reachable s → s.refusal (.call call) = none → Wins s call rank →
    let pools := TakesPool rank call
    let piles := TakesPile s rank call
    (perform s (.call call)).layout = { s.cleared pools piles with
      stock := put s.stock call.seat (s.stock call.seat ++ s.haul pools piles) }

/-- A winning call collects just what it wins.

Rule: `snap.call`, `snap.pool-call`, `snap.collect` -/
theorem winner_collects : WinnerCollects State.perform := by
  intro s call rank h accepted wins
  obtain ⟨prize, verdict, -, is⟩ := prize_of_wins h wins
  have seated := (call_accepted.1 accepted).2.1
  simp only [State.perform, State.call, verdict]
  refine layout_eq_iff.2 ⟨rfl, rfl, players_setHand.trans players_without, fun other => ?_, rfl,
    by rw [← is.pools]; rfl, rfl, rfl⟩
  by_cases same : other = call.seat <;>
    simp [State.collect, State.putUnder, hand_setHand, is.hand, is.winnings, State.cleared, put,
      same, seated]

example := winner_collects (race {}) ⟨0, .snap⟩ .ace sample_reachable (by decide +kernel)
  (by decide +kernel)

example := winner_collects (acePool {}) ⟨1, .snapPool⟩ .ace sample_reachable (by decide +kernel)
  (by decide +kernel)

/-- After a wrong call the caller's whole pile is a new pool. With no pile it costs nothing.

Rule: `snap.wrong` -/
def WrongCallCostsPile (perform : Perform) : Prop :=
  ∀ (s : State) (call : Call), s.rules.sharePile = false → IsWrong s call →
    if s.pile call.seat = [] then perform s (.call call) = s
    else (perform s (.call call)).layout = { s.layout with
      pile := put s.pile call.seat []
      pools := s.pools ++ [s.pile call.seat]
      quiet := 0 }

/-- A wrong call costs the caller's pile, and nothing else.

Rule: `snap.wrong` -/
theorem wrong_call_costs_pile : WrongCallCostsPile State.perform := by
  intro s call own wrong
  simp only [State.perform, State.call, isWrong_iff.1 wrong, own, State.forfeitPile,
    Bool.false_eq_true, if_false, List.isEmpty_iff]
  split <;> rename_i pile
  · exact if_pos pile
  · have seated : call.seat < s.players :=
      Nat.lt_of_not_le fun le => pile (congrArg Hand.pile (hand_of_le le))
    rw [if_neg (c := (s.hand call.seat).pile = []) pile]
    refine layout_eq_iff.2 ⟨rfl, rfl, players_setHand, fun other => ?_, rfl, rfl, rfl, rfl⟩
    refine hand_pilePaid.trans ?_
    by_cases same : other = call.seat <;>
      simp [hand_setHand, put, same, seated, State.layout, State.stock, State.pile]

example := wrong_call_costs_pile (unlike {} 1) ⟨1, .snap⟩ (by decide +kernel) (by decide +kernel)

/-- A void call changes nothing.

Rule: `snap.void` -/
def VoidCallMovesNothing (perform : Perform) : Prop :=
  ∀ (s : State) (call : Call), IsVoid s call → perform s (.call call) = s

/-- A void call costs nothing and gains nothing.

Rule: `snap.void` -/
theorem void_call_moves_nothing : VoidCallMovesNothing State.perform :=
  fun _ _ void => by simp only [State.perform, State.call, isVoid_iff.1 void]

example := void_call_moves_nothing (race {}) ⟨0, .snapPool⟩ (by decide +kernel)

end Spec.Snap
