// Lowers the ops that memory comes from: the heap, the stack and its scopes, and globals.
#include "memref.h"

static bool has_default_layout(tn_rewriter *rewriter, tn_type type) {
  return (is_contiguous(type) && static_part(type, OFFSET, 0) == 0) ||
         tn_decline(rewriter, "only memory of the default layout can be allocated");
}

static tn_index product_of(tn_rewriter *rewriter, const tn_index *sizes, size_t count) {
  tn_index product = known(1);
  for (size_t i = 0; i < count; i++)
    product = index_product(rewriter, product, sizes[i]);
  return product;
}

// LLVM aligns a vector to its size. Outer dimensions become arrays. 0 for other elements.
static int64_t vector_alignment(tn_type memref) {
  tn_type element = tn_type_element(memref);
  if (tn_type_kind_of(element) != TN_TYPE_VECTOR || rank_of(element) == 0)
    return 0;
  int64_t lane_bytes = (tn_type_width(tn_type_element(element)) + 7) / 8, alignment = 1;
  int64_t lanes = tn_type_shape(element).items[rank_of(element) - 1];
  while (lane_bytes && alignment / lane_bytes < lanes && alignment < INT32_MAX)
    alignment *= 2;
  return alignment;
}

// The op's `alignment`, or NULL. It is raised to what a load of a vector element takes for granted.
static tn_attr stated_alignment(const tn_op *op, tn_type memref) {
  tn_attr asked = tn_op_attr(op, "alignment");
  if (!asked || tn_integer_attr_value(asked) >= vector_alignment(memref))
    return asked;
  return tn_integer_attr(tn_attr_type(asked), vector_alignment(memref));
}

// ---- The heap

enum { MALLOC_ALIGNMENT = 16 };

typedef enum heap_function { MALLOC, ALIGNED_ALLOC, FREE } heap_function;

static const char *name_of(const tn_rewriter *rewriter, heap_function function) {
  static const char *const names[][2] = {
      [MALLOC] = {"malloc", "_mlir_memref_to_llvm_alloc"},
      [ALIGNED_ALLOC] = {"aligned_alloc", "_mlir_memref_to_llvm_aligned_alloc"},
      [FREE] = {"free", "_mlir_memref_to_llvm_free"},
  };
  return names[function][options_of(rewriter)->uses_generic_functions];
}

static heap_function allocator(const tn_rewriter *rewriter) {
  return options_of(rewriter)->uses_aligned_alloc ? ALIGNED_ALLOC : MALLOC;
}

static bool declare(tn_rewriter *rewriter, const tn_op *user, heap_function function) {
  tn_type pointer = pointer_type(rewriter, 0), index = index_type(rewriter);
  tn_type parameters[] = {function == FREE ? pointer : index, index};
  tn_type type = function_type(rewriter, function == FREE ? NULL : pointer,
                               (tn_types){parameters, function == ALIGNED_ALLOC ? 2 : 1}, false);
  return declare_function(rewriter, user, name_of(rewriter, function), type);
}

// What the op asks for or a vector element needs, or 0 if what malloc gives will do.
static int64_t needed_alignment(const tn_op *op) {
  tn_attr asked = stated_alignment(op, tn_op_result_type(op, 0));
  if (asked)
    return tn_integer_attr_value(asked);
  int64_t alignment = vector_alignment(tn_op_result_type(op, 0));
  return alignment > MALLOC_ALIGNMENT ? alignment : 0;
}

static tn_value *round_up(tn_rewriter *rewriter, tn_value *number, int64_t alignment) {
  tn_value *bumped = index_sum(rewriter, computed(number), known(alignment - 1)).value;
  return binary(rewriter, "llvm.and", bumped, index_constant(rewriter, -alignment));
}

static tn_index byte_count(tn_rewriter *rewriter, tn_type type, tn_index elements) {
  return index_product(rewriter, elements, computed(size_of(rewriter, element_of(rewriter, type))));
}

