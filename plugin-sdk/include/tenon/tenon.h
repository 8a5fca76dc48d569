// All of the SDK. base.h states the rules of ownership, lifetime and threads.
#ifndef TENON_TENON_H
#define TENON_TENON_H

#include <tenon/attributes.h>
#include <tenon/base.h>
#include <tenon/containers.h>
#include <tenon/context.h>
#include <tenon/dialect.h>
#include <tenon/dominance.h>
#include <tenon/ir.h>
#include <tenon/plugin.h>
#include <tenon/rewriter.h>
#include <tenon/symbols.h>
#include <tenon/syntax.h>
#include <tenon/text.h>
#include <tenon/traits.h>
#include <tenon/types.h>

#endif
