import Thm.Snap.Calls
import Thm.Snap.Conservation
import Thm.Snap.Variants.OnePile
import Thm.Snap.Variants.Tie

/-! When the game ends, and who has won. -/

namespace Spec.Snap

variable {s : State} {seat : Nat}

def SeveralIn (s : State) : Prop := ∃ one other, one ≠ other ∧ IsIn s one ∧ IsIn s other

theorem Reachable.mem_seatsIn (h : Reachable s) : seat ∈ s.seatsIn ↔ IsIn s seat := by
  simpa [State.seatsIn, State.seats, ← isIn_iff] using h.lt_of_isIn

private theorem seatsIn_nodup : s.seatsIn.Nodup := List.nodup_range.filter _

theorem Reachable.severalIn_iff (h : Reachable s) : SeveralIn s ↔ 2 ≤ s.seatsIn.length := by
  simp only [two_le_length seatsIn_nodup, h.mem_seatsIn, SeveralIn]

theorem Reachable.countIsUp_iff (h : Reachable s) : CountIsUp s ↔ s.quietLimit ≤ s.quiet := by
  have divides (seats : List Nat) (n) : (seats.map s.held).foldr Nat.lcm 1 ∣ n ↔
      ∀ seat ∈ seats, (s.stock seat).length + (s.pile seat).length ∣ n := by
    induction seats <;> simp [Nat.lcm_dvd_iff, State.held, Hand.size, State.stock, State.pile, *]
  refine ⟨fun ⟨seats, least, distinct, mem, multiple, up⟩ => ?_,
    fun up => ⟨_, _, seatsIn_nodup, fun _ => h.mem_seatsIn, divides _, up⟩⟩
  simp only [← h.mem_seatsIn] at mem
  simp only [mem, ← divides] at multiple
  rwa [((List.perm_ext_iff_of_nodup distinct seatsIn_nodup).2 mem).length_eq,
    Nat.dvd_antisymm ((multiple _).2 (Nat.dvd_refl _)) ((multiple _).1 (Nat.dvd_refl _))] at up

/-- The game goes on exactly while two or more seats are in and the count of quiet flips is short
of its limit. With a shared pile there is no stalemate.

Rule: `snap.win`, `snap.stalemate`, `snap.one-pile` -/
def GoesOnAsRuled (outcome : State → Option Outcome) : Prop :=
  ∀ s, Reachable s →
    (outcome s = none ↔ SeveralIn s ∧ (s.rules.sharePile ∨ ¬CountIsUp s))

/-- The game ends when the rules say, and only then.

Rule: `snap.win`, `snap.stalemate`, `snap.one-pile` -/
theorem goes_on_as_ruled : GoesOnAsRuled State.outcome := by
  intro s h
  simp only [h.severalIn_iff, h.countIsUp_iff, State.outcome, State.stalemate]
  match s.seatsIn with
  | [] | [_] | _ :: _ :: _ => by_cases shared : s.rules.sharePile <;> simp [shared]

example := goes_on_as_ruled twoDecks sample_reachable

/-- The last seat in wins, even if pools remain.

Rule: `snap.win`, `snap.out` -/
def LastSeatInWins (outcome : State → Option Outcome) : Prop :=
  ∀ s seat, Reachable s → (∀ other, IsIn s other ↔ other = seat) →
    ∃ result, outcome s = some result ∧ result.reason = "snap.win" ∧ result.winners = [seat]

/-- A seat that is alone in the game has won it.

Rule: `snap.win`, `snap.out` -/
theorem last_seat_in_wins : LastSeatInWins State.outcome := by
  intro s seat h only
  have : s.seatsIn = [seat] := List.perm_singleton.1 <|
    (List.perm_ext_iff_of_nodup seatsIn_nodup (by simp)).2 (by simpa [h.mem_seatsIn] using only)
  simp [State.outcome, this]

/-- Two seats. Seat 1 has lost both its cards to a pool. -/
def lastLeft : State :=
  sample {} 2 (clubs [.ace, .two, .three, .four]) [.flip 1, .flip 0, .flip 1, .call ⟨1, .snap⟩]

theorem lastLeft_only (seat : Nat) : IsIn lastLeft seat ↔ seat = 0 := by
  have : lastLeft.seatsIn = [0] := by decide +kernel
  rw [← Reachable.mem_seatsIn (s := lastLeft) sample_reachable, this, List.mem_singleton]

example := last_seat_in_wins lastLeft 0 sample_reachable lastLeft_only

/-- In a stalemate the seats with most cards win.

Rule: `snap.stalemate` -/
def MostCardsWinStalemate (outcome : State → Option Outcome) : Prop :=
  ∀ s, Reachable s → SeveralIn s → s.rules.sharePile = false → CountIsUp s →
    ∃ result, outcome s = some result ∧ result.reason = "snap.stalemate" ∧
      ∀ seat, seat ∈ result.winners ↔
        seat < s.players ∧ ∀ other < s.players, s.held other ≤ s.held seat

