// The page of `tenon report`. All that is long stands in closed <details>, which a browser does not
// lay out; and the page's policy forbids scripts, so no text from the IR can act.
#include <stdlib.h>

#include "cli/report/record.h"

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
    "<style>\n"
    ":root{color-scheme:light dark;--faint:#8883;--dim:#777;--time:#3b82c4;--ops:#d98e32}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:72em;margin:2em auto;padding:0 1.5em}\n"
    "h1{font-size:1.5em;margin:0;overflow-wrap:anywhere}h2{font-size:1.1em;margin:1.6em 0 .4em}\n"
    "code,pre,summary{font:13px/1.5 ui-monospace,'DejaVu Sans Mono',monospace}\n"
    "p,small,th{color:var(--dim)}small{font-size:inherit}a{color:inherit}\n"
    "table{border-collapse:collapse}th{font-weight:400;text-align:left}\n"
    "td,th{padding:.2em .6em;border-bottom:1px solid var(--faint);white-space:nowrap}\n"
    ".chart{width:100%}.number{text-align:right;font-variant-numeric:tabular-nums}\n"
    ".bar{width:22%}.bar div{height:.9em;min-width:1px;border-radius:2px}\n"
    ".time div{background:var(--time)}.ops div{background:var(--ops)}.failed{color:#d33}\n"
    "summary{cursor:pointer;overflow-wrap:anywhere}details>:not(summary,pre){margin:.2em 0 .4em 1.4em}\n"
    "section{padding:.4em 0;border-bottom:1px solid var(--faint)}\n"
    "pre{margin:.3em 0 .8em;padding:.5em;overflow-x:auto;background:#8881}\n"
    "ins,del{display:block;width:max-content;min-width:100%;text-decoration:none}\n"
    "ins{background:#2a52}del{background:#e332}\n"
    "</style>\n";

typedef struct page {
  buffer *out;
  uint64_t longest_time, total_time;
  int64_t op_count, most_ops; // after the pass at hand
  size_t pass_count;
} page;

static void append_text(buffer *out, tn_string text) {
  for (const char *at = text.data, *end = at + text.size; at < end;) {
    const char *plain = at;
    while (at < end && *at != '<' && *at != '>' && *at != '&' && *at != '"')
      at++;
    append_bytes(out, plain, (size_t)(at - plain));
    if (at < end)
      append_format(out, "&#%d;", *at++);
  }
}

static void append_pass_name(buffer *out, const item *pass) {
  append_text(out, (tn_string){pass->name, strcspn(pass->name, "{")});
}

// ---- The chart

static void measure(page *self, const item *node, bool is_in_pass) {
  self->op_count += node->added_ops;
  self->most_ops = MAX(self->most_ops, self->op_count);
  self->longest_time = MAX(self->longest_time, node->nanoseconds);
  self->total_time += is_in_pass ? 0 : node->nanoseconds;
  TN_FOR_EACH (child, node->children)
    measure(self, *child, is_in_pass || node->is_pass);
}

static void append_bar(buffer *out, const char *kind, double part, double whole) {
  append_format(out, "<td class='bar %s'><div style='width:%.1f%%'></div>", kind,
                whole > 0 ? 100 * part / whole : 0);
}

static void append_row(page *self, const item *node, size_t depth, bool is_in_pass) {
  buffer *out = self->out;
  append_format(out, "<tr%s><td style='padding-left:%.1fem'><code>",
                node->has_failed ? " class=failed" : "", .6 + 1.4 * (double)depth);
  if (node->is_pass) {
    append_format(out, "<a href=#pass-%zu>", ++self->pass_count);
    append_pass_name(out, node);
    append_format(out, "</a></code>%s<td class=number>%.2f ms", node->has_failed ? " failed" : "",
                  (double)node->nanoseconds / 1e6);
    append_bar(out, "time", (double)node->nanoseconds, (double)self->longest_time);
  } else {
    append(out, "<small>");
    append_text(out, tn_str(node->name));
    append(out, "</small></code><td><td>");
  }
  if (node->is_pass && !is_in_pass) {
    self->op_count += node->added_ops;
    append_format(out, "<td class=number>%lld<td class=number><small>%+lld</small>",
                  (long long)self->op_count, (long long)node->added_ops);
    append_bar(out, "ops", (double)self->op_count, (double)self->most_ops);
  } else {
    append(out, "<td><td><td>");
  }
  append_char(out, '\n');
  TN_FOR_EACH (child, node->children)
    append_row(self, *child, depth + 1, is_in_pass || node->is_pass);
}

// ---- What each pass did

