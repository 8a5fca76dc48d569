// Defining a dialect. docs/dialects.md explains the strings in these tables.
//
// A table and all that it points to must last until the plugin is unloaded. A list ends with an
// entry that is all zero, and a list or hook that is not needed is NULL. Hooks are called on many
// threads at once, for different ops.
#ifndef TENON_DIALECT_H
#define TENON_DIALECT_H

#include <tenon/traits.h>

// A table of functions, under a name that its users agree on.
typedef struct tn_interface {
  const char *name;
  const void *table;
} tn_interface;

// What a result folds to: a constant, or a value that already exists.
typedef struct tn_folded {
  tn_attr constant;
  tn_value *value;
} tn_folded;

typedef struct tn_namer tn_namer;

// Has the value printed as `%name`, with a suffix if that is taken.
TN_API void tn_name_value(tn_namer *namer, tn_value *value, const char *name);

typedef struct tn_op_def {
  const char *name; // without the dialect's
  const char *operands;
  const char *results;
  const char *attributes;
  const char *regions;
  const char *successors;
  const char *where;  // constraints on type variables
  const char *format; // without this, or `parse` and `print`, the op has only the generic form
  tn_traits traits;
  const char *effects;
  const char *parents;         // the ops that it may be directly in, separated by spaces
  const char *default_dialect; // whose prefix may be left out in its regions

  // Checks what the table cannot say, once the op's regions have been verified.
  bool (*verify)(tn_op *op);
  // Checks the symbols that the op refers to, once they have been verified.
  bool (*verify_symbols)(tn_op *op);

  // In place of `format`: read and write all that follows the op's name. See syntax.h.
  bool (*parse)(tn_parser *parser);
  void (*print)(tn_printer *printer, tn_op *op);
  // The type of a result that neither the text nor a type variable gives, or NULL. The op has its
  // operands, and attributes that meet their constraints, but has not been verified further.
  tn_type (*infer)(tn_op *op, size_t result);
  // Names the op's results, and the arguments of its regions' entry blocks.
  void (*name_values)(tn_namer *namer, tn_op *op);

  // Fills in each of `results` and returns true, or returns false. `constants` has what each
  // operand is known to be, or NULL; a result that is left empty cancels the fold. It edits
  // nothing. A constant needs the dialect's `create_constant`.
  bool (*fold)(tn_op *op, const tn_attr *constants, tn_folded *results);
  // Effects on any memory that this op has on top of `effects`, as a volatile load does.
  tn_effects (*extra_effects)(const tn_op *op);
  // In place of TN_SPECULATABLE, where that depends on the op.
  bool (*is_speculatable)(const tn_op *op);

  const tn_interface *interfaces;
  const void *data; // for hooks that serve several ops
} tn_op_def;

// A dialect's type or attribute: a name and a list of parameters, each an attribute.
typedef struct tn_data_def {
  const char *name;
  const char *parameters;
  const char *format; // of what follows the name
  const char *alias;  // printed as `#alias`, with its definition at the top of the file

  // Says what is wrong with the parameters, or returns NULL.
  const char *(*verify)(tn_context *context, const tn_attr *parameters);
  // In place of `format`.
  bool (*parse)(tn_parser *parser);
  void (*print)(tn_printer *printer, const tn_attr *parameters);

  const tn_interface *interfaces;
  uint32_t flags;
} tn_data_def;

enum {
  TN_MEMREF_ELEMENT = 1, // a type that a memref may hold
  TN_VECTOR_ELEMENT = 2, // a type that a vector may hold
};

// When an enum is written in quotes. Both forms are read.
enum {
  TN_QUOTE_AS_NEEDED, // if a case is not a bare word
  TN_QUOTE_SETS,      // also if several flags are set
  TN_QUOTE_ALWAYS,
};

// Integers that are written as words. Its name serves as an attribute constraint.
typedef struct tn_enum_def {
  const char *name;
  const char *cases;     // "eq ne slt", counted from 0, or "none=0 nsw=1 nuw=2"
  uint32_t width;        // of the integer attribute that holds one
  const char *separator; // makes the cases bit flags, with this text between them
  uint32_t quoting;
} tn_enum_def;