private theorem mem_mostHeld :
    seat ∈ mostCards (s.hands.map Hand.size) ↔
      seat < s.players ∧ ∀ other < s.players, s.held other ≤ s.held seat := by
  simp only [mostCards, List.mem_filter, List.mem_range, List.length_map, List.all_map,
    List.all_eq_true, State.players, State.held, State.hand, List.forall_mem_iff_forall_getElem]
  refine and_congr_right fun seated => forall_congr' fun other => forall_congr' fun inside => ?_
  simp [seated, inside]

/-- A stalemate is won by just the seats that nobody outdoes in cards.

Rule: `snap.stalemate` -/
theorem most_cards_win_stalemate : MostCardsWinStalemate State.outcome := by
  intro s h several own limit
  rw [h.severalIn_iff] at several
  rw [h.countIsUp_iff] at limit
  simp only [State.outcome, State.stalemate]
  match s.seatsIn, several with
  | _ :: _ :: _, _ => simp [own, limit, mem_mostHeld]

/-- Seat 1 has two cards and seat 0 has one, all of different ranks. They have flipped six times. -/
def unevenDeadlock : State :=
  sample {} 2 (clubs [.ace, .two, .three]) ((List.range 6).map fun i => .flip ((i + 1) % 2))

theorem unevenDeadlock_up : CountIsUp unevenDeadlock :=
  (Reachable.countIsUp_iff sample_reachable).2 (by decide +kernel)

example := most_cards_win_stalemate unevenDeadlock sample_reachable ⟨0, 1, by decide +kernel⟩
  (by decide +kernel) unevenDeadlock_up

private theorem winner_is_in {call : Call} {rank : Rank} (h : Reachable s)
    (accepted : s.refusal (.call call) = none) (wins : Wins s call rank) :
    IsIn (s.perform (.call call)) call.seat := by
  obtain ⟨-, seated, isIn, -⟩ := call_accepted.1 accepted
  have after := winner_collects s call rank h accepted wins
  have stock := congrArg (·.stock call.seat) after
  have pile := congrArg (·.pile call.seat) after
  simp only [State.layout, State.cleared, put, if_true] at stock pile
  have haul (none : s.haul (TakesPool rank call) (TakesPile s rank call) = []) :
      s.shared = [] ∧ (TakesPile s rank call call.seat → s.pile call.seat = []) := by
    simp [State.haul, State.sharedPile, State.seats] at none
    grind
  have := @no_match_of_cleared s
  rw [isIn_iff] at isIn
  simp only [IsIn, stock, pile, ← matchShows_iff, ne_eq, List.append_eq_nil_iff] at isIn ⊢
  grind

private theorem call_leaves_one_in {call : Call} (h : Reachable s)
    (accepted : s.refusal (.call call) = none) : ∃ seat, IsIn (s.perform (.call call)) seat := by
  obtain ⟨other, mem, different⟩ := other_in (call_accepted.1 accepted).1 call.seat
  have isIn := (List.mem_filter.1 mem).2
  cases verdict : s.verdict call with
  | wins prize => exact ⟨_, winner_is_in h accepted (wins_iff.2 (verdict ▸ rank_wins))⟩
  | void => exact ⟨other, by simpa [State.perform, State.call, verdict, ← isIn_iff]⟩
  | wrong =>
    refine ⟨other, isIn_iff.1 ?_⟩
    simp only [State.perform, State.call, verdict, State.forfeitCard, State.forfeitPile]
    repeat' split
    · rename_i shared _ payee _
      have grows : s.held other ≤ (cardPaid s call.seat payee).held other := by
        grind [hand_cardPaid, State.putUnder, hand_setHand, State.held, Hand.size]
      change (decide (0 < (cardPaid s call.seat payee).held other)
        || s.rules.sharePile && s.lastFlipper == some other && (cardPaid ..).matchShows) = true
      grind [State.isIn, State.holds, matchShows_cardPaid]
    · exact isIn
    · exact isIn
    · have : (pilePaid s call.seat).holds other := by
        grind [State.isIn, State.holds, State.held, hand_pilePaid, hand_setHand]
      exact Bool.or_eq_true_iff.2 (.inl this)

/-- If a flip leaves nobody in, the flipper wins. If a tie does, the seats that were in draw. A call
always leaves somebody in.

Rule: `snap.win`, `snap.one-pile`, `snap.tie` -/
def NobodyInAsRuled (outcome : State → Option Outcome) : Prop :=
  ∀ s action, Reachable s → s.refusal action = none → (∀ seat, ¬IsIn (s.perform action) seat) →
    ∃ result, outcome (s.perform action) = some result ∧ result.reason = "snap.win" ∧
      match action with
      | .flip seat => result.winners = [seat]
      | .tie _ => ∀ seat, seat ∈ result.winners ↔ IsIn s seat
      | .call _ => False

