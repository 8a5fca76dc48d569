// Prints how many ops of each name there are, in mlir-opt's two formats.
#include <stdlib.h>

#include "transforms.h"

typedef struct tally {
  const char *name;
  uint64_t count;
} tally;

typedef TN_VECTOR(tally) tallies;

static int compare_names(const void *a, const void *b) {
  return strcmp(((const tally *)a)->name, ((const tally *)b)->name);
}

static tallies count_ops(const tn_op *root) {
  tallies list = {0};
  tn_map positions = {0}; // from a kind to its place in `list`, plus one
  for (const tn_op *op = root; op; op = tn_walk_next(root, op)) {
    void **position = tn_map_slot(&positions, tn_op_kind(op));
    if (!*position) {
      TN_PUSH(list, (tally){tn_op_name(op), 0});
      *position = number_as_pointer(list.count);
    }
    list.items[(uintptr_t)*position - 1].count++;
  }
  tn_map_release(&positions);
  qsort(list.items, list.count, sizeof(tally), compare_names);
  return list;
}

static void print(tn_pass *pass, const char *text) { tn_pass_print(pass, tn_str(text)); }

static void print_count(tn_pass *pass, uint64_t count) {
  char digits[24];
  (void)snprintf(digits, sizeof(digits), "%llu", (unsigned long long)count);
  print(pass, digits);
}

static void print_spaces(tn_pass *pass, size_t count) {
  for (size_t i = 0; i < count; i++)
    print(pass, " ");
}

static void print_json_string(tn_pass *pass, const char *text) {
  print(pass, "\"");
  for (; *text; text++) {
    char piece[8] = {*text};
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
      (void)snprintf(piece, sizeof(piece), "\\u%04x", (unsigned char)*text);
    print(pass, piece);
  }
  print(pass, "\"");
}

static void print_json(tn_pass *pass, tallies list) {
  print(pass, "{\n");
  for (size_t i = 0; i < list.count; i++) {
    print(pass, "  ");
    print_json_string(pass, list.items[i].name);
    print(pass, " : ");
    print_count(pass, list.items[i].count);
    print(pass, i + 1 < list.count ? ",\n" : "\n");
  }
  print(pass, "}\n");
}

// The length of the dialect's name with its dot, or 0.
static size_t prefix_length(const char *name) {
  const char *dot = strchr(name, '.');
  return dot ? (size_t)(dot - name) + 1 : 0;
}

// The names are lined up at their first dot.
static void print_table(tn_pass *pass, tallies list) {
  size_t left = 1, right = 0;
  TN_FOR_EACH (entry, list) {
    size_t prefix = prefix_length(entry->name), rest = strlen(entry->name) - prefix;
    left = prefix > left ? prefix : left;
    right = rest > right ? rest : right;
  }
  print(pass, "Operations encountered:\n-----------------------\n");
  TN_FOR_EACH (entry, list) {
    size_t prefix = prefix_length(entry->name);
    print_spaces(pass, 2 + left - prefix);
    print(pass, entry->name);
    print_spaces(pass, right - strlen(entry->name + prefix));
    print(pass, " , ");
    print_count(pass, entry->count);
    print(pass, "\n");
  }
}

static bool run(tn_pass *pass, tn_op *root) {
  tallies list = count_ops(root);
  (tn_option_bool(pass, "json") ? print_json : print_table)(pass, list);
  TN_RELEASE(list);
  return true;
}

const tn_pass_def op_stats_pass = {
    TN_PASS_SIZES,
    .name = "print-op-stats",
    .title = "PrintOpStats",
    .summary = "Print how many ops of each name there are",
    .run = run,
    .options =
        (const tn_option_def[]){
            {.name = "json", .type = TN_OPTION_BOOL, .help = "Print a JSON object, not a table"},
            {0}},
};
