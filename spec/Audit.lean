import Lean

/-! Lists every declaration of the spec with what it rests on, a line of JSON each.
tests/spec/audit.py puts the imports of Spec/ and Thm/ before this text, and judges the lines. -/

open Lean Meta

-- Each of these cheats. The audit fails unless it finds them all.
namespace Forged
axiom assumed : False
theorem byAxiom : 0 = 1 := assumed.elim
theorem bySorry : 0 = 1 := sorry
theorem byCompiler : 2 + 2 = 4 := by native_decide
def one := 1
@[implemented_by one] def swapped := 0

theorem exampleOfTrue (never : 0 = 1) : 1 = 0 := never.symm
example : True := trivial
theorem exampleThatNames (never : 0 = 1) : 1 = 0 := never.symm
example := @exampleThatNames
theorem exampleThatAssumes (never : 0 = 1) : 1 = 0 := never.symm
example (never : 0 = 1) := exampleThatAssumes never
theorem exampleInDeadBranch (never : 0 = 1) : 1 = 0 := never.symm
example : 1 = 0 ∨ True := if never : 0 = 1 then .inl (exampleInDeadBranch never) else .inr trivial
theorem exampleOfNothing (none : Fin 0) (_ : none.val = none.val) : 1 = 0 := none.elim0
example (none : Fin 0) := exampleOfNothing none rfl
def Statement (n : Nat) : Prop := 0 < n → n = 0 → 1 = 0
theorem exampleHalfWay : Statement 1 := fun _ never => never
example := exampleHalfWay Nat.one_pos
end Forged

/-- How many arguments take a theorem past its last hypothesis, with the statements that the spec
defines unfolded. -/
partial def pastHypotheses (ours : NameSet) (statement : Expr) : MetaM Nat :=
  forallTelescope statement fun binders conclusion => do
    if conclusion.getAppFn.constName?.any ours.contains then
      if let some unfolded ← unfoldDefinition? conclusion then
        let further ← pastHypotheses ours unfolded
        if 0 < further then return binders.size + further
    let mut count := 0
    for binder in binders, place in [1:binders.size + 1] do
      if ← isProof binder then count := place
    return count

/-- Notes the most arguments that a proof gives each constant where nothing is assumed. So it goes
under a binder only for a value of a type that has one, or for the parts of a term that has just
one case, such as the witness of an `∃`. -/
partial def noteUses (proof : Expr) : StateRefT (NameMap Nat) MetaM Unit := do
  match proof with
  | .mdata _ inner | .proj _ _ inner => noteUses inner
  | .letE name type value body _ =>
    noteUses value
    withLetDecl name type value fun known => noteUses (body.instantiate1 known)
  | .lam name type body info =>
    if !(← isProp type) && (← synthInstance? (← mkAppM ``Nonempty #[type])).isSome then
      withLocalDecl name info type fun any => noteUses (body.instantiate1 any)
  | .app .. =>
    if proof.isHeadBetaTarget then return ← noteUses proof.headBeta
    if let some name := proof.getAppFn.constName? then
      modify fun uses => uses.insert name (max (uses.getD name 0) proof.getAppNumArgs)
    noteUses proof.getAppFn
    proof.getAppArgs.forM noteUses
    if let some cases ← matchMatcherApp? proof (alsoCasesOn := true) then
      if let #[only] := cases.alts then
        lambdaBoundedTelescope only cases.altNumParams[0]! fun _ body =>
          noteUses (body.beta cases.remaining)
  | _ => pure ()

run_meta do
  let env ← getEnv
  let spec := (env.header.moduleNames.zip env.header.moduleData).flatMap fun (module, data) =>
    if module.getRoot == `Spec || module.getRoot == `Thm then data.constNames else #[]
  let here := env.constants.map₂.toArray.map (·.1)
  let forged := here.filter fun name => (privateToUserName name).getRoot == `Forged
  let names := spec ++ forged
  let ours := NameSet.ofArray names
  let examples := names.filter fun name =>
    isPrivateName name && name.isStr && name.getString!.startsWith "example_"
  let (_, uses) ← StateRefT'.run (s := {}) <| examples.forM fun name => do
    noteUses (← getConstInfoDefn name).value
  for name in names do
    let info ← getConstInfo name
    let isTheorem := info matches .thmInfo _
    let needed ← if isTheorem then pastHypotheses ours info.type else pure 0
    IO.println <| Json.compress <| .mkObj [
      ("name", toString name),
      ("theorem", isTheorem),
      ("hypotheses_met", decide (needed ≤ uses.getD name 0)),
      ("axioms", toJson ((← collectAxioms name).map toString)),
      ("swapped", (Compiler.getImplementedBy? env name).isSome || isExtern env name)]
