// Lists that the ops of many dialects share: result types after an arrow, and index lists.
//
// An index list, such as `[%i, 4]`, mixes values and numbers. An op keeps it in two fields: a
// `dense_array<i64>` with TN_DYNAMIC in the place of each value, and an operand group of the
// values.
#ifndef TENON_LISTS_H
#define TENON_LISTS_H

#include <tenon/types.h>

// Reads `-> type` or `-> (types)` into the field, if an arrow is next.
TN_API bool tn_parse_arrow_types(tn_parser *parser, const char *field);
// Writes ` -> type` or ` -> (types)`, unless there are no values.
TN_API void tn_print_arrow_types(tn_printer *printer, tn_values values);

typedef struct tn_index {
  tn_value *value; // NULL for a number
  int64_t number;  // TN_DYNAMIC for a value
} tn_index;

// A view, which lasts until its op is next edited.
typedef struct tn_index_list {
  tn_values values;
  tn_integers numbers;
} tn_index_list;

// The names of an index list's two fields.
typedef struct tn_index_fields {
  const char *values, *numbers;
} tn_index_fields;

TN_API tn_index_list tn_op_index_list(const tn_op *op, tn_index_fields fields);
// Removes the first item of a list that has been verified and is not empty, and returns it.
TN_API tn_index tn_index_list_take(tn_index_list *list);
// The number that an item is, be it given by a constant op; otherwise TN_DYNAMIC.
TN_API int64_t tn_index_constant(tn_index index);

// The item at `position`, in time proportional to that.
TN_API tn_index tn_index_list_get(tn_index_list list, size_t position);

// The list's numbers, with each constant value for which `accepts` holds in place of its
// TN_DYNAMIC. `accepts` may be NULL. The view lasts as long as the context.
TN_API tn_integers tn_index_list_constants(tn_index_list list, bool (*accepts)(int64_t number));
// Gives the op the list with other numbers, and without the values whose places those fill. They
// are TN_DYNAMIC only where the list's are. `fields.numbers` is NULL if a type holds the numbers.
TN_API void tn_set_index_list(tn_rewriter *rewriter, tn_op *op, tn_index_fields fields,
                              tn_index_list list, tn_integers numbers);

// Checks that the list has `length` items, and one value for each TN_DYNAMIC.
TN_API bool tn_verify_index_list(const tn_op *op, tn_index_fields fields, size_t length);

// `open` and `close` are the brackets.
TN_API bool tn_parse_index_list(tn_parser *parser, const char *open, tn_index_fields fields,
                                const char *close);
TN_API void tn_print_index_list(tn_printer *printer, const char *open, tn_index_fields fields,
                                const char *close);

#endif
