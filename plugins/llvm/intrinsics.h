// Shorthands for the tables of intrinsics.
#ifndef LLVM_INTRINSICS_H
#define LLVM_INTRINSICS_H

#include "llvm.h"

#define RESULT "res: llvm_type"
#define CALLED(list) "`(` " list " `)`" FUNCTIONAL_TYPE
#define PURE(op_name, inputs, outputs, ...)                                                        \
  { "intr." op_name, inputs, outputs, .traits = TN_PURE, __VA_ARGS__ }

#endif
