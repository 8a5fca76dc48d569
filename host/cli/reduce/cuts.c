// Where a value is removed but still used, a *stand-in* takes its place: an argument of the
// function if one has that type, or else a result of a cast from nothing, which is valid in any
// dialect.
#include "cli/reduce/cuts.h"

#include "ir/schema.h"

static const char cast_name[] = "builtin.unrealized_conversion_cast";

typedef TN_VECTOR(tn_value *) value_list;
typedef TN_VECTOR(tn_block *) block_list;

// ---- Stand-ins

// The entry block that all in `block` can see.
static tn_block *outermost_entry(const tn_block *block) {
  while (!tn_op_has(tn_block_parent(block), TN_ISOLATED))
    block = tn_op_block(tn_block_parent(block));
  return tn_region_first_block(tn_block_region(block));
}

static bool is_stand_in(const tn_op *op) {
  return tn_op_is(op, cast_name) && !tn_op_operands(op).count;
}

static tn_value *with_type(tn_values values, tn_type type) {
  TN_FOR_EACH (value, values)
    if (tn_value_type(*value) == type)
      return *value;
  return NULL;
}

static tn_value *stand_in(tn_rewriter *rewriter, const tn_block *near, tn_type type) {
  tn_block *entry = outermost_entry(near);
  tn_value *found = with_type(tn_block_arguments(entry), type);
  if (found)
    return found;
  tn_insertion insertion = tn_get_insertion(rewriter);
  tn_insert_at_start(rewriter, entry);
  found = TN_CREATE_VALUE(rewriter, cast_name, .results = TN_TYPES(type));
  tn_set_insertion(rewriter, insertion);
  return found;
}

static void replace_by_stand_ins(tn_rewriter *rewriter, tn_values values) {
  TN_FOR_EACH (value, values)
    if (tn_value_first_use(*value))
      tn_replace_uses(rewriter, *value,
                      stand_in(rewriter, tn_value_block(*value), tn_value_type(*value)));
}

// Makes one cast, with one result for each type in use, of all that lead the block.
static void merge_stand_ins(tn_rewriter *rewriter, tn_block *entry) {
  tn_op *end = tn_block_first_op(entry);
  tn_type_list types = {0};
  tn_map positions = {0};
  for (; is_stand_in(end); end = tn_op_next(end)) {
    tn_values results = tn_op_results(end);
    TN_FOR_EACH (result, results)
      if (tn_value_first_use(*result) && !tn_map_get(&positions, tn_value_type(*result))) {
        tn_map_put(&positions, tn_value_type(*result), *result);
        TN_PUSH(types, tn_value_type(*result));
      }
  }
  tn_set_insertion(rewriter, (tn_insertion){entry, end, NULL});
  tn_op *merged =
      types.count ? TN_CREATE(rewriter, cast_name, .results = TN_AS(tn_types, types)) : end;
  for (tn_op *old; (old = tn_block_first_op(entry)) != merged;) {
    tn_values results = tn_op_results(old);
    TN_FOR_EACH (result, results)
      if (tn_value_first_use(*result))
        tn_replace_uses(rewriter, *result,
                        with_type(tn_op_results(merged), tn_value_type(*result)));
    tn_erase(rewriter, old);
  }
  TN_RELEASE(types);
  tn_map_release(&positions);
}

// ---- Ops

static void remove_op(tn_rewriter *rewriter, site where) {
  replace_by_stand_ins(rewriter, tn_op_results(where.op));
  tn_erase(rewriter, where.op);
}

static size_t is_symbol(const tn_op *op) { return tn_symbol_name(op) != NULL; }

// Stand-ins go by themselves once they are unused.
static size_t is_plain_op(const tn_op *op) {
  bool may_end_block = tn_op_has(op, TN_TERMINATOR) || tn_op_successors(op).count;
  return !may_end_block && !(is_stand_in(op) && !tn_op_previous(op) && tn_op_has_uses(op));
}

typedef struct dangling_search {
  const tn_op *user;
  const tn_map *removed;
  bool is_dangling;
} dangling_search;

static void check_reference(tn_attr reference, void *data) {
  dangling_search *search = data;
  search->is_dangling |= tn_map_get(search->removed, TN_LAST(tn_symbol_ref_attr_path(reference))) &&
                         !tn_symbol_resolve(search->user, reference);
}

// The calls of a function go with it.
static void remove_users(tn_rewriter *rewriter, tn_op *module, const tn_map *removed) {
  site_list users = {0};
  TN_FOR_EACH_NESTED (op, module) {
    dangling_search search = {op, removed, false};
    tn_op_visit_symbol_refs(op, check_reference, &search);
    if (search.is_dangling && !is_symbol(op))
      TN_PUSH(users, (site){.op = op});
  }
  TN_FOR_EACH (user, users)
    if (!tn_op_is_erased(user->op))
      remove_op(rewriter, *user);
  TN_RELEASE(users);
}

// ---- Regions and blocks

static size_t count_regions(const tn_op *op) {
  return tn_op_has(op, TN_ISOLATED) ? 0 : tn_op_region_count(op);
}

