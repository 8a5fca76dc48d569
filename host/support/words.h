// Lists of words with spaces between them, as dialect tables and hooks give names.
#ifndef TENON_SUPPORT_WORDS_H
#define TENON_SUPPORT_WORDS_H

#include <tenon/base.h>

// `list` may be NULL.
static inline bool word_list_has(const char *list, tn_string word) {
  for (const char *at = list; at && word.size && (at = strchr(at, word.data[0])); at++)
    if ((at == list || at[-1] == ' ') && strncmp(at, word.data, word.size) == 0 &&
        (at[word.size] == ' ' || at[word.size] == '\0'))
      return true;
  return false;
}

static inline void visit_words(const char *list, void (*visit)(tn_string word, void *data),
                               void *data) {
  for (const char *at = list; at && *(at += strspn(at, " ")); at += strcspn(at, " "))
    visit((tn_string){at, strcspn(at, " ")}, data);
}

// Takes the first word off `*list`, which may be NULL. It is empty after the last.
static inline tn_string next_word(const char **list) {
  const char *start = *list ? *list + strspn(*list, " ") : "";
  tn_string word = {start, strcspn(start, " ")};
  *list = start + word.size;
  return word;
}

#endif
