import Spec.Snap.Judge
import Thm.Snap.Lemmas.Basic

/-! How a queue of claims becomes actions. -/

namespace Spec.Snap.Judging

variable {s : State} {claim : Claim} {claims later : List Claim} {call : Call}

def claimsOf (s : State) (shouts : List Shout) : List Claim :=
  (shouts.mapIdx fun index shout => s.hear shout index).filterMap Except.toOption

theorem stands_iff :
    s.stands claim ↔ s.refusal (.call claim.call) = none ∧ s.verdict claim.call ≠ .void
      ∧ (s.verdict claim.call).rank? = claim.rank := by
  simp [State.stands, and_assoc]

theorem mem_of_mem_queue (h : claim ∈ s.queue claims) : claim ∈ claims := by
  simp only [State.queue, List.mem_mergeSort, List.mem_filterMap] at h
  obtain ⟨_, -, found⟩ := h
  exact List.mem_mergeSort.1 (List.mem_of_find?_eq_some found)

abbrev OneEach (claims : List Claim) : Prop :=
  claims.Pairwise (·.call.seat ≠ ·.call.seat)

theorem queue_oneEach : OneEach (s.queue claims) := by
  refine ((List.mergeSort_perm ..).pairwise_iff Ne.symm).2 (clockwise_nodup.filterMap _ ?_)
  intro a b different x hx y hy
  have := List.find?_some hx
  have := List.find?_some hy
  simp_all

/-- The action that a claim makes, with the later claims that tie with it. -/
def actionOf (s : State) (claim : Claim) (later : List Claim) : Action :=
  let group := claim :: later.filter (s.tiesWith claim)
  if group.length = 1 then .call claim.call else .tie (group.map (·.call))

theorem settle_cons (s : State) (claim : Claim) (later : List Claim) :
    (s.settle (claim :: later)).map (·.1) =
      if s.stands claim then actionOf s claim later ::
        ((s.perform (actionOf s claim later)).settle (later.filter (!s.tiesWith claim ·))).map (·.1)
      else (s.settle later).map (·.1) := by
  rw [State.settle]; split <;> rfl

theorem calls_actionOf :
    (actionOf s claim later).calls = (claim :: later.filter (s.tiesWith claim)).map (·.call) := by
  unfold actionOf
  cases later.filter (s.tiesWith claim) <;> simp [Action.calls]

theorem mem_actionOf :
    call ∈ (actionOf s claim later).calls ↔
      call = claim.call ∨ ∃ other ∈ later, s.tiesWith claim other ∧ other.call = call := by
  simp [calls_actionOf, and_assoc]

theorem actionOf_alone (none : ∀ other ∈ later, ¬s.tiesWith claim other) :
    actionOf s claim later = .call claim.call := by
  simp [actionOf, List.filter_eq_nil_iff.2 none]

theorem actionOf_isTie {other : Claim} (mem : other ∈ later) (ties : s.tiesWith claim other) :
    (actionOf s claim later).isTie := by
  have := List.ne_nil_of_mem (List.mem_filter.2 ⟨mem, ties⟩)
  simp only [actionOf, List.length_cons, Nat.add_eq_right, List.length_eq_zero_iff, this, if_false,
    Action.isTie]

/-- Each action holds the calls of the claims that made it, and those are in the queue. -/
theorem settle_groups (s : State) (queue : List Claim) :
    ∀ made ∈ s.settle queue, made.1.calls = made.2.map (·.call) ∧ made.2 ⊆ queue := by
  match queue with
  | [] => simp [State.settle]
  | claim :: later =>
    have := List.length_filter_le (!s.tiesWith claim ·) later
    rw [State.settle]
    split
    · refine List.forall_mem_cons.2
        ⟨⟨calls_actionOf, (List.filter_sublist.cons_cons _).subset⟩, fun made mem => ?_⟩
      exact (settle_groups _ _ made mem).imp_right (·.trans (List.filter_sublist.cons _).subset)
    · exact fun made mem =>
        (settle_groups s later made mem).imp_right (List.subset_cons_of_subset _)
termination_by queue.length

def actionsOf (s : State) (queue : List Claim) : List Action := (s.settle queue).map (·.1)

theorem actionsOf_cons :
    actionsOf s (claim :: later) =
      if s.stands claim then actionOf s claim later ::
        actionsOf (s.perform (actionOf s claim later)) (later.filter (!s.tiesWith claim ·))
      else actionsOf s later := settle_cons ..

theorem claim_of_action {action : Action} (made : action ∈ actionsOf s claims)
    (mem : call ∈ action.calls) : ∃ claim ∈ claims, claim.call = call := by
  obtain ⟨group, settled, rfl⟩ := List.mem_map.1 made
  have ⟨calls, within⟩ := settle_groups s claims group settled
  obtain ⟨claim, mem, same⟩ := List.mem_map.1 (calls ▸ mem)
  exact ⟨claim, within mem, same⟩

