// Slots: stack memory that `mem2reg` turns into values and `sroa` splits into parts. The
// conventions of interfaces.h hold here too.
#ifndef TENON_SLOTS_H
#define TENON_SLOTS_H

#include <tenon/base.h>

// ---- Ops that allocate a slot. Their only result is its address.

#define TN_SLOT_INTERFACE "tenon.slot"

typedef struct tn_slot_interface {
  size_t size;
  // The type of a value that can stand for all of the slot, or NULL if there is none.
  tn_type (*content_type)(const tn_op *slot);
  // Makes what the slot holds before it is first written, at the insertion point.
  tn_value *(*create_undefined)(tn_rewriter *rewriter, const tn_op *slot);

  // How many parts the slot can be split into, or 0. Both hooks are NULL if it never can.
  size_t (*part_count)(const tn_op *slot);
  // Makes a slot for one part at the insertion point, and returns its address.
  tn_value *(*create_part)(tn_rewriter *rewriter, const tn_op *slot, size_t index);
} tn_slot_interface;

// ---- Ops that use the address of a slot

#define TN_ACCESS_INTERFACE "tenon.access"

// What an op does with the address, and what `promote` returns for it.
typedef enum tn_access {
  TN_ACCESS_OTHER,    // the slot must stay in memory: the address escapes, or the op is volatile
  TN_ACCESS_READ,     // the value of the op's result; NULL if it has none
  TN_ACCESS_WRITE,    // the new content; `content` is NULL, as all of it is overwritten
  TN_ACCESS_UPDATE,   // the new content, of which only a part is written
  TN_ACCESS_MARK,     // not called: the op, such as a lifetime marker, goes with the slot
  TN_ACCESS_FORWARD,  // not called: the op's only result is the same address
  TN_ACCESS_DESCRIBE, // NULL. The op is debug info on a variable that lives in the slot: `promote`
                      // is called wherever the content changes, to say that the variable has it
  TN_ACCESS_MENTION,  // NULL. The op is debug info on the address itself: `promote` is called
                      // without `content`, to say that the address is lost
} tn_access;

// The parts of a slot that is being split. It lasts until the hook returns.
typedef struct tn_slot_parts {
  size_t size;
  // The address of a part, whose slot is made on first use. It keeps the insertion point.
  tn_value *(*address)(const struct tn_slot_parts *parts, size_t index);
  // Whether `address` has been asked for the part so far.
  bool (*is_used)(const struct tn_slot_parts *parts, size_t index);
} tn_slot_parts;

// `operand` is the index of the operand that is the slot's address.
typedef struct tn_access_interface {
  size_t size;
  // `type` is the slot's content type.
  tn_access (*classify)(const tn_op *op, size_t operand, tn_type type);
  // Does to values what the op does to memory: see tn_access. It may make ops at the insertion
  // point, and edits nothing else; the pass erases `op`. A plain load returns `content`, and a
  // plain store returns its stored operand.
  tn_value *(*promote)(tn_rewriter *rewriter, const tn_op *op, size_t operand, tn_type type,
                       tn_value *content);

  // Whether `split` can do its job. An op that derives an address must also check that all
  // accesses through it stay within one part. Both hooks are NULL if it never can.
  bool (*can_split)(const tn_op *op, size_t operand, const tn_op *slot);
  // Edits, replaces or erases the op, so that it uses the parts and the operand no longer uses
  // the slot. The insertion point is in front of the op.
  void (*split)(tn_rewriter *rewriter, tn_op *op, size_t operand, const tn_op *slot,
                const tn_slot_parts *parts);
} tn_access_interface;

#endif
