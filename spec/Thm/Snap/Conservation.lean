import Thm.Snap.Samples

/-! No card is ever lost or copied. The proofs count the copies of one card. -/

namespace Spec.Snap

open List

variable {s t : State} {seat : Nat} (card : Card)

private theorem count_setHand (hand : Hand) (seated : seat < s.players) :
    count card (s.setHand seat hand).cards
        + count card (s.hand seat).stock + count card (s.hand seat).pile
      = count card s.cards + count card hand.stock + count card hand.pile := by
  simp only [State.cards, State.setHand, State.hand, State.players, count_append] at *
  generalize s.hands = hands at *
  induction hands generalizing seat with
  | nil => simp at seated
  | cons first rest ih =>
    cases seat with
    | zero => simp; omega
    | succ seat => have := ih (seat := seat) (by simpa using seated); simp at this ⊢; omega

private theorem count_putUnder (cards : List Card) (seated : seat < s.players) :
    count card (s.putUnder seat cards).cards = count card s.cards + count card cards := by
  have := count_setHand card { s.hand seat with stock := (s.hand seat).stock ++ cards } seated
  simp only [State.putUnder, count_append] at *
  omega

private theorem count_piles (hands : List Hand) (won : Nat → Prop) [DecidablePred won] :
    count card ((hands.mapIdx fun i h => if won i then { h with pile := [] } else h).flatMap
        fun h => h.stock ++ h.pile)
      + count card ((hands.mapIdx fun i h => if won i then h.pile else []).flatMap reverse)
      = count card (hands.flatMap fun h => h.stock ++ h.pile) := by
  induction hands generalizing won with
  | nil => rfl
  | cons first rest ih =>
    have := ih fun i => won (i + 1)
    by_cases h : won 0 <;> simp [h] <;> omega

private theorem count_pools (pools : List (List Card)) (won : List Card → Bool) :
    count card (pools.filter (!won ·)).flatten + count card ((pools.filter won).flatMap reverse)
      = count card pools.flatten := by
  induction pools with
  | nil => rfl
  | cons first rest ih => cases h : won first <;> simp [h] <;> omega

private theorem count_without (s : State) (prize : Prize) :
    count card (s.without prize).cards + count card (s.winnings prize) = count card s.cards := by
  have := count_piles card s.hands (· ∈ prize.piles)
  have := count_pools card s.pools prize.takesPool
  simp [State.cards, State.without, State.winnings] at *
  omega

private theorem count_top (cards : List Card) :
    count card (cards.take 1) + count card (cards.drop 1) = count card cards := by
  rw [← count_append, take_append_drop]

private theorem count_flip (seated : seat < s.players) :
    count card (s.flip seat).cards = count card s.cards := by
  show count card (s.turnUp seat).cards = _
  unfold State.turnUp
  split
  · have := count_setHand card { s.hand seat with stock := (s.hand seat).stock.drop 1 } seated
    have := count_top card (s.hand seat).stock
    simp only [State.cards, State.setHand, count_append, map_append, map_map, Function.comp_def,
      map_id'] at *
    omega
  · have := count_setHand card (s.hand seat).flip seated
    have := (s.hand seat).flip_perm.count_eq card
    simp only [count_append] at *
    omega

private theorem count_step (reachable : Reachable s) (step : Step s t) :
    count card t.cards = count card s.cards := by
  cases step with
  | nothing => rfl
  | flip next => exact count_flip card (lt_of_holds (holds_nextFlipper next))
  | collect prize seated =>
    rw [State.collect, count_putUnder _ _ (by simpa), count_without]
  | @pile seat seated =>
    have := count_setHand card { s.hand seat with pile := [] } seated
    simp [pilePaid, State.cards, State.setHand] at *
    omega
  | @card seat payee seated _ isIn =>
    have : payee < s.players := by
      simp only [State.isIn, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq] at isIn
      exact isIn.elim lt_of_holds fun h => reachable.lastFlipper_lt _ h.1.2
    show count card (State.putUnder ..).cards = _
    rw [count_putUnder _ _ (by simpa)]
    have := count_setHand card { s.hand seat with stock := (s.hand seat).stock.drop 1 } seated
    have := count_top card (s.hand seat).stock
    simp only at *
    omega
  | tie prize =>
    have := count_without card s prize
    simp [pooled, State.cards] at *
    omega

/-- Sorting items into `n` heaps keeps those that belong to some heap. -/
private theorem heaps_perm {α} (items : List α) (heap : α → Nat) (n : Nat) :
    ((range n).flatMap fun k => items.filter (heap · == k)).Perm (items.filter (heap · < n)) := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [range_succ, flatMap_append, flatMap_singleton]
    refine (ih.append_right _).trans (.trans (.of_eq ?_) (filter_append_perm (heap · < n) _))
    simp only [filter_filter]
    congr 2 <;> grind

theorem deal_perm (rules : Rules) {players : Nat} (dealer : Nat) (deck : List Card)
    (h : 0 < players) : (deal rules players dealer deck).cards.Perm deck := by
  have := (heaps_perm deck.zipIdx (fun x => (dealer + 1 + x.2) % players) players).map (·.1)
  rw [filter_eq_self.2 (by simp [Nat.mod_lt _ h])] at this
  simpa [deal, State.cards, flatMap_map, map_flatMap] using this

theorem Reachable.cards_perm {action : Action} (h : Reachable s)
    (accepted : s.refusal action = none) : (s.perform action).cards.Perm s.cards :=
  perm_iff_count.2 fun card => count_step card h (step_of_accepted accepted)

/-- The stocks, piles and pools together hold the cards that were dealt, each as often as the deck
had it.

Rule: `snap.deal`, `snap.flip`, `snap.recycle`, `snap.collect`, `snap.wrong`, `snap.tie` -/
theorem conservation {rules : Rules} {players dealer : Nat} {deck : List Card}
    {actions : List Action} (two : 2 ≤ players) (seated : dealer < players) (cards : deck ≠ [])
    (run : (deal rules players dealer deck).run actions = some t) : t.cards.Perm deck := by
  refine (run_induction (P := fun s => Reachable s ∧ s.cards.Perm deck) run ?_ ?_).2
  · exact ⟨.deal rules two seated cards, deal_perm rules _ _ (by omega)⟩
  · exact fun _ _ ⟨h, same⟩ accepted => ⟨h.step accepted, (h.cards_perm accepted).trans same⟩

example : twoDecks.cards.Perm (fullDeck.flatMap fun card => [card, card]) :=
  conservation (rules := {}) (players := 8) (dealer := 0) (actions := [.flip 1, .flip 2])
    (by decide) (by decide) (by decide) (by decide +kernel)

end Spec.Snap
