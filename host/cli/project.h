// What a command works with: the settings of the INI files, and the plugins.
#ifndef TENON_CLI_PROJECT_H
#define TENON_CLI_PROJECT_H

#include <tenon/pipeline.h>
#include <tenon/registry.h>

#include "cli/flags.h"

// It starts as {0}, and gets its first members from the flags.
typedef struct project {
  const char *config_path;
  string_list plugin_paths;
  bool has_no_default_plugins;

  tn_config *config; // NULL if no INI file was read
  tn_snapshot *snapshot;
} project;

extern const flag project_flags[];

enum {
  PROJECT_FINDS_CONFIG = 1, // looks for tenon.ini from the current folder upwards
  PROJECT_RELOADS = 2,      // loads private copies of plugins, so that their files may change
  PROJECT_UNCHECKED = 4,    // does not hold the config against the plugins
  PROJECT_READS_STOCK = 8,  // reads the stock file even if it reads no other
};

// Reads the config and finds the plugins. False, with a report, on error; it must be closed in any
// case, and may then be opened again.
bool project_open(project *self, unsigned mode);
void project_close(project *self);

// The two halves of that. The first leaves a config even if it fails, for tenon_config_files.
bool project_read_config(project *self, unsigned mode);
bool project_find_plugins(project *self, unsigned mode);

// The files and folders that the second would look in, for the caller to release.
string_list project_plugin_places(project *self);

// Which pipeline a command is to run. It starts as {0}, which means `default`.
typedef struct pipeline_choice {
  const char *name, *text;
} pipeline_choice;

extern const flag pipeline_flags[];

// NULL, with a report, on error.
tn_pipeline *build_chosen_pipeline(pipeline_choice choice, const tn_pipeline_options *options);

// For building pipelines, with errors going to standard error.
tn_pipeline_options project_pipeline_options(const project *self);

#endif
