import Thm.Snap.Legal
import Thm.Snap.Steps

/-! What `one-pile` promises, and with it `slap`. -/

namespace Spec.Snap

variable {s : State}

/-- The top of the stock goes on the shared pile.

Rule: `snap.one-pile`, `snap.flip` -/
def FlipGoesOnSharedPile (perform : Perform) : Prop :=
  ∀ (s : State) (seat : Nat),
    Reachable s → s.rules.onePile ∨ s.rules.slap → s.refusal (.flip seat) = none →
    let t := perform s (.flip seat)
    ∃ card rest, s.stock seat = card :: rest ∧
      t.layout = { s.layout with
        stock := put s.stock seat rest
        shared := (seat, card) :: s.shared
        lastFlipper := some seat
        quiet := if MatchShows t then 0 else s.quiet + 1 }

private theorem top_card {seat : Nat} (h : Reachable s) (shared : s.rules.sharePile)
    (holds : s.holds seat) : ∃ card rest, (s.hand seat).stock = card :: rest :=
  List.exists_cons_of_length_pos <| by
    simpa [State.holds, State.held, Hand.size, h.no_piles shared] using holds

/-- Under `one-pile` and `slap`, all flip onto one pile.

Rule: `snap.one-pile`, `snap.flip` -/
theorem flip_goes_on_shared_pile : FlipGoesOnSharedPile State.perform := by
  intro s seat h variant accepted
  have shared : s.rules.sharePile := Bool.or_eq_true_iff.2 variant
  have holds := holds_nextFlipper (flip_accepted.1 accepted).2
  obtain ⟨card, rest, top⟩ := top_card h shared holds
  refine ⟨card, rest, top, layout_eq_iff.2 ⟨rules_flip, dealer_flip, players_flip, fun other => ?_,
    by simp [State.perform, State.flip, State.turnUp, shared, top], pools_flip, rfl, quiet_flip_eq⟩⟩
  by_cases same : other = seat <;>
    simp [State.perform, hand_flip, put, same, lt_of_holds holds, shared, top, State.layout,
      State.stock, State.pile]

example := flip_goes_on_shared_pile (race { slap := true }) 0 sample_reachable (by decide +kernel)
  (by decide +kernel)

/-- A winning `snap` takes the whole shared pile, turned over, and nothing else.

Rule: `snap.one-pile` -/
def SnapWinsSharedPile (perform : Perform) : Prop :=
  ∀ (s : State) (seat : Nat) (rank : Rank), Reachable s → s.rules.onePile ∨ s.rules.slap →
    s.refusal (.call ⟨seat, .snap⟩) = none → Wins s ⟨seat, .snap⟩ rank →
    (perform s (.call ⟨seat, .snap⟩)).layout = { s.layout with
      stock := put s.stock seat (s.stock seat ++ s.sharedPile.reverse)
      shared := []
      quiet := 0 }

/-- Under `one-pile` and `slap`, a pile match wins the whole pile.

Rule: `snap.one-pile` -/
theorem snap_wins_shared_pile : SnapWinsSharedPile State.perform := by
  intro s seat rank h variant accepted wins
  have none : ∀ seat, s.pile seat = [] := h.no_piles (Bool.or_eq_true_iff.2 variant)
  have piles : TakesPile s rank ⟨seat, .snap⟩ = fun _ => false := by funext; simp [TakesPile, none]
  have pools : TakesPool rank ⟨seat, .snap⟩ = fun _ => false := by funext; simp [TakesPool]
  have nothing {α : Type} (items : List α) : items.filter (fun _ => false) = [] := by simp
  rw [winner_collects s _ rank h accepted wins]
  simp [piles, pools, State.cleared, State.haul, State.layout, nothing]

example := snap_wins_shared_pile (race { onePile := true }) 0 .ace sample_reachable
  (by decide +kernel) (by decide +kernel) (by decide +kernel)

/-- Whoever flipped last is paid. If that is the caller, or nobody yet, or a seat that is out, it is
the first seat in on the caller's left. -/
def IsPaid (s : State) (caller payee : Nat) : Prop :=
  let payable seat := seat ≠ caller ∧ IsIn s seat
  payable payee ∧ (s.lastFlipper = some payee ∨
    (∀ last ∈ s.lastFlipper, ¬payable last) ∧ ∀ seat < s.players,
      payable seat → between s.players caller payee ≤ between s.players caller seat)

