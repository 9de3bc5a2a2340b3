import Thm.Snap.Lemmas.Basic

/-! Without a shared pile, flipping goes round in a cycle.

With `k` seats holding cards, `k` flips flip each hand once and bring the turn back. A hand of `n`
cards that has been flipped once is the same after `n` more flips. So from the `k`th flip on, the
table repeats every `k × L` flips. -/

namespace Spec.Snap

variable {s t : State} {seat : Nat}

theorem repeat_add {α} (f : α → α) (m n : Nat) (a : α) :
    (m + n).repeat f a = n.repeat f (m.repeat f a) := by
  induction n with
  | zero => rfl
  | succ n ih => exact congrArg f ih

theorem flips_add (s : State) (m n : Nat) : s.flips (m + n) = (s.flips m).flips n := repeat_add ..

theorem flipNext_eq (next : s.nextFlipper = some seat) : s.flipNext = s.flip seat := by
  simp [State.flipNext, next]

/-! ## One hand -/

private theorem Hand.flip_through (cards rest pile : List Card) :
    cards.length.repeat Hand.flip ⟨cards ++ rest, pile⟩ = ⟨rest, cards.reverse ++ pile⟩ := by
  induction cards generalizing pile with
  | nil => rfl
  | cons card cards ih =>
    rw [List.length_cons, Nat.add_comm, repeat_add]
    exact (ih (card :: pile)).trans (by simp)

private theorem Hand.flip_cycle (stock pile : List Card) (shown : pile ≠ []) :
    (stock.length + pile.length).repeat Hand.flip ⟨stock, pile⟩ = ⟨stock, pile⟩ := by
  have through := Hand.flip_through stock [] pile
  have back := Hand.flip_through pile.reverse stock []
  have recycle : Hand.flip ⟨[], stock.reverse ++ pile⟩ = Hand.flip ⟨pile.reverse ++ stock, []⟩ := by
    simp [Hand.flip, Hand.recycle, shown]
  obtain ⟨n, length⟩ : ∃ n, pile.length = 1 + n :=
    Nat.exists_eq_add_of_le (List.length_pos_iff.2 shown)
  simp only [List.append_nil, List.length_reverse, List.reverse_reverse] at through back
  rw [repeat_add, through, ← back, length, repeat_add, repeat_add]
  exact congrArg _ recycle

private theorem Hand.flip_period (hand : Hand) {n : Nat} (h : 0 < hand.size → hand.size ∣ n) :
    n.repeat Hand.flip hand.flip = hand.flip := by
  by_cases empty : hand = {}
  · subst empty
    clear h
    induction n with
    | zero => rfl
    | succ n ih => exact congrArg Hand.flip ih
  · have ⟨size, shown⟩ : 0 < hand.size ∧ hand.flip.pile ≠ [] := by
      obtain ⟨_ | _, _ | _⟩ := hand <;> simp [Hand.size, Hand.flip, Hand.recycle] at * <;> omega
    have cycle : hand.size.repeat Hand.flip hand.flip = hand.flip :=
      hand.size_flip ▸ Hand.flip_cycle _ _ shown
    obtain ⟨times, rfl⟩ := h size
    clear h
    induction times with
    | zero => rfl
    | succ times ih => rw [Nat.mul_succ, repeat_add, ih, cycle]

/-! ## What flipping keeps -/

/-- What flips onto the seats' own piles never change. -/
structure Kept (s t : State) : Prop where
  rules : t.rules = s.rules
  pools : t.pools = s.pools
  players : t.players = s.players
  held : t.held = s.held

theorem rules_flips (s : State) (n : Nat) : (s.flips n).rules = s.rules := by
  induction n with
  | zero => rfl
  | succ n ih =>
    show (s.flips n).flipNext.rules = _
    unfold State.flipNext
    cases (s.flips n).nextFlipper <;> simpa

theorem kept_flip (own : s.rules.sharePile = false) : Kept s (s.flip seat) :=
  ⟨rules_flip, pools_flip, players_flip, by funext i; grind [State.held, hand_flip, Hand.size_flip]⟩

