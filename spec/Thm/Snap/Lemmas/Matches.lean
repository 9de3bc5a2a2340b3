import Thm.Snap.Lemmas.Basic
import Thm.Snap.Words

/-! The model's lists of matches hold just what the rulebook calls a match, newest first. -/

namespace Spec.Snap

variable {s : State} {seat : Nat} {rank other : Rank} {cards : List Card}

theorem topIs_iff : topIs rank cards ↔ OnTop rank cards := by
  cases cards <;> simp [topIs, OnTop]

theorem lt_of_onTop (h : OnTop rank (s.pile seat)) : seat < s.players :=
  Nat.lt_of_not_le fun le => by simp [OnTop, State.pile, hand_of_le le] at h

private theorem anticlockwise_eq : s.clockwise.reverse = (List.range s.players).map s.back := by
  refine List.ext_getElem (by simp [State.clockwise, seatsAfter]) fun i _ inside => ?_
  simp [State.clockwise, seatsAfter, State.back] at inside ⊢
  congr 1
  omega

private theorem owners_own (own : s.rules.sharePile = false) :
    s.owners rank = s.clockwise.reverse.filter fun seat => OnTop rank (s.pile seat) := by
  simp only [State.owners, State.showing, own, Bool.false_eq_true, if_false, OnTop, State.pile]
  induction s.clockwise.reverse with
  | nil => rfl
  | cons seat rest ih => cases h : (s.hand seat).pile <;> grind

private theorem tops_own (own : s.rules.sharePile = false) :
    s.tops = s.clockwise.reverse.filterMap fun seat => (s.pile seat).head?.map (·.rank) := by
  simp only [State.tops, State.showing, own, Bool.false_eq_true, if_false, List.map_filterMap,
    Option.map_map]
  rfl

theorem mem_owners_own (own : s.rules.sharePile = false) :
    seat ∈ s.owners rank ↔ OnTop rank (s.pile seat) := by
  simp only [owners_own own, List.mem_filter, List.mem_reverse, mem_clockwise, decide_eq_true_eq]
  exact ⟨(·.2), fun h => ⟨lt_of_onTop h, h⟩⟩

private theorem mem_tops :
    rank ∈ s.tops ↔
      if s.rules.sharePile then OnTop rank s.sharedPile else ∃ seat, OnTop rank (s.pile seat) := by
  cases shared : s.rules.sharePile
  · simp only [tops_own shared, List.mem_filterMap, List.mem_reverse, mem_clockwise]
    exact exists_congr fun _ => ⟨(·.2), fun h => ⟨lt_of_onTop h, h⟩⟩
  · cases h : s.shared <;> simp [State.tops, State.showing, State.sharedPile, OnTop, eq_comm, *]

theorem two_le_length {items : List Nat} (distinct : items.Nodup) :
    2 ≤ items.length ↔ ∃ one other, one ≠ other ∧ one ∈ items ∧ other ∈ items := by
  match items with
  | [] | [_] => simp <;> grind
  | a :: b :: _ => exact ⟨fun _ => ⟨a, b, by grind⟩, by simp⟩

theorem mem_pileMatches : rank ∈ s.pileMatches ↔ PileMatch s rank := by
  simp only [State.pileMatches, List.mem_filter, mem_tops, PileMatch, decide_eq_true_eq]
  cases shared : s.rules.sharePile
  · have distinct : (s.owners rank).Nodup :=
      owners_own shared ▸ ((List.reverse_perm _).nodup_iff.2 clockwise_nodup).filter _
    simp only [two_le_length distinct, mem_owners_own shared]
    grind
  · simp only [State.owners, State.showing, State.sharedPile, shared, OnTop]
    match s.shared with
    | [] | [_] | _ :: _ :: _ => simp [List.filter_cons] <;> grind

theorem mem_poolMatches : rank ∈ s.poolMatches ↔ PoolMatch s rank := by
  simp only [State.poolMatches, List.mem_filter, mem_tops, PoolMatch, List.any_eq_true, topIs_iff]

theorem matchShows_iff : s.matchShows ↔ MatchShows s := by
  simp only [MatchShows, ← mem_pileMatches, ← mem_poolMatches, ← List.mem_append, State.matchShows]
  cases s.pileMatches ++ s.poolMatches <;> simp

theorem owns_iff : Owns s seat rank ↔ rank ∈ s.pileMatches ∧ seat ∈ s.owners rank := by
  rw [mem_pileMatches, Owns]
  refine and_congr_right fun isMatch => ?_
  cases shared : s.rules.sharePile
  · simp only [mem_owners_own shared]; simp
  · simp only [PileMatch, State.owners, State.showing, State.sharedPile, shared, OnTop] at *
    match h : s.shared with
    | [] | [_] | _ :: _ :: _ => simp_all

theorem Owns.unique (one : Owns s seat rank) (two : Owns s seat other) : rank = other := by
  grind [Owns, PileMatch]

theorem ownMatch_iff : s.ownMatch seat = some rank ↔ Owns s seat rank := by
  have sound {rank} (h : s.ownMatch seat = some rank) : Owns s seat rank :=
    owns_iff.2 ⟨List.mem_of_find?_eq_some h, by simpa using List.find?_some h⟩
  refine ⟨sound, fun owns => ?_⟩
  cases found : s.ownMatch seat with
  | none => simpa [(owns_iff.1 owns).2] using List.find?_eq_none.1 found rank (owns_iff.1 owns).1
  | some other => rw [owns.unique (sound found)]

/-- The first of the tops that pass a test is the newest. -/
theorem newest_iff {test : Rank → Bool} {could : Rank → Prop}
    (same : ∀ rank, rank ∈ s.tops.filter test ↔ could rank) :
    (s.tops.filter test).head? = some rank ↔ Newest s could rank := by
  simp only [Newest, ← same]
  cases shared : s.rules.sharePile
  · have top {rank seat} (h : OnTop rank (s.pile seat)) : rank ∈ s.tops :=
      mem_tops.2 (by simp only [shared]; exact ⟨seat, h⟩)
    have first : (s.tops.filter test).head? = some rank ↔
        ∃ steps < s.players, (OnTop rank (s.pile (s.back steps)) ∧ test rank) ∧
          ∀ fewer < steps, ∀ other, OnTop other (s.pile (s.back fewer)) → ¬test other := by
      rw [tops_own shared, anticlockwise_eq, List.filterMap_map, List.filter_filterMap,
        List.head?_filterMap]
      induction s.players generalizing rank with
      | zero => simp
      | succ n ih =>
        simp only [List.range_succ, List.findSome?_append, Option.or_eq_some_iff,
          List.findSome?_eq_none_iff, List.mem_range, List.findSome?_singleton, Function.comp,
          Option.filter_eq_some_iff, Option.filter_eq_none_iff, Nat.exists_lt_succ_right, OnTop]
        grind
    rw [first]
    simp only [List.mem_filter]
    grind
  · have : s.tops.length ≤ 1 := by simp [State.tops, shared]; omega
    match h : s.tops with
    | [] | [_] | _ :: _ :: _ => grind

theorem isIn_iff : s.isIn seat ↔ IsIn s seat := by
  simp [State.isIn, IsIn, matchShows_iff, State.holds, State.held, Hand.size, State.stock,
    State.pile, Nat.add_pos_iff_pos_or_pos, List.length_pos_iff, or_assoc, and_assoc]

end Spec.Snap
