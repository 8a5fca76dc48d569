// The builtin attributes, but for elements, affine maps and locations. builtin.h says how each
// lies in its node.
#include <tenon/attributes.h>

#include <stdlib.h>

#include "ir/expect.h"
#include "ir/floats.h"
#include "ir/schema.h"

// ---- Any attribute

static uint8_t flags_of_kind(unsigned kind, size_t child_count) {
  static const uint8_t flags[NODE_TYPE] = {
      [TN_ATTR_SYMBOL_REF] = NODE_HAS_SYMBOL_REF,
      [TN_ATTR_DENSE_RESOURCE] = NODE_HAS_ALIAS | NODE_HAS_HANDLE,
      [TN_ATTR_AFFINE_MAP] = NODE_HAS_ALIAS,
      [TN_ATTR_INTEGER_SET] = NODE_HAS_ALIAS,
      [TN_ATTR_DISTINCT] = NODE_HAS_ALIAS | NODE_HAS_HANDLE,
      [TN_ATTR_UNKNOWN_LOCATION] = NODE_HAS_ALIAS,
      [TN_ATTR_FILE_LOCATION] = NODE_HAS_ALIAS | NODE_HAS_FILE_LOCATION,
      [TN_ATTR_NAME_LOCATION] = NODE_HAS_ALIAS,
      [TN_ATTR_CALL_SITE_LOCATION] = NODE_HAS_ALIAS,
      [TN_ATTR_FUSED_LOCATION] = NODE_HAS_ALIAS,
      [NODE_KEPT_ALIAS] = NODE_HAS_ALIAS,
  };
  if (kind == NODE_TYPE + TN_TYPE_TUPLE)
    return child_count > LONGEST_UNALIASED_TUPLE ? NODE_HAS_ALIAS : 0;
  return kind < NODE_TYPE ? flags[kind] : 0;
}

const node *builtin_node(tn_context *context, unsigned kind, node_list children, tn_string bytes) {
  return node_intern(context, &(node_key){.kind = (uint8_t)kind,
                                          .flags = flags_of_kind(kind, children.count),
                                          .children = children.items,
                                          .child_count = children.count,
                                          .bytes = bytes.data,
                                          .byte_count = bytes.size});
}

const char *alias_stem(const node *self) {
  if (!(self->flags & NODE_IS_ABBREVIATED))
    return NULL;
  if (self->schema)
    return self->schema->data.alias;
  switch (self->kind) {
  case TN_ATTR_AFFINE_MAP:
    return "map";
  case TN_ATTR_INTEGER_SET:
    return "set";
  case TN_ATTR_DISTINCT:
    return self->children[0]->kind == TN_ATTR_UNIT ? NULL : "distinct";
  case NODE_TYPE + TN_TYPE_TUPLE:
    return "tuple";
  default:
    return is_location(self) ? "loc" : NULL;
  }
}

static tn_attr make_attr(tn_context *context, tn_attr_kind kind, node_list children,
                         tn_string bytes) {
  return node_attr(builtin_node(context, kind, children, bytes));
}

tn_attr_kind tn_attr_kind_of(tn_attr attr) {
  return node_is_type(attr_node(attr)) ? TN_ATTR_TYPE : (tn_attr_kind)attr_node(attr)->kind;
}

tn_context *tn_attr_context(tn_attr attr) { return attr_node(attr)->context; }

tn_type tn_attr_type(tn_attr attr) {
  const node *self = attr_node(attr);
  switch (self->kind) {
  case TN_ATTR_INTEGER:
  case TN_ATTR_FLOAT:
  case TN_ATTR_DENSE_ELEMENTS:
  case TN_ATTR_DENSE_STRINGS:
  case TN_ATTR_DENSE_RESOURCE:
  case TN_ATTR_OPAQUE:
    return node_type(self->children[0]);
  case TN_ATTR_STRING:
  case TN_ATTR_SPARSE_ELEMENTS:
    return self->child_count ? node_type(self->children[self->child_count - 1]) : NULL;
  case TN_ATTR_DIALECT:
    return self->schema->self_type ? node_type(self->children[self->schema->self_type->position])
                                   : NULL;
  default:
    return NULL;
  }
}

tn_attrs tn_attr_children(tn_attr attr) {
  const node *self = attr_node(attr);
  bool has_expressions = self->kind == TN_ATTR_AFFINE_MAP || self->kind == TN_ATTR_INTEGER_SET;
  return (tn_attrs){node_attrs(self), has_expressions ? 0 : self->child_count};
}

