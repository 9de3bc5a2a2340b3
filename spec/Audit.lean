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
end Forged

run_meta do
  let env ← getEnv
  let ours := (env.header.moduleNames.zip env.header.moduleData).flatMap fun (module, data) =>
    if module.getRoot == `Spec || module.getRoot == `Thm then data.constNames else #[]
  let forged := #[``Forged.byAxiom, ``Forged.bySorry, ``Forged.byCompiler, ``Forged.swapped]
  for name in ours ++ forged do
    let info ← getConstInfo name
    let hypotheses ← forallTelescope info.type fun binders _ =>
      binders.anyM fun binder => do isProp (← inferType binder)
    IO.println <| Json.compress <| .mkObj [
      ("name", toString name),
      ("theorem", info matches .thmInfo _),
      ("hypotheses", hypotheses),
      ("axioms", toJson ((← collectAxioms name).map toString)),
      ("swapped", (Compiler.getImplementedBy? env name).isSome || isExtern env name)]
