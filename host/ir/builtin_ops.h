// The ops of the builtin dialect, the only one that the host itself defines.
#ifndef TENON_IR_BUILTIN_OPS_H
#define TENON_IR_BUILTIN_OPS_H

#include <tenon/dialect.h>

extern const tn_dialect_def builtin_dialect;

#endif