tn_attr tn_attr_with_children(tn_attr attr, tn_attrs children) {
  const node *self = attr_node(attr);
  if (!children.count)
    return attr;
  if (self->kind == TN_ATTR_DICTIONARY)
    return tn_dictionary_attr(
        self->context, (tn_named_attrs){(const tn_named_attr *)children.items, children.count / 2});
  if (node_is(self, TN_TYPE_MEMREF))
    return tn_type_attr(tn_memref_type(tn_type_shape(node_type(self)),
                                       tn_type_attr_value(children.items[0]), children.items[1],
                                       children.items[2]));
  if (!self->schema)
    return node_attr(
        builtin_node(self->context, self->kind, attr_nodes(children), node_text(self)));
  return node_attr(
      node_intern(self->context, &(node_key){.kind = self->kind,
                                             .flags = alias_stem(self) ? NODE_HAS_ALIAS : 0,
                                             .schema = self->schema,
                                             .children = attr_nodes(children).items,
                                             .child_count = children.count}));
}

tn_attr tn_type_attr(tn_type type) { return node_attr(type_node(type)); }
tn_type tn_type_attr_value(tn_attr attr) {
  if (UNLIKELY(attr && !node_is_type(attr_node(attr))))
    wrong_kind(__func__, attr_node(attr), 0, KIND(TN_ATTR_TYPE));
  return node_type(attr_node(attr));
}

tn_attr tn_unit_attr(tn_context *context) {
  return make_attr(context, TN_ATTR_UNIT, NO_NODES, NO_BYTES);
}

// ---- Numbers

// Makes the attribute, and releases `value`.
static tn_attr finish_number(const node *type, number *value) {
  value->words[value->count - 1] &= last_word_mask(scalar_of(type).width);
  tn_attr attr =
      make_attr(type->context, node_is(type, TN_TYPE_FLOAT) ? TN_ATTR_FLOAT : TN_ATTR_INTEGER,
                NODES(type), (tn_string){(char *)value->words, value->count * sizeof(uint64_t)});
  number_release(value);
  return attr;
}

tn_attr tn_number_attr(tn_type type, const uint64_t *words) {
  EXPECT_TYPE(type, SCALAR_TYPES);
  number value;
  number_init(&value, type_node(type));
  for (size_t i = 0; i < value.count && tn_type_width(type); i++)
    value.words[i] = words[i];
  return finish_number(type_node(type), &value);
}

const uint64_t *tn_number_attr_words(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_INTEGER) | KIND(TN_ATTR_FLOAT));
  return node_bytes(attr_node(attr));
}

tn_attr tn_bool_attr(tn_context *context, bool value) {
  return tn_integer_attr(tn_integer_type(context, 1), value);
}

tn_attr tn_integer_attr(tn_type type, int64_t value) {
  EXPECT_TYPE(type, INTEGER_TYPES);
  number extended;
  number_init(&extended, type_node(type));
  extended.words[0] = (uint64_t)value;
  for (size_t i = 1; i < extended.count; i++)
    extended.words[i] = value < 0 ? UINT64_MAX : 0;
  return finish_number(type_node(type), &extended);
}

int64_t tn_integer_attr_value(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_INTEGER));
  return sign_extend(tn_integer_attr_unsigned(attr), scalar_of(attr_node(attr)->children[0]).width);
}

uint64_t tn_integer_attr_unsigned(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_INTEGER));
  return *tn_number_attr_words(attr);
}

tn_attr tn_float_attr(tn_type type, double value) {
  EXPECT_TYPE(type, KIND(TN_TYPE_FLOAT));
  float_bits bits = float_from_double(float_format_of(type_node(type)), value);
  return tn_number_attr(type, (uint64_t[]){(uint64_t)bits, (uint64_t)(bits >> 64)});
}

double tn_float_attr_value(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_FLOAT));
  const float_format *format = float_format_of(attr_node(attr)->children[0]);
  return float_to_double(format, float_from_words(format, tn_number_attr_words(attr)));
}

// ---- Strings, symbols and arrays

tn_attr tn_string_attr(tn_context *context, tn_string value) {
  return make_attr(context, TN_ATTR_STRING, NO_NODES, value);
}

tn_string tn_string_attr_value(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_STRING));
  return node_text(attr_node(attr));
}

tn_attr tn_symbol_ref_attr(tn_attrs path) {
  if (!path.count)
    misuse("tn_symbol_ref_attr got no names");
  TN_FOR_EACH (name, path)
    EXPECT_ATTR(*name, KIND(TN_ATTR_STRING));
  return make_attr(tn_attr_context(path.items[0]), TN_ATTR_SYMBOL_REF, attr_nodes(path), NO_BYTES);
}

tn_attrs tn_symbol_ref_attr_path(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_SYMBOL_REF));
  return tn_attr_children(attr);
}

tn_attr tn_array_attr(tn_context *context, tn_attrs items) {
  return make_attr(context, TN_ATTR_ARRAY, attr_nodes(items), NO_BYTES);
}

tn_attrs tn_array_attr_items(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_ARRAY));
  return tn_attr_children(attr);
}

// ---- Dictionaries

static int compare_to_entry(const void *name, const void *entry) {
  return compare_text(*(const tn_string *)name,
                      tn_string_attr_value(((const tn_named_attr *)entry)->name));
}

