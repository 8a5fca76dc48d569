// Mistakes in an entry of a dialect's table that its strings do not show one by one.
#ifndef TENON_IR_TABLE_CHECK_H
#define TENON_IR_TABLE_CHECK_H

#include "ir/schema.h"

// These say what is wrong, in text for the caller to free, or return NULL.
char *schema_mistake(const schema *self, const tn_string *variable_names);
// `owner` is NULL for the interfaces of a dialect as a whole.
char *interface_mistake(const tn_interface *list, const schema *owner);

#endif
