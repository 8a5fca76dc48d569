// The one representation of types and attributes: an interned, immutable node with a kind, child
// nodes and bytes. Whatever walks, compares, rebuilds or caches them is thus written once.
//
// A type is its own type attribute, so tn_type and tn_attr both point at nodes, and an array of
// children can be viewed as tn_types, tn_attrs or tn_named_attrs.
#ifndef TENON_IR_NODE_H
#define TENON_IR_NODE_H

#include <pthread.h>
#include <stdatomic.h>

#include <tenon/attributes.h>
#include <tenon/types.h>

#include "support/memory.h"

// The deepest that regions, types, attributes or expressions may nest. Code may recurse that far.
enum { NESTING_LIMIT = TN_MAX_NESTING };

// An attribute's node kind is its tn_attr_kind; a type's is NODE_TYPE plus its tn_type_kind.
enum {
  NODE_PROPERTIES = 32, // a defined op's properties: one child, or NULL, for each in its schema
  NODE_OP_NAME,         // these three have a `companion`
  NODE_TYPE_NAME,
  NODE_ATTR_NAME,
  NODE_AFFINE_EXPRESSION,
  NODE_KEPT_ALIAS, // an alias's name and its value, as the text of an undefined dialect uses them
  NODE_BINDING,    // a key of tn_context_bind, whose `companion` is its value
  NODE_TYPE = 64,
};

// Each NODE_HAS flag passes from a node to all that hold it.
enum {
  NODE_HAS_ALIAS = 1, // it has an alias, a number or a resource that the writer must first collect
  NODE_HAS_SYMBOL_REF = 2,
  NODE_HAS_HANDLE = 4, // a `distinct` attribute or a resource
  NODE_HAS_FILE_LOCATION = 8,
  NODE_IS_ABBREVIATED =
      16, // it has NODE_HAS_ALIAS by itself, so its text is short where it is used
};

typedef struct node {
  tn_context *context;
  const struct schema *schema;     // of properties, or of a dialect's type or attribute
  _Atomic(const void *) companion; // what a name stands for, once that has been looked up
  _Atomic uint64_t satisfied;      // a bit for each constraint that it is known to meet
  size_t byte_count;
  uint32_t child_count;
  uint32_t serial; // counts the nodes that have NODE_HAS_ALIAS, for the writer's tables
  uint32_t weight; // the nodes and words that its text spells out; it stops at UINT32_MAX
  uint16_t depth;  // 1 without children; it stops growing past NESTING_LIMIT
  uint8_t kind;
  uint8_t flags;
  const struct node *children[]; // any may be NULL; the bytes and a NUL follow, 8-byte aligned
} node;

typedef struct node_key {
  uint8_t kind;
  uint8_t flags; // those that the node has by itself; they must follow from the rest of the key
  const struct schema *schema;
  const node *const *children;
  size_t child_count;
  const void *bytes;
  size_t byte_count;
} node_key;

// The one node with this key. Finding a node that exists takes no lock.
const node *node_intern(tn_context *context, const node_key *key);

// As tn_context_bind, for the NODE_BINDING with this key.
const void *node_bind(tn_context *context, const node_key *key, const void *value);

static inline const void *node_bytes(const node *self) {
  return self->children + self->child_count;
}
static inline tn_string node_text(const node *self) {
  return (tn_string){node_bytes(self), self->byte_count};
}
static inline bool node_is_type(const node *self) { return self->kind >= NODE_TYPE; }

static inline const node *type_node(tn_type type) { return (const node *)type; }
static inline const node *attr_node(tn_attr attr) { return (const node *)attr; }
static inline tn_type node_type(const node *self) { return (tn_type)self; }
static inline tn_attr node_attr(const node *self) { return (tn_attr)self; }
static inline const tn_attr *node_attrs(const node *self) {
  return (const tn_attr *)self->children;
}

enum { INTERNER_SHARDS = 8, COMMON_NODES = 160 };

typedef struct interner {
  _Atomic(const node *) common[COMMON_NODES]; // scalar types and the like, found without hashing
  _Atomic uint64_t distinct_count;
  _Atomic uint32_t next_serial;
  struct interner_shard {
    _Atomic(struct node_table *) table;
    char apart[CACHE_LINE]; // or each new node would take `table` out of the other threads' caches
    pthread_mutex_t lock;   // guards the rest, and every store to the table
    size_t count;
    tn_arena arena;
    char apart_from_next[CACHE_LINE];
  } shards[INTERNER_SHARDS];
} interner;

void interner_init(interner *nodes);
void interner_release(interner *nodes);

#endif
