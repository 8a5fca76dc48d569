// What an op tells the passes about control flow, calls and addresses. slots.h has the interfaces
// of stack memory, and docs/interfaces.md has examples.
//
// An op lists its tables in tn_op_def.interfaces, and a dialect in tn_dialect_def.interfaces:
//
//   static const tn_view_interface view = {.size = sizeof(view), .source = 0};
//   static const tn_interface cast_interfaces[] = {{TN_VIEW_INTERFACE, &view}, {0}};
//
// The ops that a hook is given have been verified. A hook without a rewriter edits nothing, and no
// hook changes the indices of ir.h. `constants` has what each operand is known to be, or NULL.
#ifndef TENON_INTERFACES_H
#define TENON_INTERFACES_H

#include <tenon/base.h>

// ---- Terminators that choose among their successors

#define TN_BRANCH_INTERFACE "tenon.branch"
#define TN_ANY_SUCCESSOR SIZE_MAX

typedef struct tn_branch_interface {
  size_t size;
  // The index of the successor that is taken, or TN_ANY_SUCCESSOR.
  size_t (*choose)(const tn_op *op, const tn_attr *constants);
} tn_branch_interface;

// ---- Ops that run their regions, one at a time and before they end

#define TN_REGION_BRANCH_INTERFACE "tenon.region_branch"

// One way for control to go on. Arguments or results of the target that are not among `inputs`,
// such as a loop's counter, get values that the op makes up itself.
typedef struct tn_region_edge {
  tn_region *target;  // NULL leaves the op; so does an edge to an empty region
  tn_values operands; // a part of the operands of `from`
  tn_values inputs;   // as many arguments of the target, or results of the op, which receive them
} tn_region_edge;

typedef void (*tn_region_edge_visitor)(tn_region_edge edge, void *data);

typedef struct tn_region_branch_interface {
  size_t size;
  // Visits each edge that may be taken from `from`: the op itself, as it starts, or a terminator
  // without successors in one of its regions. `constants` is about the operands of `from`.
  void (*visit_edges)(const tn_op *op, const tn_op *from, const tn_attr *constants,
                      tn_region_edge_visitor visit, void *data);
} tn_region_branch_interface;

// ---- Loops: what does not depend on the iteration may be moved in front of the op

#define TN_LOOP_INTERFACE "tenon.loop"

typedef struct tn_loop_interface {
  size_t size;
  // Whether the region is a part of the loop. NULL: all are.
  bool (*repeats)(const tn_op *op, size_t region);
} tn_loop_interface;

// ---- Views: each result of the op is an address within the allocation that an operand is in

#define TN_VIEW_INTERFACE "tenon.view"

typedef struct tn_view_interface {
  size_t size;
  size_t source; // the operand's index
  // Of a view that only drops or reorders dimensions: for each of the result's, the source's that
  // it is. The list lasts as long as the context. NULL for any other view.
  tn_integers (*source_dimensions)(const tn_op *op);
} tn_view_interface;

// ---- Calls
//
// What is called is an op with the trait TN_FUNCTION. Its first region is its body, which takes the
// call's arguments and hands back its results through ops with the trait TN_RETURN_LIKE.

#define TN_CALL_INTERFACE "tenon.call"

typedef struct tn_call_interface {
  size_t size;
  const char *callee;    // the attribute that names the function; absent from an indirect call
  const char *arguments; // the operand group that a direct call passes
} tn_call_interface;

// Only a function that can differ from the description above needs this.
#define TN_CALLABLE_INTERFACE "tenon.callable"

typedef struct tn_callable_interface {
  size_t size;
  // Whether another body may run in place of this one, as with weak linkage. NULL: no.
  bool (*is_replaceable)(const tn_op *function);
  // Whether the body gets something other than the value that was passed, such as the address of
  // a copy. NULL: no.
  bool (*copies_argument)(const tn_op *function, size_t index);
} tn_callable_interface;

// ---- Inlining, an interface of a dialect
//
// A function is inlined only if the dialects of the call and of all ops in the body have this
// table. One that has nothing but its size allows it all.

#define TN_INLINE_INTERFACE "tenon.inline"

typedef struct tn_inline_interface {
  size_t size;
  // Whether one of the dialect's ops may be copied into another function. NULL: yes.
  bool (*can_move)(const tn_op *op);

  // The rest is for the dialect's calls.

  // The op that jumps to one successor and passes it all its operands, such as "cf.br". Without
  // it, only bodies of one block are inlined.
  const char *jump;
  // NULL: yes.
  bool (*can_inline)(const tn_op *call, const tn_op *function);
  // What the body gets for an argument. New ops go in front of the call. NULL: `passed` itself.
  tn_value *(*pass_argument)(tn_rewriter *rewriter, const tn_op *call, const tn_op *function,
                             size_t index, tn_value *passed);
  // Adjusts the copy of the body, say by renewing its alias scopes. The copy still has its
  // returns, and has call-site locations; it is a region of its own until the hook is done. After
  // that, slots (slots.h) of constant size in its first block move to the start of the caller.
  void (*adjust)(tn_rewriter *rewriter, const tn_op *call, const tn_op *function, tn_region *copy);
} tn_inline_interface;

#endif
