import Thm.Snap.Words

/-! Going round the table meets every seat once, and starting later only rotates the order. -/

namespace Spec.Snap

private def ring (n start : Nat) : List Nat := (List.range n).map fun i => (start + i) % n

private theorem ring_succ (n start : Nat) :
    ∃ rest, ring (n + 1) start = start % (n + 1) :: rest
      ∧ ring (n + 1) (start + 1) = rest ++ [start % (n + 1)] := by
  refine ⟨(List.range n).map fun i => (start + 1 + i) % (n + 1), ?_, ?_⟩
  · simp [ring, List.range_succ_eq_map, Nat.add_assoc, Nat.add_comm 1]
  · simp [ring, List.range_succ, Nat.add_assoc, Nat.add_comm 1]

private theorem ring_perm (n start : Nat) : (ring n start).Perm (List.range n) := by
  induction start with
  | zero =>
    rw [ring, List.map_congr_left (g := id) (by simp +contextual [Nat.mod_eq_of_lt]), List.map_id]
  | succ start ih =>
    cases n with
    | zero => simp [ring]
    | succ n =>
      obtain ⟨rest, before, after⟩ := ring_succ n start
      exact after ▸ (List.perm_append_singleton ..).trans (before ▸ ih)

theorem seatsAfter_perm (n seat : Nat) : (seatsAfter n seat).Perm (List.range n) := ring_perm ..

private theorem seatsAfter_next {n seat next : Nat} {rest : List Nat}
    (h : seatsAfter n seat = next :: rest) : seatsAfter n next = rest ++ [next] := by
  cases n with
  | zero => simp [seatsAfter] at h
  | succ n =>
    obtain ⟨rest', before, after⟩ := ring_succ n (seat + 1)
    obtain ⟨rfl, rfl⟩ := List.cons.inj (before.symm.trans h)
    rw [← after]
    exact List.map_congr_left fun i _ => by rw [Nat.add_assoc, Nat.mod_add_mod, ← Nat.add_assoc]

theorem seatsAfter_rotate {n seat next : Nat} {passed rest : List Nat}
    (h : seatsAfter n seat = passed ++ next :: rest) :
    seatsAfter n next = rest ++ passed ++ [next] := by
  induction passed generalizing seat rest with
  | nil => simpa using seatsAfter_next h
  | cons first passed ih =>
    simpa using ih (seat := first) (rest := rest ++ [first]) (by simpa using seatsAfter_next h)

theorem between_add {n steps : Nat} (seat : Nat) (few : steps < n) :
    between n seat ((seat + 1 + steps) % n) = steps := by
  have := Nat.mod_lt seat (Nat.zero_lt_of_lt few)
  rw [Nat.add_assoc, ← Nat.mod_add_mod, between]
  generalize seat % n = start at *
  by_cases near : start + (1 + steps) < n
  · rw [Nat.mod_eq_of_lt near]; split <;> omega
  · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]; split <;> omega

theorem seatsAfter_sorted (n seat : Nat) :
    (seatsAfter n seat).Pairwise (between n seat · < between n seat ·) :=
  List.pairwise_map.2 <| List.pairwise_lt_range.imp_of_mem fun one other less => by
    rwa [between_add _ (List.mem_range.1 one), between_add _ (List.mem_range.1 other)]

/-- The first seat that is found going round is the nearest. -/
theorem find?_seatsAfter {n seat found : Nat} {wanted : Nat → Bool} :
    (seatsAfter n seat).find? wanted = some found ↔ found < n ∧ wanted found ∧
      ∀ other < n, wanted other → between n seat found ≤ between n seat other := by
  have mem {other} : other ∈ seatsAfter n seat ↔ other < n := by simp [(seatsAfter_perm ..).mem_iff]
  have sorted := seatsAfter_sorted n seat
  simp only [← mem]
  clear mem
  generalize seatsAfter n seat = seats at sorted
  induction sorted <;> grind

end Spec.Snap