theorem other_in (unfinished : s.over = false) (seat : Nat) :
    ∃ other ∈ s.seatsIn, other ≠ seat := by
  obtain ⟨⟨a, b, rest, h⟩, -⟩ := two_in unfinished
  have distinct : s.seatsIn.Nodup := List.nodup_range.filter _
  simp only [h, List.nodup_cons, List.mem_cons, exists_eq_or_imp] at distinct ⊢
  grind

private theorem exists_payee (unfinished : s.over = false) (caller : Nat) :
    ∃ payee, s.payee caller = some payee ∧ IsPaid s caller payee := by
  obtain ⟨other, mem, different⟩ := other_in unfinished caller
  have ⟨seated, isIn⟩ := List.mem_filter.1 mem
  obtain ⟨payee, found⟩ : ∃ payee, s.payee caller = some payee :=
    Option.isSome_iff_exists.1 <| List.find?_isSome.2
      ⟨other, List.mem_append_right _ ((seatsAfter_perm ..).mem_iff.2 seated), by simp [*]⟩
  refine ⟨payee, found, ?_⟩
  simp only [IsPaid, ← isIn_iff]
  refine ⟨payee_spec found, ?_⟩
  rw [State.payee, List.find?_append, Option.or_eq_some_iff] at found
  obtain last | ⟨notLast, found⟩ := found
  · exact .inl (by simpa using List.mem_of_find?_eq_some last)
  · exact .inr ⟨by simpa using notLast, by simpa using (find?_seatsAfter.1 found).2.2⟩

/-- A wrong call sends the top of the caller's stock under the stock of the seat that is paid.

Rule: `snap.one-pile`, `snap.wrong` -/
def WrongCallCostsCard (perform : Perform) : Prop :=
  ∀ (s : State) (call : Call), Reachable s → s.rules.combine → s.rules.onePile ∨ s.rules.slap →
    s.refusal (.call call) = none → IsWrong s call →
    ∃ card rest payee, s.stock call.seat = card :: rest ∧ IsPaid s call.seat payee ∧
      (perform s (.call call)).layout = { s.layout with
        stock := put (put s.stock call.seat rest) payee (s.stock payee ++ [card])
        quiet := 0 }

/-- Under `one-pile` and `slap`, a wrong call costs one card, and nothing else.

Rule: `snap.one-pile`, `snap.wrong` -/
theorem wrong_call_costs_card : WrongCallCostsCard State.perform := by
  intro s call h combine variant accepted wrong
  have shared : s.rules.sharePile := Bool.or_eq_true_iff.2 variant
  obtain ⟨unfinished, seated, isIn, word⟩ := call_accepted.1 accepted
  have animals : s.rules.animals = false := by grind [Rules.combine]
  have noMatch : ¬s.matchShows := by
    obtain noMatch | ⟨_, _, animal, -⟩ := wrong
    · exact mt matchShows_iff.1 noMatch
    · simp [State.words, animals, animal] at word
  obtain ⟨card, rest, top⟩ := top_card (seat := call.seat) h shared (by grind [State.isIn])
  obtain ⟨payee, found, paid⟩ := exists_payee unfinished call.seat
  have ⟨different, payeeIn⟩ := payee_spec found
  have := h.lt_of_isIn payeeIn
  refine ⟨card, rest, payee, top, paid, ?_⟩
  simp only [State.perform, State.call, isWrong_iff.1 wrong, shared, State.forfeitCard, found,
    if_true]
  refine layout_eq_iff.2 ⟨rfl, rfl, players_setHand.trans players_setHand,
    fun other => hand_cardPaid.trans ?_, rfl, rfl, rfl, rfl⟩
  simp only [State.putUnder, hand_setHand, players_setHand, put, State.layout, State.stock,
    State.pile, top]
  cases h : s.hand other
  grind

example := wrong_call_costs_card (unlike { onePile := true } 1) ⟨0, .snap⟩ sample_reachable
  (by decide +kernel) (by decide +kernel) (by decide +kernel) (by decide +kernel)

end Spec.Snap
