// Lowers memref.copy: to a memcpy where both sides are contiguous, and otherwise to a call of a
// function that is added to the module, so that a lowered program needs no library but C's.
#include "memref.h"

#define COPY_NAME "_tenon_copy_strided"

// Each of `sizes` and the two `strides` points to `rank` numbers. It calls itself for each index of
// the first dimension.
static const char copy_text[] =
    "llvm.func internal @" COPY_NAME "(%bytes: !index, %rank: !index, %sizes: !llvm.ptr,\n"
    "    %from: !llvm.ptr, %from_strides: !llvm.ptr, %to: !llvm.ptr, %to_strides: !llvm.ptr) {\n"
    "  %zero = llvm.mlir.constant(0 : !index) : !index\n"
    "  %one = llvm.mlir.constant(1 : !index) : !index\n"
    "  %is_element = llvm.icmp \"eq\" %rank, %zero : !index\n"
    "  llvm.cond_br %is_element, ^element, ^dimension\n"
    "^element:\n"
    "  \"llvm.intr.memcpy\"(%to, %from, %bytes) <{isVolatile = false}>\n"
    "      : (!llvm.ptr, !llvm.ptr, !index) -> ()\n"
    "  llvm.return\n"
    "^dimension:\n"
    "  %size = llvm.load %sizes : !llvm.ptr -> !index\n"
    "  %from_stride = llvm.load %from_strides : !llvm.ptr -> !index\n"
    "  %to_stride = llvm.load %to_strides : !llvm.ptr -> !index\n"
    "  %from_step = llvm.mul %from_stride, %bytes : !index\n"
    "  %to_step = llvm.mul %to_stride, %bytes : !index\n"
    "  %inner_rank = llvm.sub %rank, %one : !index\n"
    "  %inner_sizes = llvm.getelementptr %sizes[1] : (!llvm.ptr) -> !llvm.ptr, !index\n"
    "  %inner_from = llvm.getelementptr %from_strides[1] : (!llvm.ptr) -> !llvm.ptr, !index\n"
    "  %inner_to = llvm.getelementptr %to_strides[1] : (!llvm.ptr) -> !llvm.ptr, !index\n"
    "  llvm.br ^test(%size, %from, %to : !index, !llvm.ptr, !llvm.ptr)\n"
    "^test(%left: !index, %source: !llvm.ptr, %target: !llvm.ptr):\n"
    "  %goes_on = llvm.icmp \"sgt\" %left, %zero : !index\n"
    "  llvm.cond_br %goes_on, ^body, ^done\n"
    "^body:\n"
    "  llvm.call @" COPY_NAME "(%bytes, %inner_rank, %inner_sizes, %source, %inner_from,\n"
    "      %target, %inner_to)\n"
    "      : (!index, !index, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()\n"
    "  %fewer = llvm.sub %left, %one : !index\n"
    "  %next_source = llvm.getelementptr %source[%from_step]\n"
    "      : (!llvm.ptr, !index) -> !llvm.ptr, i8\n"
    "  %next_target = llvm.getelementptr %target[%to_step] : (!llvm.ptr, !index) -> !llvm.ptr, i8\n"
    "  llvm.br ^test(%fewer, %next_source, %next_target : !index, !llvm.ptr, !llvm.ptr)\n"
    "^done:\n"
    "  llvm.return\n"
    "}\n";

static bool define_copy(tn_rewriter *rewriter, const tn_op *user) {
  tn_context *context = tn_op_context(user);
  tn_op *module = editable_module(rewriter, user);
  if (!module)
    return false;
  if (tn_symbol_lookup(module, tn_string_attr(context, tn_str(COPY_NAME))))
    return true;
  char text[sizeof(copy_text) + sizeof("!index = i4294967295\n")];
  (void)snprintf(text, sizeof(text), "!index = i%u\n%s", tn_type_width(index_type(rewriter)),
                 copy_text);
  tn_op *library = tn_read(context, tn_str(text), COPY_NAME, 1);
  if (!library)
    return false;
  tn_insertion at_user = tn_get_insertion(rewriter);
  tn_insert_at_start(rewriter, tn_op_body(module, 0));
  tn_clone(rewriter, tn_block_first_op(tn_op_body(library, 0)), NULL);
  tn_set_insertion(rewriter, at_user);
  return true;
}

// One side of a strided copy, as addresses.
typedef struct side {
  tn_value *first, *sizes, *strides;
} side;

static side locate(tn_rewriter *rewriter, tn_value *memref, tn_value *rank) {
  tn_type type = tn_value_type(memref), index = index_type(rewriter);
  tn_value *descriptor = tn_converted_value(rewriter, memref);
  tn_value *address = tn_type_has_rank(type)
                          ? spill(rewriter, descriptor)
                          : extract(rewriter, descriptor, TN_INTEGERS(RANKED_DESCRIPTOR));
  tn_value *numbers = numbers_in(rewriter, address, type), *offset = load(rewriter, index, numbers);
  tn_value *first = offset_pointer(rewriter, read_pointer(rewriter, memref, ALIGNED_POINTER),
                                   element_of(rewriter, type), offset);
  side found = {.first = as_pointer(rewriter, first, pointer_type(rewriter, 0))};
  found.sizes = offset_pointer(rewriter, numbers, index, index_constant(rewriter, 1));
  found.strides = offset_pointer(rewriter, found.sizes, index, rank);
  return found;
}

static bool lower_copy(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_value *source = tn_op_operand(op, 0), *target = tn_op_operand(op, 1);
  bool is_plain = is_contiguous(tn_value_type(source)) && is_contiguous(tn_value_type(target));
  if (!is_plain && !define_copy(rewriter, op))
    return false;
  tn_value *bytes = size_of(rewriter, element_of(rewriter, tn_value_type(source)));
  if (is_plain) {
    tn_value *from = element_address(rewriter, source, (tn_values){0});
    tn_value *to = element_address(rewriter, target, (tn_values){0});
    copy_memory(rewriter, to, from,
                materialize(rewriter, index_product(rewriter, element_count(rewriter, source),
                                                    computed(bytes))));
  } else {
    tn_value *top = save_stack(rewriter),
             *rank = materialize(rewriter, read_rank(rewriter, source));
    side from = locate(rewriter, source, rank), to = locate(rewriter, target, rank);
    call(rewriter, COPY_NAME,
         TN_VALUES(bytes, rank, from.sizes, from.first, from.strides, to.first, to.strides), NULL);
    TN_CREATE(rewriter, "llvm.intr.stackrestore", .operands = TN_VALUES(top));
  }
  tn_erase(rewriter, op);
  return true;
}

const tn_pattern_def memref_copy_patterns[] = {MEMREF_LOWERING("copy", lower_copy), {0}};
