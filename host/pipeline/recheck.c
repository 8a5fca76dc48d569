// Verifying again only what has changed.
#include <tenon/symbols.h>

#include "ir/verify.h"
#include "pipeline/command.h"
#include "pipeline/run.h"

bool tenon_is_valid(tn_op *op) {
  held_diagnostics held = {0}, *outer = hold_diagnostics(&held);
  bool is_valid = tn_verify(op);
  hold_diagnostics(outer);
  drop_diagnostics(&held);
  return is_valid;
}

static bool verify_job(run_worker *worker, job *self, const visit *outer) {
  (void)worker, (void)outer;
  gather_symbol_users(self->op, &self->symbol_users);
  return tn_verify(self->op);
}

static bool verify_job_symbols(run_worker *worker, job *self, const visit *outer) {
  (void)worker, (void)outer;
  return verify_symbol_users(self->symbol_users);
}

static bool verify_surroundings(run_worker *worker, tn_op *op, job_list changed, bool is_reshaped) {
  if (is_reshaped)
    return verify_around_isolated_ops(op);
  return !tn_nearest_symbol_table(op) || run_jobs(worker, changed, verify_job_symbols, NULL);
}

bool verify_edits(run_worker *worker, tn_op *op, const tn_map *touched, bool touched_symbols) {
  const tn_block *body = touched && op->region_count == 1 ? op_regions(op)->first_block : NULL;
  if (!body || body->next || 2 * touched->count > body->op_count)
    return tn_verify(op);
  bool is_reshaped = touched_symbols || tn_map_get(touched, op);
  job_list changed = {0};
  FOR_EACH_OP (child, body)
    if (tn_map_get(touched, child)) {
      is_reshaped |= !op_has(child, TN_ISOLATED) || child->operand_count || child->result_count;
      if (child->region_count)
        TN_PUSH(changed, (job){.op = child});
    }
  bool is_valid = run_jobs(worker, changed, verify_job, NULL) &&
                  verify_surroundings(worker, op, changed, is_reshaped);
  release_jobs(&changed);
  return is_valid;
}

bool verify_after_jobs(run_worker *worker, tn_op *op, job_list jobs) {
  bool is_reshaped = false;
  job_list changed = {0};
  TN_FOR_EACH (each, jobs)
    if (each->changes.any && !each->op->is_erased) {
      is_reshaped |= each->changes.to_symbols || each->op->result_count;
      TN_PUSH(changed, *each);
    }
  bool is_valid = !changed.count || verify_surroundings(worker, op, changed, is_reshaped);
  TN_RELEASE(changed);
  return is_valid;
}
