import Thm.Snap.Lemmas.Queue

/-! The order in which different seats' shouts are listed does not matter. -/

namespace Spec.Snap

open Judging

variable {s : State} {shouts others : List Shout} {seat : Nat}

/-- A seat's shouts, in the order given. -/
def shoutsBy (seat : Nat) (shouts : List Shout) : List Shout := shouts.filter (·.call.seat = seat)

/-- A seat's shouts, in the order given, each with its result. -/
def resultsBy (seat : Nat) (shouts : List Shout) (results : List Result) : List (Shout × Result) :=
  (shouts.zip results).filter (·.1.call.seat = seat)

/-- Two lists in which each seat has the same shouts, in the same order, give the same actions, and
each shout the same result.

Rule: `snap.judge` -/
def ListingIsIgnored (judge : Judge) : Prop :=
  ∀ s shouts others, (∀ seat, shoutsBy seat shouts = shoutsBy seat others) →
    (judge s shouts).actions = (judge s others).actions ∧ ∀ seat,
      resultsBy seat shouts (judge s shouts).results
        = resultsBy seat others (judge s others).results

/-- Each shout, and whether it counts. -/
private def marked (s : State) (shouts : List Shout) : List (Shout × Bool) :=
  shouts.zipIdx.map fun entry => (entry.1, Counts s shouts entry.2 entry.1)

/-- Whether a shout counts depends on its own seat's shouts alone. -/
private theorem marked_filter :
    (marked s shouts).filter (·.1.call.seat = seat) = marked s (shoutsBy seat shouts) := by
  obtain ⟨own, defined⟩ : ∃ own, own = shouts.zipIdx.filter (·.1.call.seat = seat) := ⟨_, rfl⟩
  have mine : shoutsBy seat shouts = own.map (·.1) := by
    conv => lhs; rw [shoutsBy, ← List.zipIdx_map_fst 0 shouts, List.filter_map]
    exact defined ▸ rfl
  have mem (shout place) :
      (shout, place) ∈ own ↔ shouts[place]? = some shout ∧ shout.call.seat = seat := by
    simp [defined, List.mem_zipIdx_iff_getElem?]
  have ordered : own.Pairwise (·.2 < ·.2) :=
    defined ▸ (List.pairwise_iff_getElem.2 (by simp)).filter _
  have order {i j} (_ : i < own.length) (_ : j < own.length) : own[i].2 ≤ own[j].2 ↔ i ≤ j := by
    have := List.pairwise_iff_getElem.1 ordered i j ‹_› ‹_›
    have := List.pairwise_iff_getElem.1 ordered j i ‹_› ‹_›
    grind
  have entry {i} (inside : i < own.length) := (mem own[i].1 own[i].2).1 (List.getElem_mem inside)
  rw [mine, marked, List.filter_map]
  simp only [Function.comp_def, ← defined]
  refine List.ext_getElem (by simp [marked]) fun i inside _ => ?_
  have inside : i < own.length := by simpa using inside
  simp only [marked, List.getElem_map, List.getElem_zipIdx, Nat.zero_add, Prod.mk.injEq, true_and,
    decide_eq_decide]
  refine ⟨fun ⟨_, heard, earliest⟩ => ⟨by simp [inside], heard, fun j other given same => ?_⟩,
    fun ⟨_, heard, earliest⟩ => ⟨(entry inside).1, heard, fun place other given same => ?_⟩⟩
  · obtain ⟨within, rfl⟩ : ∃ _ : j < own.length, own[j].1 = other := by
      simpa using List.getElem?_eq_some_iff.1 given
    rw [← order inside within]
    exact earliest _ _ (entry within).1 same
  · obtain ⟨j, within, found⟩ :=
      List.getElem_of_mem ((mem _ _).2 ⟨given, same.trans (entry inside).2⟩)
    have := earliest j other (by simp [within, found]) same
    rwa [← order inside within, found] at this

private theorem mem_unnumbered {claim : Claim} :
    claim ∈ (queueOf s shouts).map unnumbered ↔
      ∃ shout, (shout, true) ∈ marked s (shoutsBy shout.call.seat shouts)
        ∧ claim = claimOf s shout 0 := by
  have (shout : Shout) : (shout, true) ∈ marked s (shoutsBy shout.call.seat shouts) ↔
      ∃ place, Counts s shouts place shout := by
    rw [← marked_filter]
    simp only [marked, List.mem_filter, List.mem_map, Prod.exists, List.mem_zipIdx_iff_getElem?,
      Prod.mk.injEq, decide_eq_true_eq, and_true]
    exact ⟨fun ⟨_, place, _, same, counts⟩ => ⟨place, same ▸ counts⟩,
      fun ⟨place, counts⟩ => ⟨shout, place, counts.1, rfl, counts⟩⟩
  simp only [this, List.mem_map, mem_queueOf]
  constructor
  · rintro ⟨_, ⟨place, shout, counts, rfl⟩, rfl⟩
    exact ⟨shout, ⟨place, counts⟩, rfl⟩
  · rintro ⟨shout, ⟨place, counts⟩, rfl⟩
    exact ⟨_, ⟨place, shout, counts, rfl⟩, rfl⟩

private theorem resultsBy_eq :
    resultsBy seat shouts (s.judge shouts).results = (marked s (shoutsBy seat shouts)).map
      fun entry => (entry.1, resultOf s (s.judge shouts).actions entry.1 entry.2) := by
  have : shouts.zip (s.judge shouts).results = (marked s shouts).map
      fun entry => (entry.1, resultOf s (s.judge shouts).actions entry.1 entry.2) := by
    rw [results_eq]
    exact List.ext_getElem (by simp [marked]) (by simp [marked])
  rw [resultsBy, this, List.filter_map, ← marked_filter]
  rfl

/-- The order in which different seats' shouts are listed does not matter.

Rule: `snap.judge` -/
theorem listing_is_ignored : ListingIsIgnored State.judge := by
  intro s shouts others same
  have sorted (shouts) :
      ((queueOf s shouts).map unnumbered).Pairwise (Before s ·.toShout ·.toShout) :=
    List.pairwise_map.2 queueOf_sorted
  have distinct (shouts) : ((queueOf s shouts).map unnumbered).Nodup :=
    (sorted shouts).imp <| by rintro _ _ before rfl; exact before.asymm before
  have queues : (queueOf s shouts).map unnumbered = (queueOf s others).map unnumbered :=
    List.Perm.eq_of_pairwise (fun _ _ _ _ before after => absurd after before.asymm) (sorted _)
      (sorted _) <| (List.perm_ext_iff_of_nodup (distinct _) (distinct _)).2 fun _ => by
        simp only [mem_unnumbered, same]
  have actions : (s.judge shouts).actions = (s.judge others).actions := by
    rw [actions_eq, ← actionsOf_unnumbered, queues, actionsOf_unnumbered, actions_eq]
  exact ⟨actions, fun seat => by rw [resultsBy_eq, resultsBy_eq, actions, same]⟩

theorem shoutsBy_swap {one other : Shout} (different : one.call.seat ≠ other.call.seat)
    (seat : Nat) :
    shoutsBy seat [one, other] = shoutsBy seat [other, one] := by
  grind [shoutsBy]

example := listing_is_ignored (race {}) _ _
  (shoutsBy_swap (one := ⟨⟨0, .snap⟩, 7, none⟩) (other := ⟨⟨1, .snap⟩, 7, none⟩) (by decide))

end Spec.Snap
