// Converting types, and the casts that join converted code to code that is not.
//
// The IR is well typed after every pattern. A cast *to the target* feeds a pattern an operand whose
// definition has not been converted; a cast *to the source* feeds users that have not been. When
// both sides of a cast have been converted, the two cancel.
#include <tenon/text.h>

#include "rewrite/legalizer.h"

static tn_legalizer *legalizer_of(const tn_rewriter *rewriter) {
  if (UNLIKELY(!rewriter->legalizer))
    misuse("a pattern that converts types was applied outside of a legalizer");
  return rewriter->legalizer;
}

const void *tn_target_data(const tn_rewriter *rewriter) {
  return legalizer_of(rewriter)->target.data;
}

// ---- Types

static const node *ask_target(tn_legalizer *self, tn_type type) {
  tn_type_list list = {0};
  bool converts = true;
  if (self->target.convert_type)
    converts = self->target.convert_type(self->rewriter, type, &list);
  else
    TN_PUSH(list, type);
  const node *answer = type_node(converts ? tn_tuple_type(self->context, TN_AS(tn_types, list))
                                          : tn_none_type(self->context));
  TN_RELEASE(list);
  tn_map_put(&self->types, type, answer);
  return answer;
}

static inline bool convert_one(tn_legalizer *self, tn_type type, tn_types *converted) {
  const node *answer = tn_map_get(&self->types, type);
  answer = LIKELY(answer) ? answer : ask_target(self, type);
  *converted = (tn_types){(const tn_type *)answer->children, answer->child_count};
  return answer->kind != NODE_TYPE + TN_TYPE_NONE;
}

static inline bool is_just(tn_types types, tn_type type) {
  return types.count == 1 && *types.items == type;
}

bool tn_converted_types(tn_rewriter *rewriter, tn_types types, tn_types *converted) {
  tn_legalizer *self = legalizer_of(rewriter);
  tn_types each;
  size_t count = 0;
  TN_FOR_EACH (type, types) {
    if (!convert_one(self, *type, &each))
      return false;
    count += each.count;
  }
  tn_type *items = ARENA_ARRAY(&self->views, tn_type, count), *next = items;
  TN_FOR_EACH (type, types) {
    convert_one(self, *type, &each);
    TN_FOR_EACH (part, each)
      *next++ = *part;
  }
  *converted = (tn_types){items, count};
  return true;
}

tn_type tn_converted_type(tn_rewriter *rewriter, tn_type type) {
  tn_types converted;
  return convert_one(legalizer_of(rewriter), type, &converted) && converted.count == 1
             ? *converted.items
             : NULL;
}

static bool all_stay(tn_legalizer *self, tn_values values) {
  tn_types converted;
  TN_FOR_EACH (value, values)
    if (!convert_one(self, (*value)->type, &converted) || !is_just(converted, (*value)->type))
      return false;
  return true;
}

bool tn_has_legal_types(tn_rewriter *rewriter, const tn_op *op) {
  tn_legalizer *self = legalizer_of(rewriter);
  for (size_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op_regions(op)[i])
      if (!all_stay(self, tn_block_arguments(block)))
        return false;
  return all_stay(self, tn_op_operands(op)) && all_stay(self, tn_op_results(op));
}

static tn_type first_unconvertible(tn_legalizer *self, tn_values values) {
  tn_types converted;
  TN_FOR_EACH (value, values)
    if (!convert_one(self, (*value)->type, &converted))
      return (*value)->type;
  return NULL;
}

tn_type unconvertible_type(tn_legalizer *self, const tn_op *op) {
  if (!self->target.convert_type)
    return NULL;
  tn_type type = first_unconvertible(self, tn_op_operands(op));
  return type ? type : first_unconvertible(self, tn_op_results(op));
}

// ---- Casts

static bool have_types(tn_values values, tn_types types) {
  for (size_t i = 0; values.count == types.count && i < values.count; i++)
    if (values.items[i]->type != types.items[i])
      return false;
  return values.count == types.count;
}

static tn_insertion after_definition(const tn_value *value) {
  tn_block *block = value_block(value);
  return (tn_insertion){block, value->op ? value->op->next : block->first_op,
                        tn_value_location(value)};
}

static tn_op *make_cast(tn_legalizer *self, tn_insertion place, tn_values inputs, tn_types types,
                        cast_direction direction) {
  tn_insertion before = self->rewriter->insertion;
  self->rewriter->insertion = place;
  tn_op *cast =
      TN_CREATE(self->rewriter, NULL, .kind = self->cast, .operands = inputs, .results = types);
  self->rewriter->insertion = before;
  TN_PUSH(self->casts, (known_cast){cast, direction});
  return cast;
}

static bool is_cast_of(const tn_op *cast, const tn_value *value) {
  return cast && !cast->is_erased && cast->operand_count == 1 && cast->operands[0] == value;
}

