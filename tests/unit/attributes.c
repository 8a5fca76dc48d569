// The builtin types and attributes, through the SDK and through their text.
#include <math.h>

#include "testing.h"

#define assert_type(type, text) ck_assert_str_eq(tn_type_text(type), text)
#define assert_attr(attr, text) ck_assert_str_eq(tn_attr_text(attr), text)

static tn_attr parsed(tn_context *context, const char *text) {
  tn_attr attr = tn_attr_from_text(context, text);
  if (!attr)
    ck_abort_msg("%s", take_diagnostics());
  return attr;
}

// Equal attributes are one node, so this compares every bit.
static void assert_reads_back(tn_attr attr) {
  const char *text = tn_attr_text(attr);
  if (parsed(tn_attr_context(attr), text) != attr)
    ck_abort_msg("%.1500s is read as something else", text);
}

// ---- Types

TEST(shaped_types_give_their_parts_back) {
  tn_context *context = test_context();
  tn_type f32 = tn_float_type(context, "f32"), i1 = tn_integer_type(context, 1);
  tn_type vector = tn_vector_type(TN_INTEGERS(2, 4), (bool[]){false, true}, f32);
  assert_type(tn_type_with_element(vector, i1), "vector<2x[4]xi1>");
  ck_assert_int_eq(tn_type_element_count(vector), 8);
  ck_assert_ptr_eq(tn_type_element(vector), f32);
  ck_assert_ptr_eq(tn_type_element(f32), f32);

  tn_type tensor = tn_tensor_type(TN_INTEGERS(TN_DYNAMIC, 3), vector, NULL);
  ck_assert_ptr_eq(tensor, tn_type_from_text(context, "tensor<?x3xvector<2x[4]xf32>>"));
  ck_assert_int_eq(tn_type_element_count(tensor), TN_DYNAMIC);
  ck_assert_int_eq(tn_type_element_count(tn_tensor_type(TN_INTEGERS(INT64_MAX, 2), f32, NULL)),
                   INT64_MAX);
  ck_assert(!tn_type_has_rank(tn_unranked_tensor_type(f32)));
  ck_assert_ptr_null(tn_float_type(context, "f33"));
}

static const struct {
  const char *type;
  int64_t strides[2], offset;
} layouts[] = {
    {"memref<?x8xf32>", {8, 1}, 0},
    {"memref<8x?xf32>", {TN_DYNAMIC, 1}, 0},
    {"memref<2x2xf32, strided<[-4, ?], offset: 6>>", {-4, TN_DYNAMIC}, 6},
    {"memref<2x2xf32, affine_map<(i, j) -> (3 * (i * 2 + j) + 5)>>", {6, 3}, 5},
    {"memref<2x2xf32, affine_map<(i, j)[n] -> (i * n + j + n)>>", {TN_DYNAMIC, 1}, TN_DYNAMIC},
};

TEST_LOOP(a_layout_gives_strides, TN_COUNT(layouts)) {
  int64_t strides[2], offset;
  tn_type type = tn_type_from_text(test_context(), layouts[_i].type);
  ck_assert(tn_memref_type_strides(type, strides, &offset));
  ck_assert_mem_eq(strides, layouts[_i].strides, sizeof strides);
  ck_assert_int_eq(offset, layouts[_i].offset);
}

TEST(a_tiled_layout_has_no_strides) {
  int64_t stride, offset;
  tn_type type = tn_type_from_text(test_context(), "memref<8xf32, affine_map<(i) -> (i mod 4)>>");
  ck_assert(!tn_memref_type_strides(type, &stride, &offset));
}

// ---- Numbers

TEST(an_integer_is_cut_or_extended_to_its_type) {
  tn_context *context = test_context();
  tn_attr byte = tn_integer_attr(tn_integer_type(context, 8), 0x1FE);
  ck_assert_int_eq(tn_integer_attr_value(byte), -2);
  ck_assert_uint_eq(tn_integer_attr_unsigned(byte), 0xFE);
  const uint64_t *words = tn_number_attr_words(tn_integer_attr(tn_integer_type(context, 68), -1));
  ck_assert_uint_eq(words[0], UINT64_MAX);
  ck_assert_uint_eq(words[1], 0xF);
}

