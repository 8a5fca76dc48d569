//! A pass in Rust, with no crates. It erases the ops that are dead, whatever their dialect.
//!
//!   rustc --edition 2021 --crate-type cdylib -O -C panic=abort sweep.rs -o sweep.so
//!   tenon-opt --load-pass-plugin=sweep.so --sweep ../example.mlir
//!
//! The `tn_*` functions are resolved when the plugin is loaded.

use std::mem::size_of;
use std::os::raw::{c_char, c_void};
use std::ptr::null;

/// Any of the SDK's opaque handles.
type Handle = *mut c_void;

/// The start of `tn_pass_def`. Since it gives its size, the host takes the rest to be zero.
#[repr(C)]
struct PassDef {
    size: usize,
    option_def_size: usize,
    name: *const c_char,
    summary: *const c_char,
    run: unsafe extern "C" fn(pass: Handle, op: Handle) -> bool,
}

// It is never written to.
unsafe impl Sync for PassDef {}

const TN_POST_ORDER: u32 = 1;
const TN_CONTINUE: u32 = 0;

extern "C" {
    fn tn_register_pass(plugin: Handle, pass: *const PassDef) -> bool;
    fn tn_pass_rewriter(pass: Handle) -> Handle;
    fn tn_op_is_dead(op: Handle) -> bool;
    fn tn_op_is_erased(op: Handle) -> bool;
    fn tn_erase(rewriter: Handle, op: Handle);
    fn tn_walk(
        root: Handle,
        order: u32,
        kind: *const c_void,
        visit: unsafe extern "C" fn(op: Handle, data: Handle) -> u32,
        data: Handle,
    ) -> bool;
}

unsafe extern "C" fn collect(op: Handle, ops: Handle) -> u32 {
    (*ops.cast::<Vec<Handle>>()).push(op);
    TN_CONTINUE
}

/// Goes backwards, so that an op's users have gone by the time that it is looked at.
unsafe extern "C" fn run(pass: Handle, root: Handle) -> bool {
    let mut ops: Vec<Handle> = Vec::new();
    tn_walk(root, TN_POST_ORDER, null(), collect, (&mut ops as *mut Vec<Handle>).cast());
    for &op in ops.iter().rev() {
        if !tn_op_is_erased(op) && tn_op_is_dead(op) {
            tn_erase(tn_pass_rewriter(pass), op);
        }
    }
    true
}

static PASS: PassDef = PassDef {
    size: size_of::<PassDef>(),
    option_def_size: 5 * size_of::<usize>(), // of `tn_option_def`
    name: "sweep\0".as_ptr().cast(),
    summary: "Erase dead ops\0".as_ptr().cast(),
    run,
};

/// What `TN_PLUGIN` writes in C: an ELF note with the ABI version, and then the plugin's name,
/// version and contents. The text is padded to a multiple of four bytes.
#[repr(C)]
struct Manifest {
    owner_size: u32,
    data_size: u32,
    kind: u32,
    owner: [u8; 8],
    abi: u32,
    text: [u8; 24],
}

#[used]
#[link_section = ".note.tenon"]
static MANIFEST: Manifest = Manifest {
    owner_size: 6,
    data_size: 4 + 24,
    kind: 1,
    owner: *b"Tenon\0\0\0",
    abi: 1,
    text: *b"sweep\01.0\0pass:sweep\0\0\0\0",
};

/// # Safety
/// Only the host calls this.
#[no_mangle]
pub unsafe extern "C" fn tn_plugin_entry(plugin: Handle) -> bool {
    tn_register_pass(plugin, &PASS)
}