// `value` points into a list, so that it can be its own answer.
static tn_values converted_form(tn_legalizer *self, tn_value *const *value) {
  tn_types types;
  if (!convert_one(self, (*value)->type, &types) || is_just(types, (*value)->type))
    return (tn_values){value, 1};
  if (!types.count)
    return (tn_values){0};
  tn_op *cast = (*value)->op;
  if (cast && cast->kind == self->cast && cast->result_count == 1 &&
      have_types(tn_op_operands(cast), types)) {
    if (!self->casts.count || TN_LAST(self->casts).op != cast)
      TN_PUSH(self->casts, (known_cast){cast, LOOKED_THROUGH});
    return tn_op_operands(cast);
  }
  cast = tn_map_get(&self->target_casts, *value);
  if (!is_cast_of(cast, *value)) {
    cast = make_cast(self, after_definition(*value), (tn_values){value, 1}, types, TO_TARGET);
    tn_map_put(&self->target_casts, *value, cast);
  }
  return tn_op_results(cast);
}

tn_value *tn_converted_value(tn_rewriter *rewriter, tn_value *value) {
  tn_values converted = converted_form(legalizer_of(rewriter), &value);
  return converted.count == 1 ? converted.items[0] : NULL;
}

tn_values tn_converted_values(tn_rewriter *rewriter, tn_values values) {
  tn_legalizer *self = legalizer_of(rewriter);
  self->values.count = 0;
  TN_FOR_EACH (value, values) {
    tn_values converted = converted_form(self, value);
    TN_FOR_EACH (part, converted)
      TN_PUSH(self->values, *part);
  }
  return (tn_values){ARENA_KEEP(&self->views, self->values), self->values.count};
}

// Gives the users of each cast from `value` to the types of `converted` those values themselves.
static void cancel_casts(tn_legalizer *self, tn_value *value, tn_values converted) {
  TN_FOR_EACH_USE (use, value->first_use) {
    tn_op *cast = use->op;
    bool cancels = cast->kind == self->cast && cast->operand_count == 1 &&
                   cast->result_count == converted.count;
    for (size_t i = 0; cancels && i < converted.count; i++)
      cancels =
          cast->results[i]->type == converted.items[i]->type && converted.items[i]->op != cast;
    if (cancels)
      tn_replace(self->rewriter, cast, converted);
  }
}

// The first place in the block of `value` where all of `converted` are defined too. New ops nearly
// always stand shortly before the old one, which spares ordering the block.
static tn_insertion after_all(const tn_value *value, tn_values converted) {
  enum { NEARBY = 16 };
  tn_insertion place = after_definition(value);
  const tn_op *last = value->op;
  TN_FOR_EACH (each, converted) {
    const tn_op *op = (*each)->op, *ahead = op;
    for (size_t i = 0; i < NEARBY && ahead && ahead != last; i++)
      ahead = ahead->next;
    if (op && op->block == place.block &&
        (!last || (ahead && ahead != last ? tn_op_is_before(last, op) : !ahead))) {
      last = op;
      place.before = op->next;
    }
  }
  return place;
}

void tn_replace_uses_converted(tn_rewriter *rewriter, tn_value *value, tn_values converted) {
  tn_legalizer *self = legalizer_of(rewriter);
  if (!are_usable(rewriter, NULL, converted) || !are_usable(rewriter, NULL, TN_VALUES(value)))
    return;
  if (converted.count == 1 && converted.items[0]->type == value->type) {
    tn_replace_uses(rewriter, value, converted.items[0]);
    return;
  }
  cancel_casts(self, value, converted);
  if (value->first_use)
    tn_replace_uses(
        rewriter, value,
        make_cast(self, after_all(value, converted), converted, TN_TYPES(value->type), TO_SOURCE)
            ->results[0]);
}

static size_t converted_count(tn_legalizer *self, const tn_value *value) {
  tn_types types;
  return convert_one(self, value->type, &types) ? types.count : 1;
}

// Shares `converted` out among `values`. False, having refused, if there are too few or too many.
static bool replace_each(tn_legalizer *self, tn_values values, tn_values converted) {
  size_t total = 0;
  TN_FOR_EACH (value, values)
    total += converted_count(self, *value);
  if (total != converted.count)
    return refuse_edit(self->rewriter, NULL, "gave %zu converted values where %zu are needed",
                       converted.count, total);
  for (size_t i = 0, next = 0; i < values.count; i++) {
    size_t count = converted_count(self, values.items[i]);
    tn_replace_uses_converted(self->rewriter, values.items[i],
                              (tn_values){count ? converted.items + next : NULL, count});
    next += count;
  }
  return true;
}

void tn_replace_converted(tn_rewriter *rewriter, tn_op *op, tn_values converted) {
  if (replace_each(legalizer_of(rewriter), tn_op_results(op), converted))
    tn_erase(rewriter, op);
}

// ---- Signatures

