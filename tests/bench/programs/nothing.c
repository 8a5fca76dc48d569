// A pass that does nothing, so that all its time is the pass manager's.
#include <tenon/tenon.h>

static bool run(tn_pass *pass, tn_op *op) { return pass && op; }

static const tn_pass_def nothing = {TN_PASS_SIZES, .name = "nothing", .run = run};

TN_PLUGIN("nothing", "1.0", "pass:nothing") { return tn_register_pass(plugin, &nothing); }
