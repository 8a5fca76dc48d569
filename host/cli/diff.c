// Myers's greedy algorithm. Where it runs out of edits, the path that got furthest is the answer
// for the start of the texts.
#include "cli/diff.h"

#include <stdlib.h>

enum { CONTEXT_LINES = 3 };

typedef struct side {
  TN_VECTOR(tn_string) lines;
  bool *is_changed;
  ptrdiff_t end; // of the lines that have been compared
} side;

static side split_lines(tn_string text) {
  side self = {0};
  for (size_t at = 0; at < text.size;) {
    const char *newline = memchr(text.data + at, '\n', text.size - at);
    size_t size = newline ? (size_t)(newline - text.data) - at : text.size - at;
    TN_PUSH(self.lines, (tn_string){text.data + at, size});
    at += size + 1;
  }
  self.is_changed = NEW_ARRAY(bool, self.lines.count + 1);
  return self;
}

static bool is_exhausted(const side *self) { return (size_t)self->end == self->lines.count; }

// ---- Finding the edits
//
// A point is a number of old lines and a number of new ones; its diagonal is their difference.

typedef struct search {
  side *old, *now;
  ptrdiff_t *reach; // for each number of edits and diagonal, the most old lines covered; or -1
} search;

static ptrdiff_t *reach(const search *self, ptrdiff_t edits, ptrdiff_t diagonal) {
  return &self->reach[edits * edits + edits + diagonal];
}

// Where the best path stands after its last edit, in old lines; -1 if there is no such path.
static ptrdiff_t after_edit(const search *self, ptrdiff_t edits, ptrdiff_t diagonal,
                            bool *is_removal) {
  ptrdiff_t removed = diagonal > -edits ? *reach(self, edits - 1, diagonal - 1) : -1;
  ptrdiff_t added = diagonal < edits ? *reach(self, edits - 1, diagonal + 1) : -1;
  removed = removed >= 0 && removed < (ptrdiff_t)self->old->lines.count ? removed + 1 : -1;
  if (added - diagonal > (ptrdiff_t)self->now->lines.count)
    added = -1;
  *is_removal = removed > added;
  return MAX(removed, added);
}

static void extend(const search *self, ptrdiff_t edits, ptrdiff_t diagonal) {
  bool is_removal;
  ptrdiff_t x = edits ? after_edit(self, edits, diagonal, &is_removal) : 0;
  side *old = self->old, *now = self->now;
  while (x >= 0 && x < (ptrdiff_t)old->lines.count && x - diagonal < (ptrdiff_t)now->lines.count &&
         tn_string_equal(old->lines.items[x], now->lines.items[x - diagonal]))
    x++;
  *reach(self, edits, diagonal) = x;
  ptrdiff_t gain = 2 * x - diagonal - (old->end + now->end);
  if (x >= 0 && (gain > 0 || (gain == 0 && labs(diagonal) < labs(old->end - now->end)))) {
    old->end = x;
    now->end = x - diagonal;
  }
}

static void mark_changes(side *old, side *now, ptrdiff_t most_edits) {
  search self = {old, now, NEW_ARRAY(ptrdiff_t, (size_t)((most_edits + 1) * (most_edits + 1)))};
  ptrdiff_t edits = 0;
  for (;; edits++) {
    old->end = now->end = 0;
    for (ptrdiff_t diagonal = -edits; diagonal <= edits; diagonal += 2)
      extend(&self, edits, diagonal);
    if (edits == most_edits || (is_exhausted(old) && is_exhausted(now)))
      break;
  }
  for (ptrdiff_t diagonal = old->end - now->end; edits; edits--) {
    bool is_removal;
    ptrdiff_t x = after_edit(&self, edits, diagonal, &is_removal);
    *(is_removal ? &old->is_changed[x - 1] : &now->is_changed[x - diagonal - 1]) = true;
    diagonal += is_removal ? -1 : 1;
  }
  tn_free(self.reach);
}

// ---- Writing them

typedef struct row {
  char sign;
  ptrdiff_t old_line, new_line; // how many come before it
} row;

typedef TN_VECTOR(row) row_list;

static row_list align(const side *old, const side *now) {
  row_list rows = {0};
  for (ptrdiff_t x = 0, y = 0; x < old->end || y < now->end;) {
    char sign = old->is_changed[x] ? '-' : now->is_changed[y] ? '+' : ' ';
    TN_PUSH(rows, (row){sign, x, y});
    x += sign != '+';
    y += sign != '-';
  }
  return rows;
}

static void append_line(buffer *out, const char *colour, char sign, tn_string text) {
  append(out, colour ? colour : "");
  append_char(out, sign);
  append_string(out, text);
  append(out, colour ? "\033[0m\n" : "\n");
}

static void append_hunk(buffer *out, const side *old, const side *now, const row *first,
                        const row *last, bool is_coloured) {
  char *range =
      format_string("@ -%td,%td +%td,%td @@", first->old_line + 1,
                    last->old_line + (last->sign != '+') - first->old_line, first->new_line + 1,
                    last->new_line + (last->sign != '-') - first->new_line);
  append_line(out, is_coloured ? "\033[36m" : NULL, '@', tn_str(range));
  tn_free(range);
  for (const row *each = first; each <= last; each++) {
    bool is_added = each->sign == '+';
    const char *colour = is_added ? "\033[32m" : "\033[31m";
    append_line(out, is_coloured && each->sign != ' ' ? colour : NULL, each->sign,
                is_added ? now->lines.items[each->new_line] : old->lines.items[each->old_line]);
  }
}

void append_diff(buffer *out, tn_string before, tn_string after, size_t most_lines,
                 bool is_coloured) {
  side old = split_lines(before), now = split_lines(after);
  mark_changes(&old, &now, (ptrdiff_t)most_lines);
  row_list rows = align(&old, &now);
  for (size_t first = 0; first < rows.count; first++) {
    if (rows.items[first].sign == ' ')
      continue;
    size_t last = first;
    for (size_t next = first; next < rows.count && next <= last + 2 * CONTEXT_LINES + 1; next++)
      if (rows.items[next].sign != ' ')
        last = next;
    append_hunk(out, &old, &now, &rows.items[first - MIN(first, CONTEXT_LINES)],
                &rows.items[MIN(last + CONTEXT_LINES, rows.count - 1)], is_coloured);
    first = last;
  }
  if (!is_exhausted(&old) || !is_exhausted(&now))
    append_format(out, "... only the first %zu changed lines are shown\n", most_lines);
  TN_RELEASE(rows);
  TN_RELEASE(old.lines);
  TN_RELEASE(now.lines);
  tn_free(old.is_changed);
  tn_free(now.is_changed);
}
