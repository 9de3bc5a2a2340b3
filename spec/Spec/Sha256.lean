/-! SHA-256, after FIPS 180-4. Only the seeded shuffle uses it. -/

namespace Spec.Sha256

/-- The first 64 primes. -/
def primes : List Nat :=
  (List.range 312).filter fun n => 2 ≤ n && (List.range n).all fun d => d < 2 || n % d != 0

/-- The first 32 bits after the point of the `degree`th root of `n`, found bit by bit. -/
def rootBits (degree n : Nat) : UInt32 :=
  .ofNat <| (List.range 40).foldr (init := 0) fun bit root =>
    if (root + 2 ^ bit) ^ degree ≤ n * 2 ^ (32 * degree) then root + 2 ^ bit else root

def initial : List UInt32 := (primes.take 8).map (rootBits 2)

def constants : List UInt32 := primes.map (rootBits 3)

def rotate (x n : UInt32) : UInt32 := (x >>> n) ||| (x <<< (32 - n))

/-- The number that `digits` spell in `base`, the most significant first. -/
def bigEndian (base : Nat) (digits : List Nat) : Nat := digits.foldl (· * base + ·) 0

/-- The message, a 1 bit, zeros, and its length in bits: a whole number of 64-byte blocks. -/
def pad (bytes : List Nat) : List Nat :=
  bytes ++ [128] ++ List.replicate ((119 - bytes.length % 64) % 64) 0
    ++ (List.range 8).reverse.map fun place => 8 * bytes.length / 256 ^ place % 256

/-- The 64 words that the first 64 of `bytes` expand to. -/
def schedule (bytes : List Nat) : Array UInt32 :=
  (List.range 64).foldl (init := #[]) fun w t =>
    w.push <| if t < 16 then .ofNat (bigEndian 256 ((bytes.drop (4 * t)).take 4)) else
      let x := w[t - 15]!
      let y := w[t - 2]!
      w[t - 16]! + (rotate x 7 ^^^ rotate x 18 ^^^ (x >>> 3))
        + w[t - 7]! + (rotate y 17 ^^^ rotate y 19 ^^^ (y >>> 10))

def round (registers : List UInt32) (word : UInt32) : List UInt32 :=
  match registers with
  | [a, b, c, d, e, f, g, h] =>
    let t₁ := h + (rotate e 6 ^^^ rotate e 11 ^^^ rotate e 25) + ((e &&& f) ^^^ (~~~e &&& g)) + word
    let t₂ := (rotate a 2 ^^^ rotate a 13 ^^^ rotate a 22) + ((a &&& b) ^^^ (a &&& c) ^^^ (b &&& c))
    [t₁ + t₂, a, b, c, d + t₁, e, f, g]
  | other => other

/-- The digest of the UTF-8 of `text`, as a big-endian number. -/
def digest (text : String) : Nat :=
  let bytes := pad (text.toUTF8.toList.map UInt8.toNat)
  let hash := (List.range (bytes.length / 64)).foldl (init := initial) fun hash block =>
    let words := List.zipWith (· + ·) constants (schedule (bytes.drop (64 * block))).toList
    List.zipWith (· + ·) hash (words.foldl round hash)
  bigEndian (2 ^ 32) (hash.map UInt32.toNat)

end Spec.Sha256
