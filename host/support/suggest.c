#include "support/suggest.h"

#include "support/memory.h"

enum { LONGEST_NAME = 96 };

// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
static size_t edit_distance(tn_string a, tn_string b) {
  size_t rows[3][LONGEST_NAME + 1] = {{0}};
  for (size_t j = 0; j <= b.size; j++)
    rows[0][j] = j;
  for (size_t i = 1; i <= a.size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size; j++) {
      row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (a.data[i - 1] != b.data[j - 1]));
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a.size % 3][b.size];
}

void suggest(suggestion *search, const char *candidate) {
  tn_string name = tn_str(candidate);
  if (name.size > LONGEST_NAME || search->wanted.size > LONGEST_NAME)
    return;
  size_t distance = edit_distance(search->wanted, name);
  if (distance <= (search->wanted.size + 2) / 3 && (!search->best || distance < search->distance)) {
    search->best = candidate;
    search->distance = distance;
  }
}
