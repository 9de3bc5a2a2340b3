import Driver.Wire

namespace Driver.Snitchems

open Lean

def answer (_request : Json) : Except String Json := throw "no model of this game"

end Driver.Snitchems
