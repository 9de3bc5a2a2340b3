import Thm.Snap.Lemmas.Settle
import Thm.Snap.Lemmas.Sorting
import Thm.Snap.Shouts
import Thm.Snap.Verdicts

/-! The queue holds just the shouts that count, earliest first, and a shout's result can be read off
the actions. -/

namespace Spec.Snap

variable {s t : State} {shouts : List Shout} {shout other : Shout} {place : Nat} {claim : Claim}

instance : Decidable (Heard s shout) := inferInstanceAs (Decidable (_ ∧ _))

instance : Decidable (Before s shout other) := inferInstanceAs (Decidable (_ ∨ _))

instance : Decidable (Counts s shouts place shout) :=
  decidable_of_iff (shouts[place]? = some shout ∧ Heard s shout ∧ ∀ entry ∈ shouts.zipIdx,
      entry.1.call.seat = shout.call.seat → Heard s entry.1 →
        shout.atMs < entry.1.atMs ∨ shout.atMs = entry.1.atMs ∧ place ≤ entry.2) <| by
    simp only [Counts, Prod.forall, List.mem_zipIdx_iff_getElem?]
    rw [forall_comm]

instance : Decidable (IsFirst s shouts place shout) :=
  decidable_of_iff (Counts s shouts place shout ∧ ∀ entry ∈ shouts.zipIdx,
      Counts s shouts entry.2 entry.1 → entry.1 ≠ shout → Before s shout entry.1) <| by
    simp only [IsFirst, Prod.forall, List.mem_zipIdx_iff_getElem?]
    exact and_congr_right fun _ => ⟨fun h _ _ counts => h _ _ counts.1 counts, fun h _ _ _ => h _ _⟩

theorem Counts.unique {elsewhere : Nat} (one : Counts s shouts place shout)
    (two : Counts s shouts elsewhere other) (seat : other.call.seat = shout.call.seat) :
    elsewhere = place ∧ other = shout := by
  have := one.2.2 _ _ two.1 seat two.2.1
  have := two.2.2 _ _ one.1 seat.symm one.2.1
  obtain rfl : elsewhere = place := by omega
  exact ⟨rfl, Option.some.inj (two.1.symm.trans one.1)⟩

theorem Before.asymm (h : Before s shout other) : ¬Before s other shout := by
  unfold Before at *; omega

/-- The model's judge, sorting by insertion so that the kernel can run it. -/
def runnable : Judge := fun s shouts =>
  let heard := shouts.mapIdx fun index shout => s.hear shout index
  let claims := sortBy (·.atMs ≤ ·.atMs) (heard.filterMap Except.toOption)
  let queue := sortBy (·.time ≤ ·.time) <|
    s.clockwise.filterMap fun seat => claims.find? (·.call.seat == seat)
  { actions := (s.settle queue).map (·.1)
    results := heard.map fun
      | .ok claim => claim.result queue (s.settle queue)
      | .error result => result }

theorem judge_eq : State.judge = runnable := by
  funext s shouts
  simp only [State.judge, State.queue, mergeSort_eq_sortBy Claim.time,
    mergeSort_eq_sortBy fun claim : Claim => claim.atMs]
  rfl

namespace Judging

def claimOf (s : State) (shout : Shout) (index : Nat) : Claim :=
  { shout with index, rank := (s.verdict shout.call).rank?, time := s.timeOf shout }

theorem hear_eq :
    s.hear shout place =
      if s.refusal (.call shout.call) ≠ none then .error .refused
      else if Heard s shout then .ok (claimOf s shout place) else .error .void := by
  simp only [State.hear, Heard, claimOf, State.timeOf, isWrong_iff, isVoid_iff]
  obtain ⟨call, time, touch⟩ := shout
  cases s.refusal (.call call) with
  | some => rfl
  | none =>
    cases s.verdict call <;> cases s.rules.needTouch <;> cases touch <;>
      simp [rank_wins, rank_wrong]

private theorem hear_toOption :
    (s.hear shout place).toOption = some claim ↔ Heard s shout ∧ claim = claimOf s shout place := by
  rw [hear_eq]
  by_cases heard : Heard s shout
  · simp [heard, heard.1, Except.toOption, eq_comm]
  · split <;> simp [heard, Except.toOption]

private theorem mem_claimsOf :
    claim ∈ claimsOf s shouts ↔
      ∃ place shout,
        shouts[place]? = some shout ∧ Heard s shout ∧ claim = claimOf s shout place := by
  simp only [claimsOf, List.mapIdx_eq_zipIdx_map, List.filterMap_map, List.mem_filterMap,
    Prod.exists, List.mem_zipIdx_iff_getElem?, Function.comp, hear_toOption]
  exact exists_comm