TEST(integers_of_any_width_read_back) {
  tn_context *context = test_context();
  uint64_t seed = 1;
  for (uint32_t i = 0; i < 3000; i++) {
    uint64_t words[4];
    for (size_t word = 0; word < TN_COUNT(words); word++)
      words[word] = i % 5 ? next_random(&seed) : -(next_random(&seed) % 2);
    tn_type type = tn_integer_type_with_sign(context, i % 257, (tn_signedness)(i % 3));
    assert_reads_back(tn_number_attr(type, words));
  }
}

static const char *const float_names[] = {
    "f16",        "bf16",          "tf32",      "f32",      "f64",      "f80",
    "f128",       "f8E5M2",        "f8E4M3",    "f8E3M4",   "f8E4M3FN", "f8E5M2FNUZ",
    "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E8M0FNU", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN"};

// The first 256 are all that a small format has, and the least subnormals of a large one.
TEST_LOOP(floats_of_any_format_read_back, TN_COUNT(float_names)) {
  tn_type type = tn_float_type(test_context(), float_names[_i]);
  uint64_t seed = 2;
  for (uint64_t i = 0; i < 600; i++) {
    uint64_t words[] = {i < 256 ? i : next_random(&seed), i < 256 ? 0 : next_random(&seed)};
    assert_reads_back(tn_number_attr(type, words));
  }
}

TEST(a_double_rounds_to_f32_as_in_c) {
  tn_type f32 = tn_float_type(test_context(), "f32");
  uint64_t seed = 3;
  for (int i = 0; i < 3000; i++) {
    // Few digits make ties common.
    double value = ldexp((double)(next_random(&seed) >> (i % 2 ? 11 : 39)), i % 250 - 190);
    if (tn_float_attr_value(tn_float_attr(f32, value)) != (float)value)
      ck_abort_msg("%a is rounded wrongly", value);
  }
}

TEST(a_literal_is_rounded_once) {
  // The nearest double lies just between two floats, and the literal is above it.
  tn_attr read = parsed(test_context(), "1.00000005960464477539062500000000001 : f32");
  ck_assert_uint_eq(*tn_number_attr_words(read), 0x3F800001);
}

// ---- Attributes that hold others

TEST(a_dictionary_is_sorted_and_its_last_entry_counts) {
  tn_context *context = test_context();
  tn_attr a = parsed(context, "\"a\""), b = parsed(context, "\"b\"");
  tn_named_attr entries[] = {{b, a}, {a, a}, {b, b}};
  tn_attr dictionary = tn_dictionary_attr(context, (tn_named_attrs){entries, TN_COUNT(entries)});
  assert_attr(dictionary, "{a = \"a\", b = \"b\"}");
  ck_assert_ptr_eq(tn_dictionary_attr_get(dictionary, "b"), b);
  ck_assert_ptr_null(tn_dictionary_attr_get(dictionary, "ab"));
  assert_attr(tn_dictionary_attr_with(dictionary, "a", NULL), "{b = \"b\"}");
  assert_attr(tn_dictionary_attr_with(dictionary, "ab", tn_unit_attr(context)),
              "{a = \"a\", ab, b = \"b\"}");
}

TEST(strings_of_any_bytes_read_back) {
  tn_context *context = test_context();
  uint64_t seed = 4;
  for (size_t i = 0; i < 1000; i++) {
    uint64_t bytes = next_random(&seed);
    tn_attr string = tn_string_attr(context, (tn_string){(const char *)&bytes, i % 9});
    assert_reads_back(
        tn_array_attr(context, TN_ATTRS(string, tn_symbol_ref_attr(TN_ATTRS(string)))));
  }
}

static const char *const element_types[] = {
    "i1", "i7", "ui8", "si33", "i130", "index", "f16", "f80", "f64", "complex<f32>", "complex<i1>"};

static tn_attr random_element(tn_type type, uint64_t *seed) {
  if (tn_type_kind_of(type) != TN_TYPE_COMPLEX)
    return tn_number_attr(type, (uint64_t[]){next_random(seed), next_random(seed), *seed});
  tn_type part = tn_complex_type_element(type);
  return tn_array_attr(tn_type_context(type),
                       TN_ATTRS(random_element(part, seed), random_element(part, seed)));
}

// The larger shapes are written in hexadecimal.
TEST_LOOP(dense_elements_read_back, TN_COUNT(element_types)) {
  enum { MOST_ROWS = 60, COLUMNS = 3 };
  tn_type element = tn_type_from_text(test_context(), element_types[_i]);
  uint64_t seed = 5;
  for (size_t rows = 0; rows <= MOST_ROWS; rows += 5) {
    tn_attr items[MOST_ROWS * COLUMNS];
    size_t count = rows * COLUMNS;
    for (size_t i = 0; i < count; i++)
      items[i] = random_element(element, &seed);
    tn_type type = tn_tensor_type(TN_INTEGERS((int64_t)rows, 1, COLUMNS), element, NULL);
    tn_attr dense = tn_dense_elements_attr(type, (tn_attrs){items, count});
    assert_reads_back(dense);
    for (size_t i = 0; i < count; i++)
      ck_assert_ptr_eq(tn_dense_elements_attr_get(dense, i), items[i]);
  }
}

TEST(a_symbol_in_kept_text_can_be_replaced) {
  tn_context *context = test_context();
  tn_attr kept = parsed(context, "#t.pair<@\"a\",  @b, \"@c\">");
  tn_attrs children = tn_attr_children(kept);
  ck_assert_uint_eq(children.count, 3);
  tn_attrs replaced = TN_ATTRS(NULL, children.items[1], parsed(context, "@longer"));
  assert_attr(tn_attr_with_children(kept, replaced), "#t.pair<@\"a\",  @longer, \"@c\">");
}

TEST(kept_text_does_not_depend_on_line_ends) {
  tn_context *context = test_context();
  ck_assert_ptr_eq(parsed(context, "#t.a<1,\r\n 2>"), parsed(context, "#t.a<1,\n 2>"));
}

TEST(distinct_attributes_differ) {
  tn_context *context = test_context();
  tn_attr unit = tn_unit_attr(context), a = tn_distinct_attr(unit), b = tn_distinct_attr(unit);
  assert_attr(tn_array_attr(context, TN_ATTRS(b, a, b)),
              "[distinct[0]<>, distinct[1]<>, distinct[0]<>]");
  ck_assert_ptr_ne(parsed(context, "distinct[0]<>"), parsed(context, "distinct[0]<>"));
}

// ---- Locations

TEST(fusing_drops_unknown_and_repeated_locations) {
  tn_context *context = test_context();
  tn_location a = tn_file_location(context, (tn_position){tn_str("a.c"), 1, 2});
  tn_location b = tn_file_location(context, (tn_position){tn_str("b.c"), 3, 4});
  ck_assert_ptr_eq(tn_fused_location(context, (tn_location[]){NULL, a, a}, 3, NULL), a);
  tn_location both = tn_fused_location(context, (tn_location[]){b, a}, 2, NULL);
  ck_assert_ptr_eq(tn_fused_location(context, (tn_location[]){both, b}, 2, NULL), both);
  ck_assert_uint_eq(tn_location_position(context, both).line, 3);
}

TEST(a_location_that_passes_build_can_be_read_back) {
  tn_context *context = test_context();
  tn_location leaf = tn_file_location(context, (tn_position){tn_str("a.c"), 1, 2}), stack = leaf;
  for (int i = 0; i < 2 * TN_MAX_NESTING; i++)
    stack = tn_call_site_location(context, stack, NULL);
  assert_reads_back(tn_location_attr(context, stack));
}

TEST(the_text_for_a_message_is_cut_short) {
  tn_context *context = test_context();
  tn_location doubled = NULL;
  for (int i = 0; i < 60; i++)
    doubled = tn_call_site_location(context, doubled, doubled);
  assert_contains(tn_attr_text(tn_location_attr(context, doubled)), " at ...)");
}
