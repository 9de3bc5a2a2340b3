import Spec.Seat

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

end Spec.Snap