theorem Reachable.nobody_in (h : Reachable s) : (∀ seat, ¬IsIn s seat) ↔ s.seatsIn = [] := by
  simp only [List.eq_nil_iff_forall_not_mem, h.mem_seatsIn]

/-- A game with nobody left in has the winners that the rulings name.

Rule: `snap.win`, `snap.one-pile`, `snap.tie` -/
theorem nobody_in_as_ruled : NobodyInAsRuled State.outcome := by
  intro s action h accepted nobody
  simp only [State.outcome, (h.step accepted).nobody_in.1 nobody]
  refine ⟨_, rfl, rfl, ?_⟩
  cases action with
  | flip seat => rfl
  | call call => exact (call_leaves_one_in h accepted).elim nobody
  | tie calls =>
    obtain ⟨-, two, -, rank, each⟩ := (tie_accepted_iff ..).1 accepted
    obtain ⟨prize, tie, -⟩ := tie_eq_pooled h two fun call mem => (each call mem).2
    simp only [State.perform, tie]
    exact fun _ => h.mem_seatsIn

/-- Two seats have each flipped their one card, an ace. -/
def allIn : State := sample { tie := some 0 } 2 (clubs [.ace, .ace]) [.flip 1, .flip 0]

theorem allIn_tied : allIn.refusal (.tie [⟨0, .snap⟩, ⟨1, .snap⟩]) = none
    ∧ ∀ seat, ¬IsIn (allIn.perform (.tie [⟨0, .snap⟩, ⟨1, .snap⟩])) seat :=
  have accepted := by decide +kernel
  ⟨accepted,
    (Reachable.step (s := allIn) sample_reachable accepted).nobody_in.2 (by decide +kernel)⟩

example := nobody_in_as_ruled allIn _ sample_reachable allIn_tied.1 allIn_tied.2

private theorem exists_most (held : Nat → Nat) (n : Nat) :
    ∃ seat < n + 1, ∀ other < n + 1, held other ≤ held seat := by
  induction n with
  | zero => exact ⟨0, by simp⟩
  | succ n ih =>
    obtain ⟨seat, _, most⟩ := ih
    by_cases held seat ≤ held (n + 1)
    · exact ⟨n + 1, by grind⟩
    · exact ⟨seat, by grind⟩

private theorem Reachable.lastIn_ne_nil (h : Reachable s) (nobody : s.seatsIn = []) :
    s.lastIn ≠ [] := by
  have out := h.nobody_in.2 nobody
  cases h with
  | @deal rules players dealer deck _ seated cards =>
    refine fun _ => cards (List.Perm.nil_eq ((List.Perm.of_eq ?_).trans
      (deal_perm rules dealer deck (Nat.zero_lt_of_lt seated)))).symm
    have rest : (Snap.deal rules players dealer deck).shared = []
      ∧ (Snap.deal rules players dealer deck).pools = [] := ⟨rfl, rfl⟩
    generalize Snap.deal rules players dealer deck = s at *
    simp [State.cards, rest, List.forall_mem_iff_forall_getElem]
    intro seat inside
    have := out seat
    simp [IsIn, State.stock, State.pile, State.hand, inside] at this
    simp [this]
  | @step s action h accepted =>
    obtain ⟨result, outcome, -, winners⟩ := nobody_in_as_ruled s action h accepted out
    obtain ⟨other, mem, -⟩ := other_in (refusal_eq_none.1 accepted).1 0
    simp only [State.outcome, nobody] at outcome
    cases outcome
    cases action with
    | flip | call => simp_all
    | tie => exact List.ne_nil_of_mem ((winners other).2 (h.mem_seatsIn.1 mem))

/-- A finished game has a winner, or several.

Rule: `snap.win`, `snap.stalemate` -/
theorem somebody_wins {result : Outcome} (h : Reachable s) (over : s.outcome = some result) :
    result.winners ≠ [] := by
  simp only [State.outcome] at over
  match seatsIn : s.seatsIn with
  | [] => rw [seatsIn] at over; cases over; exact h.lastIn_ne_nil seatsIn
  | [_] => rw [seatsIn] at over; cases over; simp
  | first :: _ :: _ =>
    have seated : first < s.players :=
      h.lt_of_isIn (isIn_iff.2 (h.mem_seatsIn.1 (by simp [seatsIn])))
    obtain ⟨seat, most⟩ := exists_most s.held (s.players - 1)
    rw [Nat.sub_add_cancel (by omega)] at most
    simp [seatsIn] at over
    exact over.2 ▸ List.ne_nil_of_mem (mem_mostHeld.2 most)

example := somebody_wins (s := lastLeft) (result := ⟨[0], "snap.win", [2, 0]⟩) sample_reachable
  (by decide +kernel)

end Spec.Snap
