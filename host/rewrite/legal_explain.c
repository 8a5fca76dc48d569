// The legalization graph in words, and for Graphviz.
#include <stdlib.h>

#include "rewrite/legalizer.h"

static void describe_pattern(tn_legalizer *self, buffer *out, const tn_pattern *pattern) {
  tn_position place = tn_location_position(self->context, tn_pattern_location(pattern));
  append_format(out, "%s '%s' (%.*s:%u)", pattern_noun(pattern), pattern->name,
                TN_STRING_ARGS(place.file), place.line);
}

static const legal_node *first_unreachable(const route *dropped) {
  size_t i = 0;
  while (dropped->generated[i]->depth != UNREACHABLE)
    i++;
  return dropped->generated[i];
}

// A breadth-first search for the nearest op that has no pattern at all; NULL if there are only
// cycles.
static const legal_node *nearest_dead_end(const legal_node *start) {
  TN_VECTOR(const legal_node *) queue = {0};
  tn_map seen = {0};
  const legal_node *found = NULL;
  TN_PUSH(queue, start);
  for (size_t next = 0; next < queue.count && !found; next++) {
    const legal_node *at = queue.items[next];
    found = at->routes.count ? NULL : at;
    TN_FOR_EACH (by, at->routes)
      for (size_t i = 0; i < by->generated_count; i++) {
        const legal_node *to = by->generated[i];
        if (to->depth == UNREACHABLE && !tn_map_get(&seen, to))
          TN_PUSH(queue, to);
        tn_map_put(&seen, to, to);
      }
  }
  TN_RELEASE(queue);
  tn_map_release(&seen);
  return found;
}

void describe_drop(buffer *out, const route *dropped) {
  const legal_node *blocker = first_unreachable(dropped), *end = nearest_dead_end(blocker);
  append_format(out, "it makes '%s', ", blocker->kind->name.data);
  if (end == blocker)
    append(out, "which is not legal and for which no pattern exists");
  else if (end)
    append_format(out, "whose routes end at '%s', for which no pattern exists",
                  end->kind->name.data);
  else
    append(out, "whose routes only go round in circles");
}

// ---- As text

static void write_node_text(tn_legalizer *self, buffer *out, const legal_node *from) {
  append_format(out, "%s: ", from->kind->name.data);
  if (from->may_be_legal)
    append(out, from->routes.count ? "dynamically legal\n" : "legal\n");
  else if (from->depth == UNREACHABLE)
    append(out, from->routes.count ? "cannot be legalized\n"
                                   : "cannot be legalized, as it has no pattern\n");
  else
    append_format(out, "depth %u\n", from->depth);
  TN_FOR_EACH (by, from->routes) {
    if (by->depth == UNREACHABLE)
      append(out, "  dropped: ");
    else
      append_format(out, "  depth %u, priority %d: ", by->depth, by->pattern->priority);
    describe_pattern(self, out, by->pattern);
    if (by->depth == UNREACHABLE) {
      append(out, ": ");
      describe_drop(out, by);
    }
    for (size_t i = 0; by->depth != UNREACHABLE && i < by->generated_count; i++)
      append_format(out, "%s%s", i ? ", " : " -> ", by->generated[i]->kind->name.data);
    append_char(out, '\n');
  }
}

// ---- For Graphviz

static void append_quoted(buffer *out, const char *text, const char *suffix) {
  append_char(out, '"');
  for (; *text; text++) {
    append(out, *text == '"' || *text == '\\' ? "\\" : "");
    append_char(out, *text);
  }
  append_format(out, "%s\"", suffix);
}

static void write_node_graph(buffer *out, const legal_node *from, size_t *route_count) {
  const char *name = from->kind->name.data;
  char depth[32];
  (void)snprintf(depth, sizeof depth, "\\ndepth %u", from->depth);
  append(out, "  ");
  append_quoted(out, name, "");
  append(out, " [label=");
  append_quoted(out, name,
                from->may_be_legal           ? "\\nlegal"
                : from->depth == UNREACHABLE ? "\\nstuck"
                                             : depth);
  append_format(out, ", color=%s];\n",
                from->may_be_legal           ? "darkgreen"
                : from->depth == UNREACHABLE ? "red"
                                             : "black");
  TN_FOR_EACH (by, from->routes) {
    const char *style = by->depth == UNREACHABLE ? "dashed" : "solid";
    size_t number = ++*route_count;
    append_format(out, "  %zu [shape=box, style=%s, label=", number, style);
    append_quoted(out, by->pattern->name, by->depth == UNREACHABLE ? "\\ndropped" : "");
    append(out, "];\n  ");
    append_quoted(out, name, "");
    append_format(out, " -> %zu [style=%s];\n", number, style);
    for (size_t i = 0; i < by->generated_count; i++) {
      append_format(out, "  %zu -> ", number);
      append_quoted(out, by->generated[i]->kind->name.data, "");
      append_format(out, " [style=%s];\n", style);
    }
  }
}

// ---- The whole graph

static int compare_names(const void *a, const void *b) {
  return strcmp((*(legal_node *const *)a)->kind->name.data,
                (*(legal_node *const *)b)->kind->name.data);
}

// Each op that has a pattern or that the target calls illegal, and all that those lead to.
static void explore_all(tn_legalizer *self) {
  kind_vector roots = {0};
  pattern_set_roots(self->patterns, &roots);
  for (const tn_legality_def *entry = self->target.legality; entry && entry->names; entry++)
    for (const char *at = entry->names;
         entry->legality == TN_ILLEGAL && *(at += strspn(at, " "));) {
      tn_string name = {at, strcspn(at, " ")};
      if (memchr(name.data, '.', name.size))
        TN_PUSH(roots, kind_named(self->context, name));
      at += name.size;
    }
  TN_FOR_EACH (root, roots)
    explored_node(self, node_for_kind(self, *root));
  TN_RELEASE(roots);
}

bool tn_legalizer_explain(tn_legalizer *legalizer, bool as_graphviz, tn_sink sink, void *data) {
  explore_all(legalizer);
  legal_nodes *all = &legalizer->all_nodes;
  if (all->count)
    qsort((void *)all->items, all->count, sizeof(void *), compare_names);
  buffer out = {0};
  size_t route_count = 0;
  append(&out, as_graphviz ? "digraph legalization {\n  rankdir=LR;\n" : "");
  TN_FOR_EACH (each, *all) {
    if (as_graphviz)
      write_node_graph(&out, *each, &route_count);
    else if ((*each)->is_explored && ((*each)->routes.count || !(*each)->may_be_legal))
      write_node_text(legalizer, &out, *each);
  }
  append(&out, as_graphviz ? "}\n" : "");
  bool is_written = sink(buffer_text(&out), data);
  TN_RELEASE(out);
  return is_written;
}
