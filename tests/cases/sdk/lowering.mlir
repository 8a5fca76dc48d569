// ==== In full mode, convert-to-llvm says why an op stays.
// flags: --convert-to-llvm=mode=full
func.func @f() {
  "other.op"() : () -> ()
  return
}
// ---- errors
<stdin>:4:3: error: failed to legalize operation 'other.op' for the target 'llvm'
  "other.op"() : () -> ()
  ^
note: no pattern exists for 'other.op'
<stdin>: note: pass 'convert-to-llvm' of plugin to-llvm 1.0 ($BUILD/lib/tenon/plugins/to-llvm.so) on 'builtin.module' failed