static void move_all_but_last(tn_rewriter *rewriter, tn_block *block) {
  TN_FOR_EACH_OP (op, block)
    if (tn_op_next(op) || is_plain_op(op))
      tn_move(rewriter, op);
}

// Puts what the region's first block holds in place of the op.
static void unwrap_region(tn_rewriter *rewriter, site where) {
  tn_block *block = tn_region_first_block(tn_op_region(where.op, where.index));
  if (!block)
    return;
  replace_by_stand_ins(rewriter, tn_block_arguments(block));
  tn_insert_before(rewriter, where.op);
  move_all_but_last(rewriter, block);
  remove_op(rewriter, where);
}

static void erase_unreachable(tn_rewriter *rewriter, tn_region *region) {
  block_list blocks = {0};
  TN_FOR_EACH_BLOCK (block, region)
    if (!tn_block_is_reachable(block))
      TN_PUSH(blocks, block);
  TN_FOR_EACH (block, blocks) {
    replace_by_stand_ins(rewriter, tn_block_arguments(*block));
    TN_FOR_EACH_OP (op, *block)
      replace_by_stand_ins(rewriter, tn_op_results(op));
  }
  tn_erase_blocks(rewriter, TN_AS(tn_blocks, blocks));
  TN_RELEASE(blocks);
}

static size_t is_branch(const tn_op *op) { return tn_op_successors(op).count > 0; }

// Puts a copy of an op that leaves the region, such as a return, in place of a branch.
static void end_early(tn_rewriter *rewriter, site where) {
  tn_block *block = tn_op_block(where.op);
  const tn_op *exit = NULL;
  TN_FOR_EACH_BLOCK (other, tn_block_region(block))
    if (!exit && tn_block_last_op(other) && !is_branch(tn_block_last_op(other)))
      exit = tn_block_last_op(other);
  if (!exit)
    return;
  tn_insert_before(rewriter, where.op);
  tn_op *copy = tn_clone(rewriter, exit, NULL);
  for (size_t i = 0; i < tn_op_operands(copy).count; i++)
    tn_set_operand(rewriter, copy, i,
                   stand_in(rewriter, block, tn_value_type(tn_op_operand(copy, i))));
  remove_op(rewriter, where);
  erase_unreachable(rewriter, tn_block_region(block));
}

static size_t ends_later_block(const tn_op *op) {
  return !tn_op_next(op) && tn_block_previous(tn_op_block(op));
}

// Lets the entry block go straight on with the ops of a later one, and end as that does.
static void skip_to_block(tn_rewriter *rewriter, site where) {
  tn_block *block = tn_op_block(where.op), *entry = tn_region_first_block(tn_block_region(block));
  tn_op *branch = tn_block_last_op(entry);
  replace_by_stand_ins(rewriter, tn_block_arguments(block));
  tn_insert_before(rewriter, branch);
  move_all_but_last(rewriter, block);
  tn_clone(rewriter, where.op, NULL);
  remove_op(rewriter, (site){.op = branch});
  erase_unreachable(rewriter, tn_block_region(entry));
}

static size_t has_later_blocks(const tn_op *op) {
  return tn_op_region_count(op) &&
         tn_region_first_block(tn_op_region(op, 0)) != tn_region_last_block(tn_op_region(op, 0));
}

static void drop_unreachable(tn_rewriter *rewriter, site where) {
  for (size_t i = 0; i < tn_op_region_count(where.op); i++)
    erase_unreachable(rewriter, tn_op_region(where.op, i));
}

// ---- Operands, signatures and attributes

static size_t count_operands(const tn_op *op) { return tn_op_operands(op).count; }

static void drop_operand(tn_rewriter *rewriter, site where) {
  tn_values operands = tn_op_operands(where.op);
  value_list kept = {0};
  for (size_t i = 0; i < operands.count; i++)
    if (i != where.index)
      TN_PUSH(kept, operands.items[i]);
  tn_set_operands(rewriter, where.op, TN_AS(tn_values, kept));
  TN_RELEASE(kept);
}

enum { DROP_UNUSED_ARGUMENTS, DROP_RESULTS, PASS_STAND_INS, SIGNATURE_SITES };

static size_t count_signature_parts(const tn_op *op) {
  tn_attr type = tn_op_attr(op, "function_type");
  return tn_op_has(op, TN_FUNCTION) && tn_attr_is(type, TN_ATTR_TYPE) &&
                 tn_type_kind_of(tn_type_attr_value(type)) == TN_TYPE_FUNCTION &&
                 tn_region_first_block(tn_op_region(op, 0))
             ? SIGNATURE_SITES
             : 0;
}

static void pass_stand_ins(tn_rewriter *rewriter, tn_block *entry) {
  const tn_op *first = tn_block_first_op(entry);
  tn_values values = is_stand_in(first) ? tn_op_results(first) : (tn_values){0};
  TN_FOR_EACH (value, values)
    tn_replace_uses(rewriter, *value,
                    tn_add_argument(rewriter, entry, tn_value_type(*value), NULL));
}

