import Thm.Snap.Layout
import Thm.Snap.Verdicts

/-! A prize is just the piles and pools that the rulebook gives to the call. -/

namespace Spec.Snap

variable {s : State} {call : Call} {rank : Rank} {prize : Prize} {seat : Nat}
  {pools : List Card → Bool} {piles : Nat → Bool}

theorem layout_eq_iff {other : Layout} :
    s.layout = other ↔ s.rules = other.rules ∧ s.dealer = other.dealer ∧ s.players = other.players
      ∧ (∀ seat, s.hand seat = ⟨other.stock seat, other.pile seat⟩) ∧ s.shared = other.shared
      ∧ s.pools = other.pools ∧ s.lastFlipper = other.lastFlipper ∧ s.quiet = other.quiet := by
  have (hand : Hand) (stock pile) :
      hand = ⟨stock, pile⟩ ↔ hand.stock = stock ∧ hand.pile = pile := by
    cases hand; simp
  cases other
  simp only [State.layout, Layout.mk.injEq, funext_iff, State.stock, State.pile, this, forall_and,
    and_assoc]

theorem Reachable.no_shared (h : Reachable s) (own : s.rules.sharePile = false) :
    s.shared = [] := by
  induction h with
  | deal => rfl
  | @step s action _ accepted ih =>
    have step := step_of_accepted accepted
    generalize s.perform action = t at *
    rw [step.rules] at own
    cases step with
    | flip => simpa [State.flip, State.turnUp, own, State.setHand] using ih own
    | collect | tie => rfl
    | _ => exact ih own

theorem Reachable.lt_of_isIn (h : Reachable s) (isIn : s.isIn seat) : seat < s.players := by
  simp only [State.isIn, Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq] at isIn
  exact isIn.elim lt_of_holds fun last => h.lastFlipper_lt _ last.1.2

/-- The prize holds these pools and, of the piles that have a card, these piles. -/
structure Prize.Is (prize : Prize) (s : State) (pools : List Card → Bool) (piles : Nat → Bool) :
    Prop where
  pools : prize.takesPool = pools
  piles : ∀ seat, s.pile seat ≠ [] → (seat ∈ prize.piles ↔ piles seat)

theorem prize_of_wins (h : Reachable s) (wins : Wins s call rank) :
    ∃ prize, s.verdict call = .wins prize ∧ prize.rank = rank
      ∧ prize.Is s (TakesPool rank call) (TakesPile s rank call) := by
  rw [wins_iff] at wins
  cases verdict : s.verdict call with
  | wrong | void => simp [verdict, rank_wrong, rank_void] at wins
  | wins prize =>
    obtain rfl : prize.rank = rank := by simpa [verdict, rank_wins] using wins
    have owners (rank seat) (some : s.pile seat ≠ []) :
        seat ∈ s.owners rank ↔ OnTop rank (s.pile seat) :=
      mem_owners_own (Bool.eq_false_iff.2 fun shared => some (h.no_piles shared seat))
    have top (rank pool) : topIs rank pool = decide (OnTop rank pool) :=
      Bool.eq_iff_iff.2 (topIs_iff.trans decide_eq_true_iff.symm)
    refine ⟨prize, rfl, rfl, ?_⟩
    clear wins
    obtain ⟨caller, _ | _ | named⟩ := call
    all_goals
      simp only [State.verdict, State.snapVerdict, State.poolVerdict, State.animalVerdict,
        State.miss] at verdict
      repeat' split at verdict
      all_goals cases verdict
      exact ⟨by funext pool; simp [Prize.takesPool, TakesPool, top],
        fun seat some => by simp [TakesPile, owners _ seat some]⟩

theorem Prize.Is.winnings (is : prize.Is s pools piles) :
    s.winnings prize = s.haul pools piles := by
  have bySeat : (s.hands.mapIdx fun seat hand => if seat ∈ prize.piles then hand.pile else [])
      = s.seats.map fun seat => if piles seat then s.pile seat else [] := by
    refine List.ext_getElem (by simp [State.seats, State.players]) fun seat inside _ => ?_
    have := is.piles seat
    simp [State.seats, State.pile, State.hand] at inside this ⊢
    grind
  simp only [State.winnings, State.haul, bySeat, is.pools, List.flatMap_append, State.sharedPile]
  congr 2
  induction s.seats with
  | nil => rfl
  | cons seat rest ih => cases h : piles seat <;> simp [h, ih]

theorem Prize.Is.hand (is : prize.Is s pools piles) :
    (s.without prize).hand seat = ⟨s.stock seat, if piles seat then [] else s.pile seat⟩ := by
  have := is.piles seat
  simp only [hand_without, State.stock, State.pile] at *
  cases h : s.hand seat
  grind

end Spec.Snap
