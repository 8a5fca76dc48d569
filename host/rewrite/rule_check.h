// The rule checker, for the command. tn_check_rules is its public face.
#ifndef TENON_REWRITE_RULE_CHECK_H
#define TENON_REWRITE_RULE_CHECK_H

#include <tenon/registry.h>

#include "support/memory.h"

// tn_check_rules for an entry of the kind "rules" in the context's snapshot.
HOST_API bool tenon_check_rule_entry(tn_context *context, const tn_entry *entry);

// The same for a rule file, which need not be a plugin in service.
HOST_API bool tenon_check_rule_file(tn_context *context, const char *path);

#endif
