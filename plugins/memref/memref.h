// What the files of the memref dialect share.
#ifndef MEMREF_H
#define MEMREF_H

#include <tenon/tenon.h>

extern const tn_op_def allocation_ops[], access_ops[], query_ops[], view_ops[], slice_ops[],
    reshape_ops[];
extern const tn_pattern_def allocation_patterns[], access_patterns[], query_patterns[],
    view_patterns[], slice_patterns[], reshape_patterns[];
extern const tn_interface slot_interfaces[], load_interfaces[], store_interfaces[],
    view_interfaces[];

// ---- Types (types.c). A size, stride or offset may be TN_DYNAMIC.

typedef TN_VECTOR(int64_t) number_vector;

// Releases the vector, and gives its items as a view that lasts as long as the context of `type`.
tn_integers keep_numbers(tn_type type, number_vector *numbers);
// The items of `numbers` at each of `positions`, kept in the same way.
tn_integers pick_numbers(tn_type type, tn_integers numbers, tn_integers positions);
bool same_numbers(tn_integers a, tn_integers b);
bool all_numbers_are(tn_integers numbers, int64_t value);
bool is_size(int64_t number); // static, and not negative

// These give TN_DYNAMIC for what is not known, or does not fit.
int64_t multiply(int64_t a, int64_t b);
int64_t add(int64_t a, int64_t b);
static inline bool may_be_equal(int64_t a, int64_t b) {
  return a == b || a == TN_DYNAMIC || b == TN_DYNAMIC;
}

static inline size_t rank_of(tn_type type) { return tn_type_shape(type).count; }
size_t count_dynamic(tn_integers numbers);
bool has_identity_layout(tn_type type);
// Whether the sizes may be equal at run time. It takes unranked types too.
bool may_have_same_shape(tn_type a, tn_type b);

// All that a type says about where its elements are. The views last as long as the context.
typedef struct strided_form {
  bool is_strided; // if not, only the sizes are set
  int64_t offset;
  tn_integers sizes, strides;
} strided_form;

strided_form strided_form_of(tn_type type);
// Whether the type leaves no size, stride or offset to be known at run time.
bool is_fully_static(tn_type type);
// A ranked type with the element and the memory space of `like`. `layout` may be NULL.
tn_type retype(tn_type like, tn_integers sizes, tn_attr layout);
tn_type retype_strided(tn_type like, tn_integers sizes, tn_integers strides, int64_t offset);
// A strided type with those dimensions of `type`, in that order.
tn_type pick_dimensions(tn_type type, tn_integers dimensions);
// Whether both are strided and agree in all of their form, however the layouts are written.
bool have_same_form(tn_type a, tn_type b);
// Whether `after`, of the same rank, says nothing that `before` does not.
bool implies(tn_integers before, tn_integers after);
bool implies_form(tn_type before, tn_type after);

// Whether memref.cast converts between the two.
bool can_cast(tn_type source, tn_type target);

// ---- Ops (common.c)

// The op that defines `value` if it is called `name`, or else NULL.
tn_op *defined_by(const tn_value *value, const char *name);
// The number that a value of type `index` is, or TN_DYNAMIC.
int64_t constant_of(tn_value *value);

// Names the result after the definition's `data`.
void name_result(tn_namer *namer, tn_op *op);

// The part of a definition that the pure views of a first operand share.
#define VIEW_WITH(result_name, tables)                                                             \
  .traits = TN_PURE, .name_values = name_result, .data = (result_name), .interfaces = (tables)
#define VIEW(result_name) VIEW_WITH(result_name, view_interfaces)

// These compare the first operand with the result.
bool verify_same_element(const tn_op *op);
bool verify_same_space(const tn_op *op);
bool verify_identity_layout(const tn_op *op, tn_type type);
// Checks that the group `dynamicSizes` has a value for each dynamic size of the result.
bool verify_dynamic_sizes(const tn_op *op);

// `[%i, %j]`
bool parse_subscripts(tn_parser *parser, const char *field);
void print_subscripted(tn_printer *printer, const tn_value *memref, tn_values indices);
// A type, which the field gets. NULL on error.
tn_type parse_type_of(tn_parser *parser, const char *field);

// What `value` is a cast of, if that has a rank; otherwise `value`.
tn_value *skip_cast(tn_value *value);
// The same, but only if the type before the cast says all that the one after it says.
tn_value *skip_forgetful_cast(tn_value *value);
// Replaces `op` by `value`, through a cast if the types differ. It declines if no cast fits.
bool replace_with_cast(tn_rewriter *rewriter, tn_op *op, tn_value *value);
// Gives the result a type that says more, and its users a cast to the type that it had.
void refine_result(tn_rewriter *rewriter, tn_op *op, tn_type type);
// A pattern for ops whose operand group `dynamicSizes` has a value for each `?` of the result.
bool fold_constant_sizes(tn_rewriter *rewriter, tn_op *op, const void *data);
tn_index_list result_sizes(const tn_op *op);
tn_value *create_constant(tn_rewriter *rewriter, tn_attr value, tn_type type);
// The item as a value: a number becomes a constant at the insertion point.
tn_value *index_value(tn_rewriter *rewriter, tn_index index);

// The results of extract_strided_metadata after its base. The strides follow the sizes.
enum { METADATA_OFFSET = 1, METADATA_SIZES };

// ---- The offsets, sizes and strides of subview and reinterpret_cast (slices.c)

enum { OFFSETS, SIZES, STRIDES, SLICE_LIST_COUNT };
extern const tn_index_fields slice_lists[SLICE_LIST_COUNT];

// For each dimension of a subview's result, the dimension of the source that it is.
tn_integers kept_dimensions(const tn_op *subview);

// ---- The groups of expand_shape and collapse_shape (reshapes.c)

extern const tn_index_fields output_shape;

// How many dimensions of the side of higher rank each dimension of the other side stands for.
tn_integers group_lengths(const tn_op *op);
// What the two ops give, or NULL if the shape or the layout does not allow it.
tn_type expanded_type(tn_type source, tn_integers lengths, tn_integers sizes);
tn_type collapsed_type(tn_type source, tn_integers lengths);

// ---- Directives

bool parse_initializer(tn_parser *parser, const char *const *fields);
void print_initializer(tn_printer *printer, const char *const *fields);
bool parse_permutation(tn_parser *parser, const char *const *fields);
void print_permutation(tn_printer *printer, const char *const *fields);

#endif