static int compare_hits(const void *a, const void *b) {
  const rule_hits *left = *(rule_hits *const *)a, *right = *(rule_hits *const *)b;
  return left->count != right->count ? (left->count < right->count ? 1 : -1)
                                     : strcmp(left->name, right->name);
}

static void append_rules(buffer *out, const item *pass) {
  if (!pass->rules.count)
    return;
  qsort((void *)pass->rules.items, pass->rules.count, sizeof(void *), compare_hits);
  append(out, "<table><tr><th class=number>Fired<th>Rule<th>Defined at\n");
  TN_FOR_EACH (rule, pass->rules) {
    append_format(out, "<tr><td class=number>%llu<td><code>", (unsigned long long)(*rule)->count);
    append_text(out, tn_str((*rule)->name));
    append(out, "</code><td><small>");
    append_text(out, (*rule)->place.file);
    if ((*rule)->place.line)
      append_format(out, ":%u", (*rule)->place.line);
    append(out, "</small>\n");
  }
  append(out, "</table>\n");
}

// The end of the run of lines, from `at`, that are all added, all removed, or all neither.
static const char *run_end(const char *at, const char *end, size_t *line_count) {
  char sign = *at;
  bool is_change = sign == '+' || sign == '-';
  for (; at < end && (is_change ? *at == sign : *at != '+' && *at != '-'); ++*line_count)
    at = (const char *)memchr(at, '\n', (size_t)(end - at)) + 1;
  return at;
}

static void append_change(buffer *out, const function_change *change, bool is_open) {
  const char *start = change->diff.items, *end = start + change->diff.count;
  size_t added = 0, removed = 0, others = 0;
  buffer lines = {0};
  for (const char *at = start, *next; at < end; at = next) {
    next = run_end(at, end, *at == '+' ? &added : *at == '-' ? &removed : &others);
    append(&lines, *at == '+' ? "<ins>" : *at == '-' ? "<del>" : "");
    append_text(&lines, (tn_string){at, (size_t)(next - at)});
    append(&lines, *at == '+' ? "</ins>" : *at == '-' ? "</del>" : "");
  }
  append(out, is_open ? "<details open><summary>" : "<details><summary>");
  append_text(out, tn_str(change->name));
  append_format(out, " <small>+%zu &minus;%zu</small></summary><pre>", added, removed);
  append_string(out, buffer_text(&lines));
  append(out, "</pre></details>\n");
  TN_RELEASE(lines);
}

static void append_sections(page *self, const item *node) {
  enum { SHORT_DIFFS = 4000 };
  buffer *out = self->out;
  if (node->is_pass) {
    size_t size = 0;
    TN_FOR_EACH (change, node->changes)
      size += change->diff.count;
    append_format(out, "<section id=pass-%zu><details%s><summary><b>", ++self->pass_count,
                  size && size < SHORT_DIFFS ? " open" : "");
    append_pass_name(out, node);
    append_format(out, "</b> <small>changed the IR in %zu of %zu runs</small></summary>\n<p><code>",
                  node->change_count, node->run_count);
    append_text(out, tn_str(node->name + strcspn(node->name, "{")));
    append(out, "</code></p>\n");
    append_rules(out, node);
    TN_FOR_EACH (change, node->changes)
      append_change(out, change, size < SHORT_DIFFS);
    append(out, "</details></section>\n");
  }
  TN_FOR_EACH (child, node->children)
    append_sections(self, *child);
}

void append_page(buffer *out, const record *run, const char *input_name) {
  page self = {.out = out, .op_count = (int64_t)run->first_op_count};
  measure(&self, &run->root, false);
  append(out, head);
  append(out, "<title>");
  append_text(out, tn_str(input_name));
  append(out, " &middot; Tenon</title>\n<h1>");
  append_text(out, tn_str(input_name));
  append_format(out, "</h1>\n<p>From %zu ops to %lld, in %.2f ms of passes on one thread.</p>\n",
                run->first_op_count, (long long)self.op_count, (double)self.total_time / 1e6);
  if (run->diagnostics.count) {
    append(out, "<pre>");
    append_text(out, (tn_string){run->diagnostics.items, run->diagnostics.count});
    append(out, "</pre>\n");
  }
  append(
      out,
      "<table class=chart><tr><th>Pipeline<th class=number>Time<th><th class=number>Ops after<th><th>\n");
  self.op_count = (int64_t)run->first_op_count;
  TN_FOR_EACH (child, run->root.children)
    append_row(&self, *child, 0, false);
  append(out, "</table>\n<h2>What each pass changed</h2>\n");
  self.pass_count = 0;
  append_sections(&self, &run->root);
  append(out, "</html>\n");
}