bool tn_convert_arguments(tn_rewriter *rewriter, tn_block *block) {
  tn_legalizer *self = legalizer_of(rewriter);
  if (all_stay(self, tn_block_arguments(block)))
    return true;
  if (first_unconvertible(self, tn_block_arguments(block)))
    return tn_decline(rewriter, "the type of a block argument cannot be converted");
  size_t old_count = block->argument_count;
  for (size_t i = 0; i < old_count; i++) {
    tn_types types;
    convert_one(self, block->arguments[i]->type, &types);
    TN_FOR_EACH (type, types)
      tn_add_argument(rewriter, block, *type, tn_value_location(block->arguments[i]));
  }
  replace_each(self, (tn_values){block->arguments, old_count},
               (tn_values){block->arguments + old_count, block->argument_count - old_count});
  bool *is_old = ARENA_ARRAY(&self->views, bool, block->argument_count);
  memset(is_old, true, old_count);
  tn_erase_arguments(rewriter, block, is_old);
  return true;
}

// Each of the types that stand for an argument or a result gets its attributes.
static void spread_attrs(tn_legalizer *self, tn_op *function, const char *name,
                         tn_types old_types) {
  tn_attr old = tn_op_attr(function, name);
  if (!old)
    return;
  TN_VECTOR(tn_attr) spread = {0};
  for (size_t i = 0; i < old_types.count; i++) {
    tn_types types;
    convert_one(self, old_types.items[i], &types);
    for (size_t j = 0; j < types.count; j++)
      TN_PUSH(spread, tn_array_attr_items(old).items[i]);
  }
  tn_set_attr(self->rewriter, function, name,
              tn_array_attr(self->context, TN_AS(tn_attrs, spread)));
  TN_RELEASE(spread);
}

bool tn_convert_signature(tn_rewriter *rewriter, tn_op *function) {
  tn_legalizer *self = legalizer_of(rewriter);
  tn_type old = (tn_type)tn_op_attr(function, "function_type");
  if (!old || type_node(old)->kind != NODE_TYPE + TN_TYPE_FUNCTION)
    return tn_decline(rewriter, "it has no builtin function type");
  tn_types old_inputs = tn_function_type_inputs(old), old_results = tn_function_type_results(old);
  tn_types inputs, results;
  if (!tn_converted_types(rewriter, old_inputs, &inputs) ||
      !tn_converted_types(rewriter, old_results, &results))
    return tn_decline(rewriter, "a type in its signature cannot be converted");
  spread_attrs(self, function, "arg_attrs", old_inputs);
  spread_attrs(self, function, "res_attrs", old_results);
  tn_set_attr(rewriter, function, "function_type",
              tn_type_attr(tn_function_type(self->context, inputs, results)));
  tn_block *entry = function->region_count ? op_regions(function)->first_block : NULL;
  return !entry || tn_convert_arguments(rewriter, entry);
}

// ---- The end of a conversion

static bool materialize(tn_legalizer *self, tn_op *cast, tn_materializer make) {
  tn_type *types = ARENA_ARRAY(&self->views, tn_type, cast->result_count);
  tn_value **results = ARENA_ARRAY(&self->views, tn_value *, cast->result_count);
  for (size_t i = 0; i < cast->result_count; i++)
    types[i] = cast->results[i]->type;
  tn_insert_before(self->rewriter, cast);
  if (make(self->rewriter, tn_op_operands(cast), (tn_types){types, cast->result_count}, results)) {
    tn_replace(self->rewriter, cast, (tn_values){results, cast->result_count});
    return true;
  }
  const tn_value *used = cast->results[0];
  while (!used->first_use)
    used++;
  tn_error(self->context, cast->location,
           "the target '%s' cannot make a value of type '%s' from %s%s%s", self->target.name,
           tn_type_text(used->type), cast->operand_count ? "'" : "nothing",
           cast->operand_count ? tn_type_text(cast->operands[0]->type) : "",
           cast->operand_count > 1 ? "', ..."
           : cast->operand_count   ? "'"
                                   : "");
  tn_op_report(used->first_use->op, TN_NOTE, "still needs that value");
  return false;
}

// A later cast may use an earlier one, so the last go first.
bool settle_casts(tn_legalizer *self) {
  for (size_t i = self->casts.count; i--;) {
    tn_op *cast = self->casts.items[i].op;
    if (!cast->is_erased && !tn_op_has_uses(cast) && tn_can_edit(self->rewriter, cast))
      tn_erase(self->rewriter, cast);
  }
  for (size_t i = 0; i < self->casts.count; i++) {
    known_cast cast = self->casts.items[i];
    tn_materializer make = cast.direction == TO_TARGET   ? self->target.to_target
                           : cast.direction == TO_SOURCE ? self->target.to_source
                                                         : NULL;
    if (make && !cast.op->is_erased && tn_op_has_uses(cast.op) && !materialize(self, cast.op, make))
      return false;
  }
  return true;
}
