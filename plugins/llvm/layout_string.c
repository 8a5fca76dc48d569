// Checks `llvm.data_layout`, a module's layout as LLVM writes it.
#include <stdlib.h>

#include "llvm.h"

enum { NUMBER_LIMIT = 1 << 24, ALIGNMENT_LIMIT = 1 << 16 };

// After its prefix, a part has numbers with colons between them. Each letter says what one is:
//   n  any number        N  the same, or nothing       0  zero, or nothing
//   s  a size            i  a size, at most the one before
//   a  an alignment      z  an alignment or zero       p  an alignment, at least the one before
static const struct layout_part {
  const char *prefix, *numbers;
  size_t least;
  bool repeats; // its only letter
} layout_parts[] = {
    {"ni:", "s", 1, true},  {"n", "s", 1, true},    {"p", "Nsapi", 3, false},
    {"i", "sap", 2, false}, {"f", "sap", 2, false}, {"v", "sap", 2, false},
    {"a", "0zp", 2, false}, {"Fi", "a", 1, false},  {"Fn", "a", 1, false},
    {"S", "a", 1, false},   {"A", "n", 1, false},   {"G", "n", 1, false},
    {"P", "n", 1, false},
};

// The last size and the last alignment in a part.
typedef struct earlier_numbers {
  uint64_t size, alignment;
} earlier_numbers;

static bool number_fits(char kind, uint64_t number, earlier_numbers *earlier) {
  if (kind == 's' || kind == 'i') {
    bool fits = number && (kind == 's' || number <= earlier->size);
    earlier->size = number;
    return fits;
  }
  if (kind == 'a' || kind == 'p' || (kind == 'z' && number)) {
    bool fits = number >= 8 && number >= earlier->alignment && number < ALIGNMENT_LIMIT &&
                is_power_of_two(number);
    earlier->alignment = number;
    return fits;
  }
  return kind != '0' || !number;
}

static bool are_layout_numbers(const char *at, const char *end, const struct layout_part *form) {
  earlier_numbers earlier = {0};
  for (size_t count = 1; form->repeats || count <= strlen(form->numbers); count++, at++) {
    char kind = form->numbers[form->repeats ? 0 : count - 1];
    size_t digits = strspn(at, "0123456789");
    uint64_t number = digits ? strtoull(at, NULL, 10) : 0;
    if ((!digits && !strchr("N0", kind)) || number >= NUMBER_LIMIT ||
        !number_fits(kind, number, &earlier))
      return false;
    at += digits;
    if (kind == 'N' && *at == '(') { // the name of an address space
      at += strcspn(at, ")-");
      if (*at++ != ')')
        return false;
    }
    if (*at != ':')
      return at == end && count >= form->least;
  }
  return false;
}

// One of the parts between hyphens.
static bool is_layout_part(const char *part, size_t size) {
  if (*part == 's' || (size == 1 && (*part == 'e' || *part == 'E'))) // LLVM ignores `s...`
    return true;
  if (*part == 'm')
    return size == 3 && part[1] == ':' && strchr("elomxwa", part[2]);
  if (starts_with((tn_string){part, size}, "i8:") && strtoull(part + 3, NULL, 10) != 8)
    return false;
  for (size_t i = 0; i < TN_COUNT(layout_parts); i++) {
    if (!starts_with((tn_string){part, size}, layout_parts[i].prefix))
      continue;
    const char *numbers = part + strlen(layout_parts[i].prefix);
    size_t flags = *part == 'p' ? strspn(numbers, "eu") : 0; // which address space 0 cannot have
    return (!flags || strtoull(numbers + flags, NULL, 10)) &&
           are_layout_numbers(numbers + flags, part + size, &layout_parts[i]);
  }
  return false;
}

bool verify_module_attr(tn_op *op, tn_named_attr attr) {
  if (!tn_string_is(tn_string_attr_value(attr.name), "llvm.data_layout"))
    return true;
  if (!tn_attr_is(attr.value, TN_ATTR_STRING))
    return tn_op_error(op, "expected 'llvm.data_layout' to be a string attribute");
  const char *part = tn_string_attr_value(attr.value).data;
  for (bool has_more = *part; has_more;) {
    size_t size = strcspn(part, "-");
    if (!is_layout_part(part, size))
      return tn_op_error(op, "invalid data layout descriptor: '%.*s'", (int)size, part);
    has_more = part[size];
    part += size + 1;
  }
  return true;
}