theorem OneEach.eq_of_call {one other : Claim} (oneEach : OneEach claims) (first : one ∈ claims)
    (second : other ∈ claims) (same : one.call = other.call) : one = other := by
  induction oneEach <;> grind

/-- The front of a queue makes the first actions. What they have not tied with makes the others. -/
theorem actionsOf_append (s : State) (front back : List Claim) (keep : Claim → Bool)
    (oneEach : OneEach (front ++ back)) :
    ∃ before : List Action,
      actionsOf s ((front ++ back).filter keep) = before ++ actionsOf (before.foldl State.perform s)
        (back.filter fun claim => keep claim && !before.any (claim.call ∈ ·.calls))
      ∧ ∀ action ∈ before, (∃ lead ∈ front, lead.call ∈ action.calls)
        ∧ ∀ claim ∈ back, claim.call ∈ action.calls → action.isTie := by
  induction front generalizing s keep with
  | nil => exact ⟨[], by simp, nofun⟩
  | cons lead front ih =>
    have weaken {action : Action} {rest : Prop} :
        (∃ claim ∈ front, claim.call ∈ action.calls) ∧ rest →
        (∃ claim ∈ lead :: front, claim.call ∈ action.calls) ∧ rest :=
      fun ⟨⟨claim, mem, made⟩, rest⟩ => ⟨⟨claim, .tail _ mem, made⟩, rest⟩
    by_cases acts : keep lead ∧ s.stands lead
    · rw [List.cons_append, List.filter_cons_of_pos acts.1, actionsOf_cons, if_pos acts.2,
        List.filter_filter]
      generalize made : actionOf s lead ((front ++ back).filter keep) = action
      have joins (claim) (mem : claim ∈ back) :
          claim.call ∈ action.calls ↔ keep claim ∧ s.tiesWith lead claim := by
        have mem := List.mem_append_right front mem
        have := List.rel_of_pairwise_cons oneEach mem
        have := fun other (queued : other ∈ front ++ back) =>
          OneEach.eq_of_call oneEach.of_cons queued mem
        simp only [← made, mem_actionOf, List.mem_filter]
        constructor
        · grind
        · exact fun ⟨kept, ties⟩ => .inr ⟨claim, ⟨mem, kept⟩, ties, rfl⟩
      obtain ⟨before, split, led⟩ :=
        ih (s.perform action) (fun claim => !s.tiesWith lead claim && keep claim) oneEach.of_cons
      refine ⟨action :: before, ?_, List.forall_mem_cons.2 ⟨⟨⟨lead, .head _, ?_⟩, ?_⟩,
        fun action mem => weaken (led action mem)⟩⟩
      · rw [split, List.cons_append, List.foldl_cons]
        congr 3
        refine List.filter_congr fun claim mem => ?_
        simp only [List.any_cons, joins claim mem]
        cases keep claim <;> simp
      · exact made ▸ mem_actionOf.2 (.inl rfl)
      · intro claim mem joined
        have ⟨kept, ties⟩ := (joins claim mem).1 joined
        exact made ▸ actionOf_isTie (List.mem_filter.2 ⟨List.mem_append_right _ mem, kept⟩) ties
    · obtain ⟨before, split, led⟩ := ih s keep oneEach.of_cons
      refine ⟨before, Eq.trans ?_ split, fun action mem => weaken (led action mem)⟩
      rw [List.cons_append, List.filter_cons]
      split
      · rw [actionsOf_cons, if_neg fun stands => acts ⟨‹_›, stands⟩]
      · rfl

/-- The same claim, whatever its place among the shouts. -/
def unnumbered (claim : Claim) : Claim := { claim with index := 0 }

theorem actionsOf_unnumbered (s : State) (queue : List Claim) :
    actionsOf s (queue.map unnumbered) = actionsOf s queue := by
  match queue with
  | [] => rfl
  | claim :: later =>
    have := List.length_filter_le (!s.tiesWith claim ·) later
    have same : actionOf s (unnumbered claim) (later.map unnumbered) = actionOf s claim later := by
      simp only [actionOf, List.filter_map, List.length_cons, List.length_map, List.map_cons,
        List.map_map]
      rfl
    rw [List.map_cons, actionsOf_cons, actionsOf_cons, same, List.filter_map,
      ← actionsOf_unnumbered s later,
      ← actionsOf_unnumbered _ (later.filter (!s.tiesWith claim ·))]
    rfl
termination_by queue.length

theorem run_prefix {before after : List Action} (accepted : (s.run (before ++ after)).isSome) :
    s.run before = some (before.foldl State.perform s) := by
  induction before generalizing s with
  | nil => rfl
  | cons action rest ih =>
    by_cases h : s.refusal action = none
    · rw [run_cons h]; exact ih (run_cons h ▸ accepted)
    · simp [State.run, State.apply, h] at accepted

end Spec.Snap.Judging