// Sets the two pointers of the op's result.
static void allocate(tn_rewriter *rewriter, const tn_op *op, tn_index elements,
                     tn_value *pointers[2]) {
  tn_type type = tn_op_result_type(op, 0), pointer = memref_pointer_type(rewriter, type);
  tn_index bytes = byte_count(rewriter, type, elements);
  int64_t alignment = needed_alignment(op);
  tn_value *arguments[2];
  size_t count = 0;
  if (allocator(rewriter) == ALIGNED_ALLOC) {
    alignment = alignment > MALLOC_ALIGNMENT ? alignment : MALLOC_ALIGNMENT;
    arguments[count++] = index_constant(rewriter, alignment);
    arguments[count++] = round_up(rewriter, materialize(rewriter, bytes), alignment);
    alignment = 0;
  } else {
    arguments[count++] = materialize(rewriter, index_sum(rewriter, bytes, known(alignment)));
  }
  tn_op *made = call(rewriter, name_of(rewriter, allocator(rewriter)),
                     (tn_values){arguments, count}, pointer_type(rewriter, 0));
  tn_value *memory = as_pointer(rewriter, tn_op_result(made, 0), pointer);
  pointers[ALLOCATED_POINTER] = pointers[ALIGNED_POINTER] = memory;
  if (alignment > 1) {
    // Stepping from the pointer keeps its provenance, and works with a narrow index.
    tn_value *number = cast_to(rewriter, "llvm.ptrtoint", memory, index_type(rewriter));
    tn_value *gap = binary(rewriter, "llvm.sub", round_up(rewriter, number, alignment), number);
    pointers[ALIGNED_POINTER] =
        offset_pointer(rewriter, memory, tn_integer_type(tn_op_context(op), 8), gap);
  }
}

static void release(tn_rewriter *rewriter, tn_value *memref) {
  tn_value *memory = read_pointer(rewriter, memref, ALLOCATED_POINTER);
  call(rewriter, name_of(rewriter, FREE),
       TN_VALUES(as_pointer(rewriter, memory, pointer_type(rewriter, 0))), NULL);
}

static bool lower_alloc(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!has_default_layout(rewriter, tn_op_result_type(op, 0)) ||
      !declare(rewriter, op, allocator(rewriter)))
    return false;
  tn_index *sizes = result_sizes(rewriter, op);
  tn_value *pointers[2];
  allocate(rewriter, op, product_of(rewriter, sizes, rank_of(tn_op_result_type(op, 0))), pointers);
  return replace_by_row_major(rewriter, op, pointers[ALLOCATED_POINTER], pointers[ALIGNED_POINTER],
                              sizes);
}

// C's realloc would not keep the alignment.
static bool lower_realloc(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!declare(rewriter, op, allocator(rewriter)) || !declare(rewriter, op, FREE))
    return false;
  tn_value *source = tn_op_operand(op, 0), *pointers[2];
  tn_index *sizes = result_sizes(rewriter, op);
  allocate(rewriter, op, sizes[0], pointers);
  tn_value *before = materialize(rewriter, element_count(rewriter, source));
  tn_value *after = materialize(rewriter, sizes[0]);
  tn_value *kept = choose(rewriter, compare(rewriter, ICMP_ULT, before, after), before, after);
  tn_index bytes = byte_count(rewriter, tn_op_result_type(op, 0), computed(kept));
  copy_memory(rewriter, pointers[ALIGNED_POINTER], read_pointer(rewriter, source, ALIGNED_POINTER),
              materialize(rewriter, bytes));
  release(rewriter, source);
  return replace_by_row_major(rewriter, op, pointers[ALLOCATED_POINTER], pointers[ALIGNED_POINTER],
                              sizes);
}

static bool lower_dealloc(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  if (!declare(rewriter, op, FREE))
    return false;
  release(rewriter, tn_op_operand(op, 0));
  tn_erase(rewriter, op);
  return true;
}

// ---- The stack

static bool lower_alloca(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_type type = tn_op_result_type(op, 0);
  if (!has_default_layout(rewriter, type))
    return false;
  tn_index *sizes = result_sizes(rewriter, op);
  tn_value *count = materialize(rewriter, product_of(rewriter, sizes, rank_of(type)));
  tn_value *memory =
      TN_CREATE_VALUE(rewriter, "llvm.alloca", .operands = TN_VALUES(count),
                      .results = TN_TYPES(memref_pointer_type(rewriter, type)),
                      .attrs = TN_SETTINGS({"elem_type", tn_type_attr(element_of(rewriter, type))},
                                           {"alignment", stated_alignment(op, type)}));
  return replace_by_row_major(rewriter, op, memory, memory, sizes);
}

