import Spec.Host.Answers

/-! No shout goes unanswered, and none is answered twice. -/

namespace Spec.Host

open Snap List

/-- The call that a message makes. -/
def Arrival.call? (arrival : Arrival) : Option Call :=
  match arrival.message with
  | .shout shout => some shout.call
  | _ => none

/-- The call to which an answer gives a result, or a refusal. -/
def Answer.call? : Answer → Option Call
  | .judged call _ | .refusedCall call _ => some call
  | .refusedFlip .. => none

/-- The calls that are answered are those that were sent, each as often as it was sent. -/
def OneAnswerEach (answers : Timing → State → List Arrival → List Answer) : Prop :=
  ∀ timing state schedule,
    (answers timing state schedule).filterMap Answer.call? ~ schedule.filterMap Arrival.call?

variable {table : Table} {race : Race}

private def waiting : Race → List Call
  | .gathering _ shouts _ => shouts.map (·.call)
  | _ => []

private abbrev RulesOnAll (table : Table) : Prop :=
  ∀ shouts, (table.judge shouts).results.length = shouts.length

private theorem expiry_answers (all : RulesOnAll table) (race : Race) (age : Nat) :
    (table.answersOnExpiry race age).filterMap Answer.call? ++ waiting (table.expire race age) =
      waiting race := by
  have calls (shouts) : (table.results shouts).map (·.1) = shouts.map (·.call) :=
    map_fst_zip (by simp [all shouts])
  cases due : table.isDue race age <;> cases race <;>
    simp +contextual [Table.answersOnExpiry, Table.expire, due, waiting, Function.comp_def,
      Answer.call?, calls]

private theorem take_answers (race : Race) (arrival : Arrival) :
    (table.answerAtOnce race arrival.message).toList.filterMap Answer.call? ++
      waiting (table.take race arrival) ~ waiting race ++ arrival.call?.toList := by
  refine perm_iff_count.2 fun call => ?_
  obtain ⟨age, shout | seat | _⟩ := arrival
  · have nobody : hasShouted [] shout.call.seat = false := rfl
    cases refusal : table.state.refusal (.call shout.call) <;>
      cases free : freeResult table.state shout <;> cases race <;>
      simp only [Table.answerAtOnce, Table.answerShout, Table.take, Table.admits, Arrival.call?,
        nobody, refusal, free] <;>
      (repeat' split) <;> simp_all [Answer.call?, waiting, Table.gather, Timing.believe, count_cons]
  · have silent (rule : Option Refusal) :
        (rule.map (Answer.refusedFlip seat)).toList.filterMap Answer.call? = [] := by
      cases rule <;> rfl
    cases race <;> simp only [Table.answerAtOnce, Table.take, Arrival.call?, silent] <;>
      split <;> simp [waiting, Answer.call?, filterMap_cons]
  · simp [Table.answerAtOnce, Table.take, Arrival.call?]

private theorem run_answers (all : RulesOnAll table) (race : Race) (schedule : List Arrival) :
    (table.answersOnRun race schedule).filterMap Answer.call? ~
      waiting race ++ schedule.filterMap Arrival.call? := by
  induction schedule generalizing race with
  | nil =>
    have closed : waiting (table.expire race ((table.deadline race).getD 0)) = [] := by
      unfold Table.expire
      split <;> cases race <;> simp_all [waiting, Table.isDue, Table.deadline]
    rw [← expiry_answers all race ((table.deadline race).getD 0), closed]
    simp [Table.answersOnRun]
  | cons arrival schedule ih =>
    refine perm_iff_count.2 fun call => ?_
    have before := congrArg (count call) (expiry_answers all race arrival.age)
    have taken := (@take_answers table (table.expire race arrival.age) arrival).count_eq call
    have after := congrArg (count call)
      (expiry_answers all (table.take (table.expire race arrival.age) arrival) arrival.age)
    have rest := (ih (table.step race arrival)).count_eq call
    have sent : (arrival :: schedule).filterMap Arrival.call? =
        arrival.call?.toList ++ schedule.filterMap Arrival.call? := by
      rw [filterMap_cons]; cases arrival.call? <;> rfl
    simp only [Table.answersOnRun, Table.answersOnStep, Table.step, sent, filterMap_append,
      count_append] at before taken after rest ⊢
    omega

/-- Each shout gets one result, or one refusal, whatever is sent and whenever it arrives. -/
theorem one_answer_each : OneAnswerEach answers :=
  fun _ _ => run_answers (by simp [RulesOnAll, snapTable, State.judge]) .idle

/-- Wrong: a shout that is late gets no answer. -/
def ignoringLate (timing : Timing) (state : State) (schedule : List Arrival) : List Answer :=
  (answers timing state schedule).filter (!· matches .judged _ .late)

theorem ignoringLate_fails : ¬OneAnswerEach ignoringLate := fun each =>
  absurd (each {} (deal {} 2 0 fullDeck) [⟨0, .flip 1⟩, ⟨1, .shout ⟨⟨0, .snap⟩, 0, none⟩⟩])
    (by decide +kernel)

end Spec.Host
