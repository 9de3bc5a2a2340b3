import Thm.Deck
import Thm.Snitchems.Captures
import Thm.Snitchems.Sample
import Thm.Snitchems.Step

/-! No card is made or lost. -/

namespace Spec.Snitchems

open List

variable {state : State} {play : Play} {turns : Nat}

/-- The cards of all the zones. -/
def State.cards (state : State) : List Card :=
  state.hands.flatten ++ state.table ++ state.stock ++ state.captured.flatten

private theorem count_modify {piles : List (List Card)} {seat : Nat} (inside : seat < piles.length)
    (change : List Card → List Card) (card : Card) :
    (piles.modify seat change).flatten.count card + (piles.getD seat []).count card =
      piles.flatten.count card + (change (piles.getD seat [])).count card := by
  induction piles generalizing seat with
  | nil => cases inside
  | cons first rest ih =>
    cases seat with
    | zero => simp; omega
    | succ seat => have := ih (Nat.lt_of_succ_lt_succ inside); simp at this ⊢; omega

private theorem count_dealHands {players dealer : Nat} (two : 2 ≤ players) (four : players ≤ 4)
    (inside : dealer < players) (cards : List Card) (card : Card) :
    (dealHands players dealer cards).flatten.count card + (cards.drop (3 * players)).count card =
      cards.count card := by
  have places : (range players).map (seatsAfter players dealer).idxOf ~ range players := by
    revert dealer; revert two; revert players; decide +kernel
  have same := ((places.map fun place => (cards.drop (3 * place)).take 3).flatten).count_eq card
  rw [map_map] at same
  refine (congrArg (· + _) same).trans ?_
  clear same places two four inside
  induction players with
  | zero => simp
  | succ players ih =>
    rw [← ih, ← take_append_drop 3 (cards.drop (3 * players)), count_append]
    simp [range_succ, Nat.mul_succ, Nat.add_assoc]

theorem nodup_table (deck : IsDeck state.cards) : state.table.Nodup :=
  (nodup_append.1 (nodup_append.1 (nodup_append.1 (deck.symm.nodup nodup_fullDeck)).1).1).2.1

private theorem cards_midTurn (seated : Seated state) (distinct : state.table.Nodup)
    (accepted : whyIllegal state play = none) : (midTurn state play).cards ~ state.cards := by
  obtain ⟨-, inside, -, ⟨held, -⟩, allowed, -⟩ := accepted_iff.1 accepted
  refine perm_iff_count.2 fun card => ?_
  have hasHand : play.seat < state.hands.length := by grind [State.hand]
  have hands := count_modify hasHand (·.erase play.card) card
  have hand := (perm_cons_erase held).count_eq card
  simp only [State.hand, count_cons] at hand
  unfold midTurn
  split
  · simp only [State.cards, trail, playCard, count_append, count_cons]; omega
  · have on := ((isAmong_catches_iff distinct).1 (allowed ‹_›)).1
    have table := (on.append_without distinct).count_eq card
    have piles := count_modify (seated.piles ▸ inside) (play.card :: play.taken ++ ·) card
    simp only [State.cards, capture, playCard, count_append, count_cons] at table piles ⊢; omega

theorem flatten_hands (over : state.over) : state.hands.flatten = [] := by
  simpa [State.over] using over

private theorem cards_endTurn (seated : Seated state) : (endTurn state).cards ~ state.cards := by
  refine perm_iff_count.2 fun card => ?_
  unfold endTurn sweep
  repeat' split
  · have piles := count_modify (seated.piles ▸ seated.capturer _ ‹_›) (state.table ++ ·) card
    simp only [State.cards, count_append, count_nil] at piles ⊢; omega
  · rfl
  · have := count_dealHands seated.two seated.four seated.dealer state.stock card
    simp only [State.cards, redeal, count_append, flatten_hands ‹_›, count_nil]; omega
  · rfl

/-- The hands, the table, the stock and the captured piles hold every card once.

Rule: `snitchems.deal`, `snitchems.redeal` -/
theorem conservation (reachable : Reachable turns state) : state.cards ~ fullDeck := by
  induction reachable with
  | @deal rules players dealer cards two four inside deck =>
    refine .trans (perm_iff_count.2 fun card => ?_) deck
    simp only [State.cards, deal, append_assoc, take_append_drop, flatten_replicate_nil, append_nil]
    rw [count_append, count_dealHands two four inside]
  | play reachable accepted ih =>
    exact (cards_endTurn (reachable.seated.midTurn (accepted_iff.1 accepted).2.1)).trans
      ((cards_midTurn reachable.seated (nodup_table ih) accepted).trans ih)

example := conservation (sample_reachable {} 7)

theorem Reachable.distinct (reachable : Reachable turns state) : state.table.Nodup :=
  nodup_table (conservation reachable)

end Spec.Snitchems
