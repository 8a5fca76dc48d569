// Locations. A tn_location is NULL if unknown, an offset into a source (source.h), a call site
// whose two offsets fit into the handle, or a node. Inlining thus interns few locations.
#include "ir/builtin.h"
#include "ir/source.h"

// Locations that passes make stay well within what the reader takes.
enum { DEEPEST_BUILT_LOCATION = NESTING_LIMIT / 2 };

const node *unknown_location(tn_context *context) {
  return builtin_node(context, TN_ATTR_UNKNOWN_LOCATION, NO_NODES, NO_BYTES);
}

// A pair has the callee's handle in its upper half. Its lower half is the caller's, shifted past
// the tag of an offset.
enum { HALF_BITS = 4 * sizeof(uintptr_t), PAIR_MASK = 3, PAIR_TAG = 2 };

static tn_location handle(uintptr_t bits) {
  return (tn_location)bits; // NOLINT(performance-no-int-to-ptr): it is never followed
}

static bool is_pair(tn_location location) { return ((uintptr_t)location & PAIR_MASK) == PAIR_TAG; }
static tn_location callee_of(tn_location pair) { return handle((uintptr_t)pair >> HALF_BITS); }
static tn_location caller_of(tn_location pair) {
  return handle((uintptr_t)pair << HALF_BITS >> (HALF_BITS + 1));
}

static bool fits_in_pair(tn_location location) {
  return location_is_offset(location) && !((uintptr_t)location >> (HALF_BITS - 1));
}

static const node *location_node(tn_context *context, tn_location location);

static const node *call_site_node(tn_context *context, tn_location callee, tn_location caller) {
  return builtin_node(context, TN_ATTR_CALL_SITE_LOCATION,
                      NODES(location_node(context, callee), location_node(context, caller)),
                      NO_BYTES);
}

static const node *location_node(tn_context *context, tn_location location) {
  if (!location)
    return unknown_location(context);
  if (is_pair(location))
    return call_site_node(context, callee_of(location), caller_of(location));
  if (location_is_offset(location))
    location = tn_file_location(context, source_position(context, location));
  return (const node *)location;
}

static tn_location node_location(const node *self) {
  return self->kind == TN_ATTR_UNKNOWN_LOCATION ? NULL : (tn_location)self;
}

tn_attr tn_location_attr(tn_context *context, tn_location location) {
  return node_attr(location_node(context, location));
}

tn_location tn_location_attr_value(tn_attr attr) { return node_location(attr_node(attr)); }

static const node *first_part_with_file(const node *self) {
  for (size_t i = self->kind == TN_ATTR_CALL_SITE_LOCATION ? 0 : 1; i < self->child_count; i++)
    if (self->children[i] && self->children[i]->flags & NODE_HAS_FILE_LOCATION)
      return self->children[i];
  return NULL;
}

tn_position tn_location_position(tn_context *context, tn_location location) {
  if (is_pair(location))
    location = callee_of(location);
  if (location_is_offset(location))
    return source_position(context, location);
  const node *self = (const node *)location;
  while (self && self->kind != TN_ATTR_FILE_LOCATION)
    self = first_part_with_file(self);
  if (!self)
    return (tn_position){.file = tn_str("")};
  const file_range *range = node_bytes(self);
  return (tn_position){node_text(self->children[0]), range->line, range->column};
}

tn_location tn_file_location(tn_context *context, tn_position position) {
  file_range range = {position.line, position.column, position.line, position.column};
  const node *file = attr_node(tn_string_attr(context, position.file));
  return node_location(builtin_node(context, TN_ATTR_FILE_LOCATION, NODES(file), BYTES_OF(range)));
}

tn_location tn_call_site_location(tn_context *context, tn_location callee, tn_location caller) {
  if (fits_in_pair(callee) && fits_in_pair(caller))
    return handle((uintptr_t)callee << HALF_BITS | (uintptr_t)caller << 1);
  const node *site = call_site_node(context, callee, caller);
  return site->depth > DEEPEST_BUILT_LOCATION ? callee : node_location(site);
}

typedef struct fusion {
  TN_VECTOR(const node *) children;
  tn_map seen; // used only once there are too many children to search
} fusion;

static bool is_new_part(fusion *self, const node *part) {
  enum { MOST_SEARCHED = 16 };
  for (size_t i = 1; i < MIN(self->children.count, MOST_SEARCHED); i++)
    if (self->children.items[i] == part)
      return false;
  if (self->children.count < MOST_SEARCHED)
    return true;
  size_t before = self->seen.count;
  tn_map_put(&self->seen, part, part);
  return self->seen.count > before;
}

static void add_part(fusion *self, const node *part) {
  if (is_new_part(self, part))
    TN_PUSH(self->children, part);
}

const node *fused_location(tn_context *context, node_list locations, const node *metadata) {
  fusion self = {0};
  TN_PUSH(self.children, metadata);
  TN_FOR_EACH (each, locations) {
    const node *part = *each;
    if (part->kind == TN_ATTR_FUSED_LOCATION && part->children[0] == metadata)
      for (size_t i = 1; i < part->child_count; i++)
        add_part(&self, part->children[i]);
    else if (part->kind != TN_ATTR_UNKNOWN_LOCATION)
      add_part(&self, part);
  }
  if (self.children.count == 1)
    TN_PUSH(self.children, unknown_location(context));
  const node *fused = !metadata && self.children.count == 2
                          ? self.children.items[1]
                          : builtin_node(context, TN_ATTR_FUSED_LOCATION,
                                         TN_AS(node_list, self.children), NO_BYTES);
  TN_RELEASE(self.children);
  tn_map_release(&self.seen);
  return fused;
}

tn_location tn_fused_location(tn_context *context, const tn_location *locations, size_t count,
                              tn_attr metadata) {
  const node **parts = NEW_ARRAY(const node *, count);
  for (size_t i = 0; i < count; i++)
    parts[i] = location_node(context, locations[i]);
  const node *fused = fused_location(context, (node_list){parts, count}, attr_node(metadata));
  tn_free((void *)parts);
  return count && fused->depth > DEEPEST_BUILT_LOCATION ? locations[0] : node_location(fused);
}
