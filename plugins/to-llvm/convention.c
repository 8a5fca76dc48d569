#include "convention.h"

convention convention_of(tn_rewriter *rewriter, const tn_op *function) {
  bool is_marked = function && tn_op_attr(function, "llvm.bareptr");
  return (convention){rewriter, is_marked || options_of(rewriter)->uses_bare_pointers};
}

static bool is_bare(convention self, tn_type type) {
  return self.uses_bare_pointers && is_memref(type);
}

bool can_pass(convention self, tn_type type) {
  if (!tn_converted_type(self.rewriter, type))
    return tn_decline(self.rewriter, "a type in its signature has no counterpart in LLVM");
  return !is_bare(self, type) || has_static_layout(type) ||
         tn_decline(self.rewriter,
                    "a bare pointer cannot stand for a memref whose layout is not static");
}

static tn_type whole_type(convention self, tn_type type) {
  return is_bare(self, type) ? memref_pointer_type(self.rewriter, type)
                             : tn_converted_type(self.rewriter, type);
}

void add_parameter_types(convention self, tn_type type, tn_type_list *parameters) {
  if (is_memref(type) && !self.uses_bare_pointers)
    add_member_types(self.rewriter, type, parameters);
  else
    TN_PUSH(*parameters, whole_type(self, type));
}

tn_type packed_result_type(convention self, tn_types results) {
  if (results.count < 2)
    return results.count ? whole_type(self, results.items[0]) : NULL;
  tn_type_list members = {0};
  TN_FOR_EACH (result, results)
    TN_PUSH(members, whole_type(self, *result));
  tn_type packed = struct_type(self.rewriter, TN_AS(tn_types, members));
  TN_RELEASE(members);
  return packed;
}

void pass_argument(convention self, tn_type type, tn_value *value, value_list *passed) {
  if (is_bare(self, type))
    TN_PUSH(*passed, extract(self.rewriter, value, TN_INTEGERS(ALIGNED_POINTER)));
  else if (is_memref(type))
    unpack_descriptor(self.rewriter, type, value, passed);
  else
    TN_PUSH(*passed, value);
}

tn_value *receive_argument(convention self, tn_type type, tn_value *const **passed) {
  tn_value *const *first = *passed;
  *passed += is_memref(type) && !self.uses_bare_pointers ? scalar_count(type) : 1;
  if (is_bare(self, type))
    return static_descriptor(self.rewriter, type, *first, *first);
  return is_memref(type) ? pack_descriptor(self.rewriter, type, first) : *first;
}
