;; A dot product of 16-bit with 8-bit integers, in WebAssembly for the sake of its vector instructions: it is
;; over ten times as fast as a loop in JavaScript, and exact, so every machine gets the same stories.
;; `npm run generate` assembles it into generated/kernel.ts.
(module
  (memory (export "memory") 8)

  ;; Takes offsets into the memory: where each vector starts, and where the 8-bit one ends.
  ;; It reads eight numbers of each at a time, and so up to seven past the end.
  (func (export "dot") (param $wide i32) (param $narrow i32) (param $end i32) (result i32)
    (local $sums v128)
    (loop $next
      (local.set $sums
        (i32x4.add
          (i32x4.dot_i16x8_s (v128.load (local.get $wide)) (v128.load8x8_s (local.get $narrow)))
          (local.get $sums)))
      (local.set $wide (i32.add (local.get $wide) (i32.const 16)))
      (local.set $narrow (i32.add (local.get $narrow) (i32.const 8)))
      (br_if $next (i32.lt_u (local.get $narrow) (local.get $end))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $sums)) (i32x4.extract_lane 1 (local.get $sums)))
      (i32.add (i32x4.extract_lane 2 (local.get $sums)) (i32x4.extract_lane 3 (local.get $sums))))))