private theorem claimsOf_ordered : (claimsOf s shouts).Pairwise (·.index < ·.index) := by
  refine List.Pairwise.filterMap (R := fun one other => ∀ a, one.toOption = some a →
    ∀ b, other.toOption = some b → a.index < b.index) _ (fun _ _ h => h) ?_
  refine List.pairwise_iff_getElem.2 fun i j _ _ less a first b second => ?_
  rw [List.getElem_mapIdx, hear_toOption] at first second
  rw [first.2, second.2]
  exact less

def queueOf (s : State) (shouts : List Shout) : List Claim := s.queue (claimsOf s shouts)

theorem actions_eq : (s.judge shouts).actions = actionsOf s (queueOf s shouts) := rfl

private theorem counts_of_found {seat : Nat}
    (found : ((claimsOf s shouts).mergeSort (·.atMs ≤ ·.atMs)).find? (·.call.seat == seat)
      = some claim) :
    ∃ place shout, Counts s shouts place shout ∧ claim = claimOf s shout place := by
  obtain ⟨place, shout, given, heard, rfl⟩ :=
    mem_claimsOf.1 (List.mem_mergeSort.1 (List.mem_of_find?_eq_some found))
  refine ⟨place, shout, ⟨given, heard, fun elsewhere other given same heard => ?_⟩, rfl⟩
  have sorted := pairwise_mergeSort_stable (·.atMs) (claimsOf_ordered (s := s) (shouts := shouts))
  have mem := (List.mem_mergeSort (le := (·.atMs ≤ ·.atMs))).2
    (mem_claimsOf.2 ⟨elsewhere, other, given, heard, rfl⟩)
  obtain ⟨mine, front, back, split, others⟩ := List.find?_eq_some_iff_append.1 found
  rw [split] at sorted mem
  obtain earlier | equal | later := by simpa only [List.mem_append, List.mem_cons] using mem
  · have := others _ earlier
    simp_all [claimOf]
  · have := congrArg (·.index) equal
    have := congrArg (·.atMs) equal
    simp_all [claimOf]
  · exact (List.rel_of_pairwise_cons (List.pairwise_append.1 sorted).2.1 later).imp_right
      (·.imp_right Nat.le_of_lt)

theorem mem_queueOf :
    claim ∈ queueOf s shouts ↔
      ∃ place shout, Counts s shouts place shout ∧ claim = claimOf s shout place := by
  simp only [queueOf, State.queue, List.mem_mergeSort, List.mem_filterMap]
  refine ⟨fun ⟨_, _, found⟩ => counts_of_found found, ?_⟩
  rintro ⟨place, shout, counts, rfl⟩
  refine ⟨shout.call.seat, mem_clockwise.2 (call_accepted.1 counts.2.1.1).2.1, ?_⟩
  cases found : List.find? _ _ with
  | none =>
    exact absurd (beq_self_eq_true _) <| List.find?_eq_none.1 found _
      (List.mem_mergeSort.2 (mem_claimsOf.2 ⟨place, shout, counts.1, counts.2.1, rfl⟩))
  | some claim =>
    obtain ⟨elsewhere, other, too, rfl⟩ := counts_of_found found
    obtain ⟨rfl, rfl⟩ := counts.unique too (by simpa [claimOf] using List.find?_some found)
    rfl

theorem queueOf_ne_nil (mem : shout ∈ shouts) (heard : Heard s shout) : queueOf s shouts ≠ [] := by
  obtain ⟨place, given⟩ := List.getElem?_of_mem mem
  intro empty
  simp only [queueOf, State.queue, ← List.length_eq_zero_iff, List.length_mergeSort] at empty
  have none := List.filterMap_eq_nil_iff.1 (List.length_eq_zero_iff.1 empty) shout.call.seat
    (mem_clockwise.2 (call_accepted.1 heard.1).2.1)
  exact List.find?_eq_none.1 none _
    (List.mem_mergeSort.2 (mem_claimsOf.2 ⟨place, shout, given, heard, rfl⟩)) (beq_self_eq_true _)

theorem queueOf_sorted : (queueOf s shouts).Pairwise (Before s ·.toShout ·.toShout) := by
  have seats : s.clockwise.Pairwise (s.place · < s.place ·) := seatsAfter_sorted ..
  have sorted : (queueOf s shouts).Pairwise fun a b => a.time < b.time ∨ a.time = b.time ∧
      s.place a.call.seat < s.place b.call.seat := by
    refine pairwise_mergeSort_stable Claim.time (seats.filterMap _ fun _ _ less a one b other => ?_)
    have := List.find?_some one
    have := List.find?_some other
    simp_all
  refine sorted.imp_of_mem fun one other h => ?_
  obtain ⟨_, _, -, rfl⟩ := mem_queueOf.1 one
  obtain ⟨_, _, -, rfl⟩ := mem_queueOf.1 other
  exact h

