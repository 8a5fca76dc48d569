// The places that plugins come from, and the files that are in them.
#ifndef TENON_REGISTRY_SCAN_H
#define TENON_REGISTRY_SCAN_H

#include "registry/plugin_file.h"
#include "registry/reports.h"
#include "support/paths.h"

typedef struct search_place {
  char *path;          // absolute
  tn_severity missing; // how bad it is if it does not exist; TN_REMARK is not reported
} search_place;

typedef struct search_plan {
  TN_VECTOR(search_place) places;
  string_list disabled;
} search_plan;

typedef TN_VECTOR(plugin_file *) file_list;

search_plan search_plan_create(const tn_search *search);
void search_plan_release(search_plan *self);
string_list search_plan_places(const search_plan *self);

typedef struct scan_options {
  bool is_first; // of this plan, so that missing places and old problems are news
  bool in_place;
  const string_list *unsettled; // files to leave as they were, present or not; or NULL
} scan_options;

// Brings `files` up to date and into the order of the search, and moves those that are gone to
// `gone`.
void scan(const search_plan *plan, const scan_options *options, file_list *files, file_list *gone,
          reports *problems);

#endif
