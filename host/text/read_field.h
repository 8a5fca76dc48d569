// Reading one field, in the way that its definition implies.
#ifndef TENON_TEXT_READ_FIELD_H
#define TENON_TEXT_READ_FIELD_H

#include "text/format.h"
#include "text/op_reader.h"

// Whether the next token can start the field, or what follows the name of a type or an attribute.
bool field_is_next(tn_parser *parser, const field *part, bool is_qualified);
bool data_body_is_next(tn_parser *parser, const schema *defined);

// An optional or variadic field that is not there is left empty.
bool read_field(tn_parser *parser, const field *part, bool is_qualified);
// The same for an attribute, which must be there.
bool read_attr_field(tn_parser *parser, const field *slot, bool is_qualified);
bool read_operands(tn_parser *parser, group_draft *group);
// `part` is NULL for all operands or all results. `stripped` is as in an element.
bool read_types(tn_parser *parser, group_draft *group, const field *part, const schema *stripped);

#endif
