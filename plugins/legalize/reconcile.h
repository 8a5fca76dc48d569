#ifndef LEGALIZE_RECONCILE_H
#define LEGALIZE_RECONCILE_H

#include <tenon/tenon.h>

extern const tn_pass_def reconcile_pass;

#endif
