// All of the SDK. base.h states the rules of ownership, lifetime and threads.
#ifndef TENON_TENON_H
#define TENON_TENON_H

#include <tenon/alias.h>
#include <tenon/analysis.h>
#include <tenon/attributes.h>
#include <tenon/base.h>
#include <tenon/config.h>
#include <tenon/containers.h>
#include <tenon/context.h>
#include <tenon/conversion.h>
#include <tenon/dialect.h>
#include <tenon/dominance.h>
#include <tenon/instrumentation.h>
#include <tenon/interfaces.h>
#include <tenon/ir.h>
#include <tenon/lists.h>
#include <tenon/numbers.h>
#include <tenon/pass.h>
#include <tenon/patterns.h>
#include <tenon/pipeline.h>
#include <tenon/plugin.h>
#include <tenon/registry.h>
#include <tenon/rewriter.h>
#include <tenon/slots.h>
#include <tenon/symbols.h>
#include <tenon/syntax.h>
#include <tenon/text.h>
#include <tenon/traits.h>
#include <tenon/types.h>

#endif
