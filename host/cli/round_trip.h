// --verify-roundtrip, which finds the ops whose printers and parsers disagree.
#ifndef TENON_CLI_ROUND_TRIP_H
#define TENON_CLI_ROUND_TRIP_H

#include <tenon/ir.h>

// Whether the module, written in the custom and in the generic form, reads back as it is. If not,
// that is reported in its context.
bool verify_round_trip(tn_op *module);

#endif
