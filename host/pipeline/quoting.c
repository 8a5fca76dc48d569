#include "pipeline/quoting.h"

#include <ctype.h>

static bool is_quote(char character) { return character == '"' || character == '\''; }

static char closer_of(char bracket) {
  return (char)(bracket == '{' ? '}' : bracket == '(' ? ')' : bracket == '[' ? ']' : '\0');
}

tn_string trim(tn_string text) {
  const char *start = text.data, *end = string_end(text);
  while (start < end && is_blank(*start))
    start++;
  while (start < end && is_blank(end[-1]))
    end--;
  return string_between(start, end);
}

static const char *find_partner(tn_string text, const char *quote) {
  return memchr(quote + 1, *quote, (size_t)(string_end(text) - quote - 1));
}

static bool may_open_quote(tn_string text, const char *at) {
  return is_quote(*at) && (at == text.data || !isalnum((unsigned char)at[-1]));
}

const char *skip_quoted(tn_string text, const char *at) {
  const char *partner = may_open_quote(text, at) ? find_partner(text, at) : NULL;
  return (partner ? partner : at) + 1;
}

const char *find_closing(tn_string text, const char *open) {
  size_t depth = 0;
  for (const char *at = open; at < string_end(text); at = skip_quoted(text, at)) {
    depth += *at == *open;
    if (*at == closer_of(*open) && --depth == 0)
      return at;
  }
  return NULL;
}

// What follows the quoted or bracketed text at `at`. A bracket that is not closed takes all the
// rest.
static const char *skip_group(tn_string text, const char *at, const char *brackets) {
  if (*at && strchr(brackets, *at)) {
    const char *closing = find_closing(text, at);
    return closing ? closing + 1 : string_end(text);
  }
  const char *partner = is_quote(*at) ? find_partner(text, at) : NULL;
  return (partner ? partner : at) + 1;
}

const char *find_value_end(tn_string text, const char *at) {
  while (at < string_end(text) && !is_blank(*at))
    at = skip_group(text, at, "{");
  return at;
}

tn_string unwrap(tn_string text) {
  text = trim(text);
  if (text.size < 2)
    return text;
  const char *closing = is_quote(text.data[0]) ? find_partner(text, text.data)
                        : text.data[0] == '{'  ? find_closing(text, text.data)
                                               : NULL;
  return closing == string_end(text) - 1 ? trim(string_between(text.data + 1, closing)) : text;
}

void split_at_commas(tn_string text, string_views *parts) {
  const char *end = string_end(text);
  for (const char *at = text.data; text.size; at++) {
    const char *start = at;
    while (at < end && *at != ',')
      at = skip_group(text, at, "{([");
    TN_PUSH(*parts, unwrap(string_between(start, at)));
    if (at == end)
      break;
  }
}

static bool has_any_of(tn_string text, const char *characters) {
  for (; *characters; characters++)
    if (text.size && memchr(text.data, *characters, text.size))
      return true;
  return false;
}

// Whether braces around the value would close at its end, whatever came after them.
static bool fits_in_braces(tn_string value) {
  size_t depth = 0;
  for (const char *at = value.data; at < string_end(value); at = skip_quoted(value, at)) {
    if (may_open_quote(value, at) && !find_partner(value, at))
      return false;
    depth += *at == '{';
    if (*at == '}' && depth-- == 0)
      return false;
  }
  return depth == 0;
}

// The two characters to put around the value; "" if it needs none, and NULL if none will do.
static const char *wrapper_for(tn_string value) {
  if (value.size && !has_any_of(value, " \t\r\n,\"'{}()[]"))
    return "";
  if (fits_in_braces(value))
    return "{}";
  return !has_any_of(value, "\"") ? "\"\"" : !has_any_of(value, "'") ? "''" : NULL;
}

bool can_be_wrapped(tn_string value) { return wrapper_for(value) != NULL; }

void append_wrapped(buffer *out, tn_string value) {
  const char *wrapper = wrapper_for(value);
  size_t size = wrapper && *wrapper;
  append_bytes(out, wrapper, size);
  append_string(out, value);
  append_bytes(out, size ? wrapper + 1 : NULL, size);
}
