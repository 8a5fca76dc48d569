// Ending the process when a plugin crashes, calls exit() or runs out of time: with status 3, and a
// message that says who did it.
#ifndef TENON_CLI_DEBUG_FAULTS_H
#define TENON_CLI_DEBUG_FAULTS_H

#include <tenon/instrumentation.h>

// Call it first, on the main thread, and again in a forked child. The process must then end by
// end_process() or _exit().
void catch_faults(void);
_Noreturn void end_process(int status);

// Has a fault start this program anew with these arguments, in place of the damaged process. They
// end with NULL, and must last until the next call. With NULL the process just ends.
void restart_after_fault(char *const *arguments);

// Limits the time of each pass. It has no hooks if `*seconds`, which must outlast the run, is 0.
tn_instrumentation_def timeout_instrumentation(const double *seconds);

#endif