theorem kept_flips (own : s.rules.sharePile = false) (n : Nat) : Kept s (s.flips n) := by
  induction n with
  | zero => exact ⟨rfl, rfl, rfl, rfl⟩
  | succ n ih =>
    show Kept s (s.flips n).flipNext
    unfold State.flipNext
    cases (s.flips n).nextFlipper with
    | none => exact ih
    | some seat =>
      have ⟨a, b, c, d⟩ := kept_flip (s := s.flips n) (seat := seat) (ih.rules ▸ own)
      exact ⟨a.trans ih.rules, b.trans ih.pools, c.trans ih.players, d.trans ih.held⟩

theorem seatsIn_eq (own : s.rules.sharePile = false) :
    s.seatsIn = (List.range s.players).filter s.holds :=
  List.filter_congr (by simp [State.isIn, own])

theorem Kept.holds (kept : Kept s t) : t.holds = s.holds := by unfold State.holds; rw [kept.held]

theorem Kept.seatsIn (kept : Kept s t) (own : s.rules.sharePile = false) :
    t.seatsIn = s.seatsIn := by
  rw [seatsIn_eq own, seatsIn_eq (kept.rules ▸ own), kept.players, kept.holds]

theorem Kept.quietLimit (kept : Kept s t) (own : s.rules.sharePile = false) :
    t.quietLimit = s.quietLimit := by
  simp only [State.quietLimit, kept.seatsIn own, kept.held]

/-! ## The table -/

/-- The seats that hold cards, in the order in which they will flip. -/
private def order (s : State) : List Nat := s.clockwise.filter s.holds

private theorem order_flip {rest : List Nat} (own : s.rules.sharePile = false)
    (h : order s = seat :: rest) :
    s.nextFlipper = some seat ∧ order (s.flip seat) = rest ++ [seat] := by
  refine ⟨by rw [State.nextFlipper, ← List.head?_filter, ← order, h]; rfl, ?_⟩
  obtain ⟨passed, later, split, none, holds, rfl⟩ := List.filter_eq_cons_iff.1 h
  simp [order, State.clockwise, (kept_flip own).holds, seatsAfter_rotate split, holds,
    List.filter_eq_nil_iff.2 none]

private theorem flips_along (own : s.rules.sharePile = false) (seats rest : List Nat)
    (h : order s = seats ++ rest) :
    order (s.flips seats.length) = rest ++ seats
      ∧ ∀ i, (s.flips seats.length).hand i = (seats.count i).repeat Hand.flip (s.hand i) := by
  induction seats generalizing s rest with
  | nil => exact ⟨by simpa [State.flips, Nat.repeat] using h, fun _ => rfl⟩
  | cons seat seats ih =>
    have ⟨next, rotated⟩ := order_flip own h
    have ⟨order', hands⟩ :=
      ih (s := s.flip seat) (by simpa) (rest ++ [seat]) (by simpa using rotated)
    have first : s.flips 1 = s.flip seat := flipNext_eq next
    rw [List.length_cons, Nat.add_comm, flips_add, first]
    refine ⟨by simpa using order', fun i => ?_⟩
    rw [hands, hand_flip, List.count_cons, Nat.add_comm, repeat_add]
    have := lt_of_holds (holds_nextFlipper next)
    by_cases same : i = seat
    · simp [same, own, this, Nat.repeat]
    · simp [same, Ne.symm same, Nat.repeat]

private theorem flips_round (own : s.rules.sharePile = false) :
    order (s.flips s.seatsIn.length) = order s
      ∧ ∀ i, (s.flips s.seatsIn.length).hand i = (s.hand i).flip := by
  have length : (order s).length = s.seatsIn.length :=
    seatsIn_eq own ▸ ((seatsAfter_perm ..).filter _).length_eq
  have ⟨same, hands⟩ := length ▸ flips_along own (order s) [] (by simp)
  refine ⟨same, fun i => ?_⟩
  have distinct : (order s).Nodup := clockwise_nodup.filter _
  rw [hands, distinct.count]
  split
  · rfl
  · have : s.holds i = false := by grind [order, mem_clockwise, lt_of_holds]
    rw [holds_eq_false.1 this]
    rfl