theorem stands_claimOf (heard : Heard s shout) :
    t.stands (claimOf s shout place) ↔ StillStands s t shout.call := by
  have := heard.2
  simp only [stands_iff, StillStands, claimOf, isWrong_iff, isVoid_iff, wins_iff] at this ⊢
  revert this
  cases s.verdict shout.call <;> cases t.verdict shout.call <;>
    simp [rank_wins, rank_wrong, rank_void]

/-- What the actions make of a call that counts. -/
def fate (s : State) (actions : List Action) (call : Call) : Result :=
  match actions.find? (call ∈ ·.calls) with
  | some action => if action.isTie then .tied else if IsWrong s call then .wrong else .won
  | none => .late

def resultOf (s : State) (actions : List Action) (shout : Shout) (counts : Bool) : Result :=
  if s.refusal (.call shout.call) ≠ none then .refused
  else if ¬Heard s shout then .void
  else if counts then fate s actions shout.call else .repeated

private theorem result_claimOf (given : shouts[place]? = some shout) (heard : Heard s shout) :
    (claimOf s shout place).result (queueOf s shouts) (s.settle (queueOf s shouts)) =
      if Counts s shouts place shout then fate s (s.judge shouts).actions shout.call
      else .repeated := by
  have groups := settle_groups s (queueOf s shouts)
  have index (claim) (mem : claim ∈ queueOf s shouts) :
      claim.index = place ↔ Counts s shouts place shout ∧ claim.call = shout.call := by
    obtain ⟨elsewhere, other, counts, rfl⟩ := mem_queueOf.1 mem
    refine ⟨fun (same : elsewhere = place) => ?_, fun h => (h.1.unique counts (congrArg _ h.2)).1⟩
    subst same
    obtain rfl := Option.some.inj (counts.1.symm.trans given)
    exact ⟨counts, rfl⟩
  have number : (claimOf s shout place).index = place := rfl
  simp only [Claim.result, number]
  by_cases counts : Counts s shouts place shout
  · have queued : (queueOf s shouts).any (·.index == place) :=
      List.any_eq_true.2 ⟨_, mem_queueOf.2 ⟨_, _, counts, rfl⟩, beq_self_eq_true _⟩
    have same : (s.settle (queueOf s shouts)).find? (·.2.any (·.index == place))
        = (s.settle (queueOf s shouts)).find? (shout.call ∈ ·.1.calls) := by
      simp only [← List.head?_filter]
      refine congrArg _ (List.filter_congr fun made mem => Bool.eq_iff_iff.2 ?_)
      have ⟨calls, within⟩ := groups made mem
      simp only [calls, List.any_eq_true, beq_iff_eq, decide_eq_true_eq, List.mem_map]
      exact exists_congr fun claim => and_congr_right fun mem => by
        simp [index _ (within mem), counts]
    have rank : (claimOf s shout place).rank.isSome ↔ ¬IsWrong s shout.call := by
      have := heard.2
      simp only [claimOf, isWrong_iff, isVoid_iff] at this ⊢
      revert this
      cases s.verdict shout.call <;> simp [rank_wins, rank_wrong]
    simp only [counts, fate, actions_eq, actionsOf, List.find?_map, Function.comp_def, same, queued,
      rank, if_true, ite_not]
    cases List.find? _ (s.settle _) <;> rfl
  · have absent (claims : List Claim) (within : claims ⊆ queueOf s shouts) :
        ¬claims.any (·.index == place) := by
      simpa using fun claim mem => mt (index claim (within mem)).1 (counts ·.1)
    rw [List.find?_eq_none.2 fun made mem => absent _ (groups made mem).2, if_neg counts]
    exact if_neg (absent _ (List.Subset.refl _))

theorem results_eq :
    (s.judge shouts).results = shouts.mapIdx fun place shout =>
      resultOf s (s.judge shouts).actions shout (Counts s shouts place shout) := by
  refine List.ext_getElem (by simp [State.judge]) fun place _ inside => ?_
  have inside : place < shouts.length := by simpa using inside
  rw [List.getElem_mapIdx]
  conv => lhs; simp only [State.judge, List.getElem_map]; rw [List.getElem_mapIdx, hear_eq]
  by_cases heard : Heard s shouts[place]
  · simp only [resultOf, heard, heard.1, ne_eq, not_true, if_false, if_true, decide_eq_true_eq]
    exact result_claimOf (List.getElem?_eq_getElem inside) heard
  · by_cases s.refusal (.call shouts[place].call) = none <;> simp [resultOf, *]

theorem result_of_counts (counts : Counts s shouts place shout) :
    (s.judge shouts).results[place]? = some (fate s (s.judge shouts).actions shout.call) := by
  rw [results_eq]
  simp [counts.1, resultOf, counts, counts.2.1, counts.2.1.1]

end Judging

end Spec.Snap
