// The analysis group "alias": whether two addresses can name the same memory. `cse` asks it.
//
// A plugin adds an implementation by registering a tn_analysis_def of this group whose `table` is
// a tn_alias_analysis. A project chooses among them in tenon.ini.
#ifndef TENON_ALIAS_H
#define TENON_ALIAS_H

#include <tenon/base.h>

#define TN_ALIAS_GROUP "alias"

typedef struct tn_alias_analysis {
  size_t size;
  // False only if no access through `a` can touch memory that one through `b` touches. `result` is
  // the analysis's, and is used by one thread at a time. The pass that asks may have erased or
  // merged ops since it was worked out.
  bool (*may_alias)(void *result, const tn_value *a, const tn_value *b);
} tn_alias_analysis;

#endif