static bool lower_scope(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_block *body = tn_op_body(op, 0);
  if (tn_block_next(body))
    return tn_decline(rewriter, "its region has several blocks");
  tn_op *end = tn_block_last_op(body);
  tn_value *top = save_stack(rewriter);
  tn_inline_block(rewriter, body, (tn_values){0});
  TN_CREATE(rewriter, "llvm.intr.stackrestore", .operands = TN_VALUES(top));
  tn_replace(rewriter, op, tn_op_operands(end));
  tn_erase(rewriter, end);
  return true;
}

// ---- Globals

static tn_attr address_space_of(tn_type type) {
  tn_attr space = tn_memref_type_memory_space(type);
  return tn_integer_attr(tn_integer_type(tn_type_context(type), 32),
                         space ? tn_integer_attr_value(space) : 0);
}

static bool lower_global(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  tn_type type = tn_type_attr_value(tn_op_attr(op, "type"));
  if (!tn_converted_type(rewriter, type))
    return tn_decline(rewriter, "its type cannot be converted");
  if (!has_default_layout(rewriter, type))
    return false;
  tn_type content = element_of(rewriter, type);
  for (size_t i = rank_of(type); i-- > 0;)
    content = array_type(rewriter, tn_type_shape(type).items[i], content);
  tn_attr initial = tn_op_attr(op, "initial_value");
  tn_attr value = tn_attr_is(initial, TN_ATTR_UNIT) ? NULL : initial;
  if (rank_of(type) == 0 && tn_attr_is(value, TN_ATTR_DENSE_ELEMENTS))
    value = tn_dense_elements_attr_get(value, 0);
  // In LLVM, what is only declared cannot be private.
  bool is_private = initial && tn_symbol_visibility(op) != TN_PUBLIC;
  tn_attr linkage = tn_attr_from_text(tn_op_context(op), is_private ? "#llvm.linkage<private>"
                                                                    : "#llvm.linkage<external>");
  tn_op *global = TN_CREATE(
      rewriter, "llvm.mlir.global",
      .attrs = TN_SETTINGS({"sym_name", tn_symbol_name(op)}, {"global_type", tn_type_attr(content)},
                           {"constant", tn_op_attr(op, "constant")}, {"linkage", linkage},
                           {"value", value}, {"alignment", stated_alignment(op, type)},
                           {"addr_space", address_space_of(type)}));
  if (initial && !value) {
    tn_insert_at_end(rewriter,
                     tn_create_block(rewriter, tn_op_region(global, 0), NULL, (tn_types){0}));
    tn_value *undefined =
        TN_CREATE_VALUE(rewriter, "llvm.mlir.undef", .results = TN_TYPES(content));
    TN_CREATE(rewriter, "llvm.return", .operands = TN_VALUES(undefined));
  }
  tn_erase(rewriter, op);
  return true;
}

static bool lower_get_global(tn_rewriter *rewriter, tn_op *op, const void *data) {
  (void)data;
  // Stands where the allocated pointer would, so that freeing a global fails at once.
  const int64_t never_allocated = 0xdeadbeef;
  tn_type type = tn_op_result_type(op, 0), pointer = memref_pointer_type(rewriter, type);
  if (!has_default_layout(rewriter, type))
    return false;
  tn_value *address =
      TN_CREATE_VALUE(rewriter, "llvm.mlir.addressof", .results = TN_TYPES(pointer),
                      .attrs = TN_SETTINGS({"global_name", tn_op_attr(op, "name")}));
  tn_value *mark =
      cast_to(rewriter, "llvm.inttoptr", index_constant(rewriter, never_allocated), pointer);
  return replace_by(rewriter, op, static_descriptor(rewriter, type, mark, address));
}

const tn_pattern_def memref_memory_patterns[] = {
    MEMREF_LOWERING("alloc", lower_alloc),           MEMREF_LOWERING("realloc", lower_realloc),
    MEMREF_LOWERING("dealloc", lower_dealloc),       MEMREF_LOWERING("alloca", lower_alloca),
    MEMREF_LOWERING("alloca_scope", lower_scope),    MEMREF_LOWERING("global", lower_global),
    MEMREF_LOWERING("get_global", lower_get_global), {0},
};