// A name for use in constraints. Exactly one of the other members is set.
typedef struct tn_constraint_def {
  const char *name;
  const char *means; // another constraint
  bool (*accepts_type)(tn_type type);
  bool (*accepts_attr)(tn_attr attr);
  tn_type (*derive)(tn_type type); // `name(T)`: a type that follows from another, or NULL
} tn_constraint_def;

// `custom<name>($a, type($b))` in a format. `fields` holds the arguments' names: "a", "b".
typedef struct tn_directive_def {
  const char *name;
  bool (*parse)(tn_parser *parser, const char *const *fields);
  void (*print)(tn_printer *printer, const char *const *fields);
} tn_directive_def;

typedef struct tn_dialect_def {
  size_t size, op_def_size, data_def_size; // TN_DIALECT_SIZES
  const char *name;
  const char *summary;
  bool is_open;           // ops, types and attributes that it does not define are kept, not refused
  bool keeps_unknown_ops; // the same for ops alone: in the generic form, or made by kind
  const tn_op_def *const *ops; // lists of ops, so that a large dialect can have several files
  const tn_data_def *types;
  const tn_data_def *attributes;
  const tn_enum_def *enums;
  const tn_constraint_def *constraints;
  const tn_directive_def *directives;
  const tn_interface *interfaces;

  // Makes an op for the constant at the insertion point, or returns NULL.
  tn_value *(*create_constant)(tn_rewriter *rewriter, tn_attr value, tn_type type);
  // Checks a discardable attribute, on any op, whose name starts with the dialect's.
  bool (*verify_attr)(tn_op *op, tn_named_attr attr);
  // The same for an attribute of a function's argument or result, which has that type.
  bool (*verify_signature_attr)(tn_op *function, tn_type type, tn_named_attr attr, bool is_result);
} tn_dialect_def;

#define TN_DIALECT_SIZES                                                                           \
  .size = sizeof(tn_dialect_def), .op_def_size = sizeof(tn_op_def),                                \
  .data_def_size = sizeof(tn_data_def)

// The entry of the table that defines an op, a type or an attribute; NULL for any other.
TN_API const tn_op_def *tn_op_definition(const tn_op *op);
TN_API const tn_data_def *tn_type_definition(tn_type type);
TN_API const tn_data_def *tn_attr_definition(tn_attr attr);

// For a function's `verify` hook: checks that its body takes `inputs`, and that its `arg_attrs` and
// `res_attrs` fit the signature.
TN_API bool tn_verify_signature(tn_op *function, tn_types inputs, tn_types results);

// The type or attribute `name` ("llvm.ptr"). Parameters that are NULL, or missing at the end, take
// their defaults. NULL, with a report, if there is no such thing or it is not valid.
TN_API tn_type tn_dialect_type(tn_context *context, const char *name, tn_attrs parameters);
TN_API tn_attr tn_dialect_attr(tn_context *context, const char *name, tn_attrs parameters);

// Whether it is a dialect's type or attribute of that name. False for NULL.
TN_API bool tn_type_is_named(tn_type type, const char *name);
TN_API bool tn_attr_is_named(tn_attr attr, const char *name);

// A parameter that the definition has; NULL if it is optional and absent.
TN_API tn_attr tn_type_parameter(tn_type type, const char *name);
TN_API tn_attr tn_attr_parameter(tn_attr attr, const char *name);
// All of them, in the definition's order.
TN_API tn_attrs tn_type_parameters(tn_type type);
TN_API tn_attrs tn_attr_parameters(tn_attr attr);

// Binds `key` to `value` for the life of the context unless it is bound, and returns what it is
// bound to. For names that must mean one thing, as those of LLVM's structs must. With a NULL
// `value` it only looks.
TN_API tn_attr tn_context_bind(tn_context *context, tn_attr key, tn_attr value);

#endif
