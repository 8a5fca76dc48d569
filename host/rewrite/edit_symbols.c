// Finding names for new symbols, and changing what references to a symbol say.
#include <tenon/symbols.h>

#include "rewrite/rewriter.h"
#include "support/buffer.h"

// ---- New names

static tn_attr numbered_name(tn_context *context, tn_string stem, size_t number) {
  buffer text = {0};
  append_string(&text, stem);
  if (number)
    append_format(&text, "_%zu", number - 1);
  tn_attr name = tn_string_attr(context, buffer_text(&text));
  TN_RELEASE(text);
  return name;
}

// Bisecting finds a free number after a taken one, so that many symbols of one stem stay cheap.
tn_attr tn_unique_symbol_name(const tn_op *table, tn_string stem) {
  tn_context *context = table->kind->context;
  size_t taken = 0, vacant = 0;
  for (; tn_symbol_lookup(table, numbered_name(context, stem, vacant)); vacant = 2 * vacant + 1)
    taken = vacant;
  while (vacant - taken > 1) {
    size_t middle = taken + (vacant - taken) / 2;
    *(tn_symbol_lookup(table, numbered_name(context, stem, middle)) ? &taken : &vacant) = middle;
  }
  return numbered_name(context, stem, vacant);
}

// ---- References

typedef struct renaming {
  const tn_op *symbol, *user;
  tn_attr name;
  tn_map renamed; // what has become of each of the user's attributes, which may be shared
} renaming;

// The symbol may be the last on the path, or a table that the path leads through.
static tn_attr rename_in_path(const renaming *self, tn_attr reference) {
  tn_attrs path = tn_symbol_ref_attr_path(reference);
  const tn_op *named = tn_symbol_resolve(self->user, path.items[0]);
  size_t position = 0;
  while (named && named != self->symbol && ++position < path.count)
    named = tn_symbol_lookup(named, path.items[position]);
  if (named != self->symbol)
    return reference;
  tn_attr *names = NEW_ARRAY(tn_attr, path.count);
  for (size_t i = 0; i < path.count; i++)
    names[i] = i == position ? self->name : path.items[i];
  reference = tn_symbol_ref_attr((tn_attrs){names, path.count});
  tn_free((void *)names);
  return reference;
}

// It recurses no deeper than attributes may nest.
static tn_attr rename_in(renaming *self, tn_attr attr) {
  if (!attr || !(attr_node(attr)->flags & NODE_HAS_SYMBOL_REF))
    return attr;
  if (attr_node(attr)->kind == TN_ATTR_SYMBOL_REF)
    return rename_in_path(self, attr);
  tn_attr renamed = tn_map_get(&self->renamed, attr);
  if (renamed)
    return renamed;
  tn_attrs old = tn_attr_children(attr);
  tn_attr *children = NEW_ARRAY(tn_attr, old.count);
  for (size_t i = 0; i < old.count; i++)
    children[i] = rename_in(self, old.items[i]);
  renamed = tn_attr_with_children(attr, (tn_attrs){children, old.count});
  tn_free((void *)children);
  tn_map_put(&self->renamed, attr, renamed);
  return renamed;
}

static void add_user(tn_op *user, void *users) { TN_PUSH(*(op_vector *)users, user); }

void tn_replace_symbol_uses(tn_rewriter *rewriter, const tn_op *symbol, tn_attr name) {
  if (!symbol || !tn_attr_is(name, TN_ATTR_STRING)) {
    refuse_edit(rewriter, symbol,
                "gave tn_replace_symbol_uses no symbol, or a name that is not a string attribute");
    return;
  }
  const tn_op *root = rewriter->scope ? rewriter->scope : root_of(symbol);
  op_vector users = {0};
  TN_PUSH(users, (tn_op *)root);
  renaming self = {.symbol = symbol, .name = name};
  for (size_t i = 0; i < users.count; i++) {
    tn_op *user = users.items[i];
    if (user == root || op_has(user, TN_SYMBOL_TABLE))
      tn_visit_symbol_users(user, add_user, &users);
    self.user = user;
    tn_map_clear(&self.renamed);
    const node *properties = attr_node(rename_in(&self, node_attr(user->properties)));
    tn_attr attributes = rename_in(&self, user->attributes);
    if ((properties != user->properties || attributes != user->attributes) &&
        begin_op_edit(rewriter, user)) {
      journal_set_attributes(rewriter->journal, user, properties, attributes);
      announce_change(rewriter, user);
    }
  }
  tn_map_release(&self.renamed);
  TN_RELEASE(users);
}
