// The ways in which `reduce` makes IR smaller. They know no dialect: each just tries an edit, and
// the verifier says whether the result will do.
#ifndef TENON_CLI_REDUCE_CUTS_H
#define TENON_CLI_REDUCE_CUTS_H

#include <tenon/tenon.h>

// A place where a cut can be made.
typedef struct site {
  tn_op *op;
  size_t index; // of a region, a successor, an operand or an attribute
} site;

typedef TN_VECTOR(site) site_list;

typedef struct cut {
  const char *name; // of what it removes
  // How many sites the op has.
  size_t (*count)(const tn_op *op);
  // Its op has not been erased.
  void (*apply)(tn_rewriter *rewriter, site where);
  bool goes_in_batches; // many sites are worth trying at once
} cut;

// The coarsest first. It ends with an entry that is all zero.
extern const cut cuts[];

site_list find_sites(const cut *self, tn_op *module);
void apply_cut(const cut *self, tn_op *module, const site *sites, size_t count);

#endif