static int compare_entries(const void *a, const void *b) {
  tn_string name = tn_string_attr_value(((const tn_named_attr *)a)->name);
  return compare_to_entry(&name, b);
}

// The first entry whose name does not come after that of the one before it, or NULL.
static const tn_named_attr *first_disorder(tn_named_attrs entries) {
  for (size_t i = 1; i < entries.count; i++)
    if (compare_entries(&entries.items[i - 1], &entries.items[i]) >= 0)
      return &entries.items[i];
  return NULL;
}

static tn_attr sorted_dictionary(tn_context *context, tn_named_attrs entries) {
  node_list children = {(const node *const *)entries.items, 2 * entries.count};
  return make_attr(context, TN_ATTR_DICTIONARY, children, NO_BYTES);
}

tn_attr dictionary_of_unique(tn_context *context, tn_named_attr *entries, size_t count,
                             tn_attr *repeated) {
  tn_named_attrs view = {entries, count};
  if (first_disorder(view)) {
    qsort(entries, count, sizeof *entries, compare_entries);
    const tn_named_attr *twin = first_disorder(view);
    if (twin) {
      *repeated = twin->name;
      return NULL;
    }
  }
  return sorted_dictionary(context, view);
}

// The dictionary of `entries` followed by `last`, without those whose final value is NULL.
static tn_attr merge_entries(tn_context *context, tn_named_attrs entries, tn_named_attr last) {
  tn_named_attr *kept = NEW_ARRAY(tn_named_attr, entries.count + 1);
  size_t count = 0;
  tn_map seen = {0};
  for (size_t i = entries.count + 1; i--;) {
    tn_named_attr entry = i < entries.count ? entries.items[i] : last;
    void **slot = tn_map_slot(&seen, entry.name);
    if (!*slot && entry.value)
      kept[count++] = entry;
    *slot = kept;
  }
  qsort(kept, count, sizeof *kept, compare_entries);
  tn_attr dictionary = sorted_dictionary(context, (tn_named_attrs){kept, count});
  tn_map_release(&seen);
  tn_free(kept);
  return dictionary;
}

tn_attr tn_dictionary_attr(tn_context *context, tn_named_attrs entries) {
  if (!first_disorder(entries))
    return sorted_dictionary(context, entries);
  tn_named_attr last = TN_POP(entries);
  return merge_entries(context, entries, last);
}

tn_named_attrs tn_dictionary_attr_entries(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DICTIONARY));
  const node *self = attr_node(attr);
  return (tn_named_attrs){(const tn_named_attr *)self->children, self->child_count / 2};
}

tn_attr tn_dictionary_attr_get(tn_attr attr, const char *name) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DICTIONARY));
  tn_named_attrs entries = tn_dictionary_attr_entries(attr);
  tn_string wanted = tn_str(name);
  const tn_named_attr *found =
      bsearch(&wanted, entries.items, entries.count, sizeof *found, compare_to_entry);
  return found ? found->value : NULL;
}

tn_attr tn_dictionary_attr_with(tn_attr attr, const char *name, tn_attr value) {
  if (tn_dictionary_attr_get(attr, name) == value)
    return attr;
  tn_context *context = tn_attr_context(attr);
  return merge_entries(context, tn_dictionary_attr_entries(attr),
                       (tn_named_attr){tn_string_attr(context, tn_str(name)), value});
}

// ---- Layouts and distinct attributes

tn_attr tn_strided_layout_attr(tn_context *context, tn_integers strides, int64_t offset) {
  int64_t *numbers = NEW_ARRAY(int64_t, strides.count + 1);
  numbers[0] = offset;
  copy_bytes(numbers + 1, strides.items, strides.count * sizeof(int64_t));
  tn_attr layout = make_attr(context, TN_ATTR_STRIDED_LAYOUT, NO_NODES,
                             (tn_string){(char *)numbers, (strides.count + 1) * sizeof(int64_t)});
  tn_free(numbers);
  return layout;
}

tn_integers tn_strided_layout_attr_strides(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_STRIDED_LAYOUT));
  const node *self = attr_node(attr);
  return (tn_integers){(const int64_t *)node_bytes(self) + 1,
                       self->byte_count / sizeof(int64_t) - 1};
}

int64_t tn_strided_layout_attr_offset(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_STRIDED_LAYOUT));
  return *(const int64_t *)node_bytes(attr_node(attr));
}

// The number depends on the order of threads, but the writer gives out numbers of its own.
tn_attr tn_distinct_attr(tn_attr referenced) {
  tn_context *context = tn_attr_context(referenced);
  distinct_identity identity = {NULL, atomic_fetch_add(&context->nodes.distinct_count, 1)};
  return make_attr(context, TN_ATTR_DISTINCT, NODES(attr_node(referenced)), BYTES_OF(identity));
}

tn_attr tn_distinct_attr_referenced(tn_attr attr) {
  EXPECT_ATTR(attr, KIND(TN_ATTR_DISTINCT));
  return node_attrs(attr_node(attr))[0];
}