static void shrink_signature(tn_rewriter *rewriter, site where) {
  tn_region *body = tn_op_region(where.op, 0);
  if (where.index == PASS_STAND_INS)
    pass_stand_ins(rewriter, tn_region_first_block(body));
  tn_values arguments = tn_block_arguments(tn_region_first_block(body));
  tn_types results =
      tn_function_type_results(tn_type_attr_value(tn_op_attr(where.op, "function_type")));
  bool drops_results = where.index == DROP_RESULTS, *is_dropped = NEW_ARRAY(bool, arguments.count);
  tn_type_list inputs = {0};
  for (size_t i = 0; i < arguments.count; i++) {
    is_dropped[i] = !drops_results && !tn_value_first_use(arguments.items[i]);
    if (!is_dropped[i])
      TN_PUSH(inputs, tn_value_type(arguments.items[i]));
  }
  tn_erase_arguments(rewriter, tn_region_first_block(body), is_dropped);
  TN_FOR_EACH_BLOCK (block, body)
    if (drops_results && tn_op_has(tn_block_last_op(block), TN_RETURN_LIKE))
      tn_set_operands(rewriter, tn_block_last_op(block), (tn_values){0});
  tn_type type = tn_function_type(tn_op_context(where.op), TN_AS(tn_types, inputs),
                                  drops_results ? (tn_types){0} : results);
  tn_set_attr(rewriter, where.op, "function_type", tn_type_attr(type));
  tn_set_attr(rewriter, where.op, drops_results ? "res_attrs" : "arg_attrs", NULL);
  TN_RELEASE(inputs);
  tn_free(is_dropped);
}

// The name of the op's attribute at `*index`, counting those that could be absent. If it has too
// few, this gives NULL, having counted `*index` down by their number.
static const char *attribute_at(const tn_op *op, size_t *index) {
  const field_list *slots =
      op->kind->schema ? &op->kind->schema->fields[FIELD_ATTR] : &(field_list){0};
  TN_FOR_EACH (slot, *slots) {
    tn_attr value = tn_op_property(op, slot->position);
    if (value && value != slot->default_value &&
        (slot->arity != FIELD_ONE || slot->default_value) && !(*index)--)
      return slot->name.data;
  }
  const tn_attr dictionaries[] = {tn_op_properties(op), tn_op_discardable_attrs(op)};
  for (size_t i = 0; i < TN_COUNT(dictionaries); i++) {
    tn_named_attrs entries = tn_attr_is(dictionaries[i], TN_ATTR_DICTIONARY)
                                 ? tn_dictionary_attr_entries(dictionaries[i])
                                 : (tn_named_attrs){0};
    if (*index < entries.count)
      return tn_string_attr_value(entries.items[*index].name).data;
    *index -= entries.count;
  }
  return NULL;
}

static size_t count_attributes(const tn_op *op) {
  size_t left = SIZE_MAX;
  attribute_at(op, &left);
  return SIZE_MAX - left;
}

static void drop_attribute(tn_rewriter *rewriter, site where) {
  tn_set_attr(rewriter, where.op, attribute_at(where.op, &where.index), NULL);
}

// ---- All cuts

const cut cuts[] = {
    {"functions", is_symbol, remove_op, true},
    {"ops", is_plain_op, remove_op, true},
    {"unreachable blocks", has_later_blocks, drop_unreachable, true},
    {"branches", is_branch, end_early, false},
    {"blocks", ends_later_block, skip_to_block, false},
    {"regions", count_regions, unwrap_region, false},
    {"signatures", count_signature_parts, shrink_signature, false},
    {"operands", count_operands, drop_operand, false},
    {"attributes", count_attributes, drop_attribute, true},
    {0},
};

site_list find_sites(const cut *self, tn_op *module) {
  site_list sites = {0};
  for (tn_op *op = self->apply == drop_attribute ? module : tn_walk_next(module, module); op;
       op = tn_walk_next(module, op))
    for (size_t i = 0, count = self->count(op); i < count; i++)
      TN_PUSH(sites, (site){op, i});
  return sites;
}

// The last site goes first, so that those of one op keep their indices.
void apply_cut(const cut *self, tn_op *module, const site *sites, size_t count) {
  tn_rewriter *rewriter = tn_rewriter_create(tn_op_context(module));
  tn_map removed_symbols = {0};
  while (count--) {
    tn_attr name = tn_op_is_erased(sites[count].op) ? NULL : tn_symbol_name(sites[count].op);
    if (!tn_op_is_erased(sites[count].op))
      self->apply(rewriter, sites[count]);
    if (name && tn_op_is_erased(sites[count].op))
      tn_map_put(&removed_symbols, name, name);
  }
  if (removed_symbols.count)
    remove_users(rewriter, module, &removed_symbols);
  for (tn_op *op = module; op; op = tn_walk_next(module, op))
    for (size_t i = 0; tn_op_has(op, TN_ISOLATED) && i < tn_op_region_count(op); i++)
      if (tn_region_first_block(tn_op_region(op, i)))
        merge_stand_ins(rewriter, tn_region_first_block(tn_op_region(op, i)));
  tn_map_release(&removed_symbols);
  tn_rewriter_destroy(rewriter);
}
