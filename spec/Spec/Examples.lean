/-! Lean forgets an `example` once it is checked. This keeps each as a private declaration, named
after its place in its file, so that the audit can see which theorem it applies. `Spec.Card`
imports it, and so every file of theorems has it. -/

macro_rules
  | `($[$_:docComment]? example%$keyword $signature:optDeclSig $value:declVal) =>
    let name := Lean.mkIdent (.mkSimple s!"example_{(keyword.getPos?.getD 0).byteIdx}")
    `(private noncomputable abbrev $name $signature:optDeclSig $value:declVal)