private theorem flips_rounds (own : s.rules.sharePile = false) (n : Nat) :
    order (s.flips (s.seatsIn.length * n)) = order s
      ∧ ∀ i, (s.flips (s.seatsIn.length * n)).hand i = n.repeat Hand.flip (s.hand i) := by
  induction n with
  | zero => exact ⟨rfl, fun _ => rfl⟩
  | succ n ih =>
    have kept := kept_flips own (s.seatsIn.length * n)
    have round := flips_round (kept.rules ▸ own)
    rw [kept.seatsIn own, ← flips_add] at round
    exact ⟨round.1.trans ih.1, fun i => (round.2 i).trans (congrArg _ (ih.2 i))⟩

private theorem showing_eq (own : s.rules.sharePile = false) :
    s.showing = (order s).reverse.filterMap fun i => (s.hand i).pile.head?.map (i, ·.rank) := by
  simp only [State.showing, own, order, ← List.filter_reverse, List.filterMap_filter]
  simp only [Bool.false_eq_true, if_false]
  congr 1
  funext i
  cases h : (s.hand i).pile <;> simp [State.holds, State.held, Hand.size, h]

/-- The `L` of the rule. -/
def period (s : State) : Nat := (s.seatsIn.map s.held).foldr Nat.lcm 1

private theorem dvd_lcm {n : Nat} {numbers : List Nat} (h : n ∈ numbers) :
    n ∣ numbers.foldr Nat.lcm 1 := by
  induction h with
  | head => exact Nat.dvd_lcm_left ..
  | tail _ _ ih => exact Nat.dvd_trans ih (Nat.dvd_lcm_right ..)

theorem period_pos (own : s.rules.sharePile = false) : 0 < period s := by
  have : ∀ i ∈ s.seatsIn, 0 < s.held i := by simp [seatsIn_eq own, State.holds]
  unfold period
  generalize s.seatsIn = seats at this
  induction seats with
  | nil => exact Nat.one_pos
  | cons seat seats ih => exact Nat.lcm_pos (this _ (by simp)) (ih (by grind))

private theorem matchShows_after_cycle (own : s.rules.sharePile = false) :
    (s.flips (s.seatsIn.length * (1 + period s))).matchShows
      = (s.flips (s.seatsIn.length * 1)).matchShows := by
  have hands (i) :
      (1 + period s).repeat Hand.flip (s.hand i) = Nat.repeat Hand.flip 1 (s.hand i) := by
    rw [repeat_add]
    refine Hand.flip_period _ fun size => dvd_lcm (List.mem_map_of_mem (f := s.held) ?_)
    have holds : s.holds i := decide_eq_true size
    simp [seatsIn_eq own, holds, lt_of_holds holds]
  have showing : (s.flips (s.seatsIn.length * (1 + period s))).showing
      = (s.flips (s.seatsIn.length * 1)).showing := by
    rw [showing_eq (by rwa [rules_flips]), showing_eq (by rwa [rules_flips])]
    simp only [flips_rounds own, hands]
  simp only [State.matchShows, State.pileMatches, State.poolMatches, State.tops, State.owners,
    showing, rules_flips, (kept_flips own _).pools]
  rfl

/-- From the `k`th flip on, whether a match shows repeats every `k × L` flips. -/
theorem matchShows_periodic (own : s.rules.sharePile = false) (n : Nat) :
    (s.flips (n + s.seatsIn.length + s.seatsIn.length * period s)).matchShows
      = (s.flips (n + s.seatsIn.length)).matchShows := by
  have kept := kept_flips own n
  have := matchShows_after_cycle (kept.rules ▸ own)
  simpa only [period, kept.seatsIn own, kept.held, ← flips_add, Nat.mul_add, Nat.mul_one,
    Nat.add_assoc] using this

end Spec.Snap
