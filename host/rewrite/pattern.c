// What a driver can do with one pattern, whether it is a rule or is written in C.
#include "rewrite/pattern_set.h"

#include "ir/diagnostics.h"
#include "support/words.h"

bool tn_decline(tn_rewriter *rewriter, const char *reason) {
  rewriter->decline_reason = reason;
  return false;
}

static bool apply_native(const tn_pattern *pattern, tn_rewriter *rewriter, tn_op *op) {
  uint64_t edit_count = rewriter->edit_count;
  rewriter->insertion = (tn_insertion){op->block, op, op->location};
  rewriter->decline_reason = NULL;
  const tn_pattern *outer = rewriter->pattern;
  rewriter->pattern = pattern;
  bool has_applied = pattern->native.rewrite(rewriter, op, pattern->native.data);
  rewriter->pattern = outer;
  bool will_be_undone = !has_applied && rewriter->journal;
  if (UNLIKELY(has_applied != (rewriter->edit_count != edit_count)) && !will_be_undone)
    refuse_edit(rewriter, op, "ran the pattern '%s', which %s", pattern->name,
                has_applied ? "returned true without an edit" : "made an edit but returned false");
  return has_applied;
}

bool candidate_apply(const candidate *self, tn_rewriter *rewriter, tn_op *op) {
  if (!self->variant)
    return apply_native(self->pattern, rewriter, op);
  rule_attempt attempt;
  return rule_match(&attempt, self->variant, self->swaps, op) && rule_apply(&attempt, rewriter);
}

// Appends the text with each run of white space as one space.
static void append_on_one_line(buffer *out, tn_string text) {
  for (size_t i = 0; i < text.size; i++)
    if ((unsigned char)text.data[i] > ' ')
      append_char(out, text.data[i]);
    else if (i && (unsigned char)text.data[i - 1] > ' ')
      append_char(out, ' ');
}

bool pattern_apply(const tn_pattern *pattern, tn_rewriter *rewriter, tn_op *op, buffer *why_not) {
  if (!pattern->syntax) {
    bool has_applied = apply_native(pattern, rewriter, op);
    if (!has_applied && why_not)
      append(why_not, rewriter->decline_reason ? rewriter->decline_reason : "it gave no reason");
    return has_applied;
  }
  rule_attempt attempt;
  rule_miss nearest = {0};
  for (const rule *variant = pattern->variants; variant; variant = variant->next) {
    for (unsigned swaps = 0; swaps < variant->swap_count; swaps++) {
      if (rule_match(&attempt, variant, swaps, op) && rule_apply(&attempt, rewriter))
        return true;
      if (!nearest.source || attempt.miss.progress > nearest.progress)
        nearest = attempt.miss;
    }
  }
  if (why_not && nearest.source) {
    append_char(why_not, '\'');
    append_on_one_line(why_not, term_text(nearest.source));
    append_format(why_not, "' %s", nearest.reason);
  }
  return false;
}

// ---- What a pattern makes

void add_kind_once(kind_vector *kinds, tn_kind kind) {
  TN_FOR_EACH (known, *kinds)
    if (*known == kind)
      return;
  TN_PUSH(*kinds, kind);
}

void collect_kind(tn_string name, void *collector) {
  const kind_collector *self = collector;
  add_kind_once(self->kinds, kind_named(self->context, name));
}

// Only a dialect knows which op it makes for a constant, so it is asked for one of each likely
// type.
static void add_constant_kinds(const rule *variant, const rule_op *constant, tn_rewriter *rewriter,
                               kind_vector *kinds) {
  tn_context *context = rewriter->context;
  const expression *written = variant->slots.items[constant->results.items->slot].type;
  tn_types types =
      TN_TYPES(tn_integer_type(context, 32), tn_index_type(context), tn_float_type(context, "f32"));
  tn_type fixed = written->kind == EXPRESSION_LITERAL ? datum_type(&written->literal) : NULL;
  if (fixed)
    types = (tn_types){&fixed, 1};
  datum value = constant->constant->kind == EXPRESSION_LITERAL ? constant->constant->literal
                                                               : integer_datum(0);
  TN_FOR_EACH (type, types) {
    tn_attr attr = datum_constant(&value, *type);
    tn_value *made = attr ? create_rule_constant(variant, constant, rewriter, attr, *type) : NULL;
    if (made)
      add_kind_once(kinds, made->op->kind);
  }
}

void pattern_generates(const tn_pattern *pattern, kind_vector *kinds) {
  tn_context *context = pattern->part->context;
  visit_words(pattern->native.generates, collect_kind, &(kind_collector){context, kinds});
  tn_rewriter scratch;
  rewriter_init(&scratch, context);
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  for (const rule *variant = pattern->variants; variant; variant = variant->next) {
    TN_FOR_EACH (op, variant->made) {
      if (op->constant)
        add_constant_kinds(variant, op, &scratch, kinds);
      else
        add_kind_once(kinds, op->kind);
    }
  }
  hold_diagnostics(outer);
  drop_diagnostics(&held);
  rewriter_release(&scratch);
}
