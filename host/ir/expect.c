#include "ir/expect.h"

#include "support/buffer.h"

static const char *const kind_names[] = {
    [TN_ATTR_TYPE] = "a type attribute",
    [TN_ATTR_UNIT] = "a unit attribute",
    [TN_ATTR_INTEGER] = "an integer attribute",
    [TN_ATTR_FLOAT] = "a float attribute",
    [TN_ATTR_STRING] = "a string attribute",
    [TN_ATTR_SYMBOL_REF] = "a symbol reference",
    [TN_ATTR_ARRAY] = "an array",
    [TN_ATTR_DICTIONARY] = "a dictionary",
    [TN_ATTR_DENSE_ARRAY] = "a dense array",
    [TN_ATTR_DENSE_ELEMENTS] = "dense elements",
    [TN_ATTR_DENSE_STRINGS] = "dense strings",
    [TN_ATTR_DENSE_RESOURCE] = "a dense resource",
    [TN_ATTR_SPARSE_ELEMENTS] = "sparse elements",
    [TN_ATTR_AFFINE_MAP] = "an affine map",
    [TN_ATTR_INTEGER_SET] = "an integer set",
    [TN_ATTR_STRIDED_LAYOUT] = "a strided layout",
    [TN_ATTR_DISTINCT] = "a distinct attribute",
    [TN_ATTR_UNKNOWN_LOCATION] = "the unknown location",
    [TN_ATTR_FILE_LOCATION] = "a file location",
    [TN_ATTR_NAME_LOCATION] = "a name location",
    [TN_ATTR_CALL_SITE_LOCATION] = "a call site",
    [TN_ATTR_FUSED_LOCATION] = "a fused location",
    [TN_ATTR_DIALECT] = "a dialect's attribute",
    [TN_ATTR_OPAQUE] = "an undefined attribute",
    [NODE_PROPERTIES] = "an op's properties",
    [NODE_TYPE + TN_TYPE_INTEGER] = "an integer type",
    [NODE_TYPE + TN_TYPE_INDEX] = "the index type",
    [NODE_TYPE + TN_TYPE_FLOAT] = "a float type",
    [NODE_TYPE + TN_TYPE_NONE] = "the none type",
    [NODE_TYPE + TN_TYPE_COMPLEX] = "a complex type",
    [NODE_TYPE + TN_TYPE_TUPLE] = "a tuple type",
    [NODE_TYPE + TN_TYPE_FUNCTION] = "a function type",
    [NODE_TYPE + TN_TYPE_VECTOR] = "a vector type",
    [NODE_TYPE + TN_TYPE_TENSOR] = "a ranked tensor type",
    [NODE_TYPE + TN_TYPE_UNRANKED_TENSOR] = "an unranked tensor type",
    [NODE_TYPE + TN_TYPE_MEMREF] = "a ranked memref type",
    [NODE_TYPE + TN_TYPE_UNRANKED_MEMREF] = "an unranked memref type",
    [NODE_TYPE + TN_TYPE_DIALECT] = "a dialect's type",
    [NODE_TYPE + TN_TYPE_OPAQUE] = "an undefined type",
};

static const char *name_of_kind(unsigned kind) {
  return kind < TN_COUNT(kind_names) && kind_names[kind] ? kind_names[kind] : "something else";
}

void wrong_kind(const char *function, const node *given, unsigned first, uint32_t kinds) {
  buffer wanted = {0};
  for (; kinds; kinds &= kinds - 1)
    append_format(&wanted, "%s%s", wanted.count ? " or " : "",
                  name_of_kind(first + (unsigned)__builtin_ctz(kinds)));
  misuse("%s needs %s, but got %s", function, buffer_text(&wanted).data,
         given ? name_of_kind(given->kind) : "NULL");
}

void wrong_index(const char *function, size_t index, size_t count) {
  misuse("%s got the index %zu, which is not below %zu", function, index, count);
}
