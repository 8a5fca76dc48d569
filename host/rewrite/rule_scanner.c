// The tokens and the expressions of the rule language.
#include "rewrite/rule_scanner.h"

#include <tenon/context.h>

// ---- Tokens

static inline void skip_space(scanner *self) {
  for (;;) {
    const char *at = self->at;
    while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
      at++;
    self->at = at;
    if (at[0] == '/' && at[1] == '/')
      self->at += strcspn(at, "\r\n");
    else if (at[0] == '\xC2' && at[1] == '\xA0') // a no-break space, as web pages have
      self->at += 2;
    else
      return;
  }
}

void scan_from(scanner *self, const char *at) {
  self->at = self->consumed = at;
  self->error = (syntax_error){0};
  self->depth = 0;
  skip_space(self);
}

void scan_fail(scanner *self, const char *at, const char *format, ...) {
  if (self->error.message)
    return;
  TN_FORMAT_MESSAGE(message, format);
  unsigned char first = (unsigned char)*at;
  if (at == self->at && at < self->end && (first < ' ' || first > '~'))
    (void)snprintf(message, sizeof message, "the byte 0x%02X cannot be in a rule; remove it",
                   first);
  self->error = (syntax_error){at, arena_copy(self->arena, message, strlen(message))};
  self->at = self->consumed = self->end;
}

void scan_fail_expecting(scanner *self, const char *what) {
  bool is_at_end = self->at == self->end;
  scan_fail(self, is_at_end ? self->consumed : self->at, "expected %s%s", what,
            is_at_end ? " before the end of the file" : "");
}

tn_string scan_take(scanner *self, size_t size) {
  tn_string token = {self->at, size};
  if (size) {
    self->consumed = self->at += size;
    skip_space(self);
  }
  return token;
}

void scan_fail_without(scanner *self, const char *token) {
  char *quoted = format_string("'%s'", token);
  scan_fail_expecting(self, quoted);
  tn_free(quoted);
}

static size_t word_size(const char *at) {
  size_t size = 0;
  while (is_word_character(at[size]))
    size++;
  return size;
}

tn_string scan_word(scanner *self) { return scan_take(self, word_size(self->at)); }

tn_string scan_name(scanner *self) {
  const char *at = self->at;
  size_t size = word_size(at);
  while (size && (at[size] == '.' || at[size] == '-' || at[size] == '/') &&
         is_word_character(at[size + 1]))
    size += 1 + word_size(at + size + 1);
  return scan_take(self, size);
}

// ---- Terms

term *term_begin(scanner *self, term_kind kind) {
  term *begun = ARENA_NEW(self->arena, term);
  begun->kind = kind;
  begun->start = self->at;
  return begun;
}

term *term_end(const scanner *self, term *begun) {
  begun->size = self->consumed > begun->start ? (uint32_t)(self->consumed - begun->start) : 0;
  return begun;
}

const term *read_terms(scanner *self, term *(*read)(scanner *self)) {
  term *first = read(self);
  for (term *last = first; scan_accept(self, ",");) {
    term *item = read(self);
    last->next = item;
    last = item;
  }
  return first;
}

const term *read_terms_until(scanner *self, term *(*read)(scanner *self), const char *closer) {
  const term *first = scan_sees(self, closer) ? NULL : read_terms(self, read);
  scan_expect(self, closer);
  return first;
}

bool scan_nest(scanner *self) {
  if (++self->depth > RULE_NESTING_LIMIT)
    scan_fail(self, self->at, "this is nested more than %d deep; split it up", RULE_NESTING_LIMIT);
  return !self->error.message;
}

term *read_value(scanner *self) {
  term *value = term_begin(self, TERM_VALUE);
  if (*self->at == '%' && word_size(self->at + 1))
    value->name = scan_take(self, 1 + word_size(self->at + 1));
  else
    scan_fail_expecting(self, "a value, such as '%x'");
  if (scan_accept(self, "..."))
    value->kind = TERM_PACK;
  return term_end(self, value);
}

