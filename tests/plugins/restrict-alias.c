// A third implementation of the alias group: different values never alias.
#include <tenon/tenon.h>

static bool may_alias(void *result, const tn_value *a, const tn_value *b) {
  (void)result;
  return a == b;
}

static const tn_alias_analysis table = {sizeof(table), may_alias};

static const tn_analysis_def analysis = {
    .size = sizeof(analysis),
    .name = "restrict-alias",
    .summary = "Different values never alias",
    .group = TN_ALIAS_GROUP,
    .table = &table,
};

TN_PLUGIN("restrict-alias", "1.0", "analysis:restrict-alias needs analysis-group:alias") {
  return tn_register_analysis(plugin, &analysis);
}