// ---- Expressions

static void read_number(scanner *self, term *number) {
  const char *at = self->at;
  size_t size = word_size(at);
  if (at[size] == '.' && at[size + 1] != '.')
    size += 1 + word_size(at + size + 1);
  bool has_exponent = at[1] != 'x' && (at[size - 1] == 'e' || at[size - 1] == 'E');
  if (has_exponent && (at[size] == '-' || at[size] == '+'))
    size += 1 + word_size(at + size + 1);
  number->kind = TERM_NUMBER;
  number->name = scan_take(self, size);
}

static void read_quoted(scanner *self, term *quoted) {
  const char *at = self->at;
  size_t size = 1;
  while (at[size] && at[size] != *at && at[size] != '\n')
    size += *at == '"' && at[size] == '\\' && at[size + 1] ? 2 : 1;
  if (at[size] != *at) {
    scan_fail(self, at, "this %c is not closed on its line", *at);
    return;
  }
  quoted->kind = *at == '"' ? TERM_STRING : TERM_QUOTED;
  quoted->name = (tn_string){at + 1, size - 1};
  scan_take(self, size + 1);
}

static void read_word(scanner *self, term *word) {
  word->name = scan_word(self);
  if (!word->name.size) {
    scan_fail_expecting(self, "an expression");
  } else if (scan_accept(self, "(")) {
    word->kind = TERM_CALL;
    word->children = read_terms_until(self, read_expression, ")");
  } else if (is_capital(*word->name.data)) {
    word->kind = TERM_VARIABLE;
  }
}

term *read_primary(scanner *self) {
  char first = *self->at;
  if (first == '%')
    return read_value(self);
  term *primary = term_begin(self, TERM_WORD);
  if (!scan_nest(self))
    return primary;
  if (scan_accept(self, "(")) {
    *primary = *read_expression(self);
    scan_expect(self, ")");
  } else if (first == '-' || first == '~' || first == '!') {
    primary->kind = TERM_CALL;
    primary->name = scan_take(self, 1);
    primary->children = read_primary(self);
  } else if (first == '"' || first == '`') {
    read_quoted(self, primary);
  } else if (is_digit(first)) {
    read_number(self, primary);
  } else {
    read_word(self, primary);
  }
  self->depth--;
  return first == '(' ? primary : term_end(self, primary);
}

typedef struct binary_operator {
  const char *text;
  int tightness;
} binary_operator;

// Each comes before those that its text starts with.
static const binary_operator operators[] = {
    {"||", 1}, {"&&", 2}, {"<<", 7}, {">>", 7}, {"==", 3}, {"!=", 3},
    {"<=", 3}, {">=", 3}, {"<", 3},  {">", 3},  {"|", 4},  {"^", 5},
    {"&", 6},  {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},
};

static const binary_operator *next_operator(const scanner *self) {
  char first = *self->at;
  if (first == ')' || first == ',' || first == '}' || is_word_character(first))
    return NULL;
  for (size_t i = 0; i < TN_COUNT(operators); i++)
    if (first == *operators[i].text && scan_sees(self, operators[i].text))
      return &operators[i];
  return NULL;
}

static term *read_binary(scanner *self, int least_tightness) {
  const char *start = self->at;
  unsigned depth = self->depth;
  term *left = read_primary(self);
  for (const binary_operator *next;
       (next = next_operator(self)) && next->tightness >= least_tightness && scan_nest(self);) {
    term *call = term_begin(self, TERM_CALL);
    call->start = start;
    call->name = scan_take(self, strlen(next->text));
    call->children = left;
    left->next = read_binary(self, next->tightness + 1);
    left = term_end(self, call);
  }
  self->depth = depth;
  return left;
}

term *read_expression(scanner *self) { return read_binary(self, 0); }
