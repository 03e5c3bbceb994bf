/* What a log says about the recursion that made it, in words for someone who is learning. */
#include "base/error.h"
#include "trace/log.h"

static bool was_open(const traced_call *earlier, const traced_call *later) {
  return earlier->ended > later->began;
}

static bool met_limit(const rec_trace *trace) {
  return trace->summary.outcome == REC_TRACE_STOPPED_CALLS ||
         trace->summary.outcome == REC_TRACE_STOPPED_TIME || trace->overflowed;
}

/* The store holds, for each different call, its first occurrence and its latest outermost one. */
static rec_status find_repeat(const rec_trace *trace, store *seen, uint32_t i, uint32_t *original) {
  const traced_call *call = &trace->calls.items[i];
  *original = NO_CALL;
  /* A partial likeness is evidence only where it would explain why the run never ended. */
  bool is_partial = call->fingerprint & FINGERPRINT_PARTIAL;
  if (is_partial && !met_limit(trace))
    return REC_OK;
  uint64_t key[2] = {(uint64_t)call->name << 32 | call->args, call->fingerprint};
  size_t known = seen->count, id;
  TRY(store_add(seen, key, &id));
  uint64_t *first = store_value(seen, id), *latest = first + 1;
  if (id == known) {
    *first = *latest = i;
  } else if (was_open(&trace->calls.items[*latest], call)) {
    *original = (uint32_t)*latest;
  } else {
    *original = is_partial ? NO_CALL : (uint32_t)*first;
    *latest = i;
  }
  return REC_OK;
}

rec_status trace_find_repeats(rec_trace *trace, uint32_t *originals) {
  store seen = store_open(&trace->memory, 2, 2);
  rec_status status = REC_OK;
  for (uint32_t i = 0; i < trace->calls.count && status == REC_OK; i++)
    status = find_repeat(trace, &seen, i, &originals[i]);
  store_close(&seen);
  return status;
}

static void append_call(rec_error *message, const rec_trace *trace, size_t i) {
  rec_bytes name = pool_get(&trace->texts, trace->calls.items[i].name);
  caption args = NEW_CAPTION;
  caption_add(&args, pool_get(&trace->texts, trace->calls.items[i].args));
  error_append(message, "%.*s(%.*s)", (int)name.size, name.data, (int)args.size, args.text);
}

static bool find_no_progress(const rec_trace *trace, const uint32_t *originals,
                             rec_error *message) {
  const traced_call *calls = trace->calls.items;
  for (size_t i = 0; i < trace->calls.count; i++) {
    if (originals[i] == NO_CALL || !was_open(&calls[originals[i]], &calls[i]))
      continue;
    append_call(message, trace, i);
    error_append(message,
                 " made no progress: it was called at depth %u with %s arguments as the call "
                 "at depth %u, which was still waiting for it. Each call must move its arguments "
                 "closer to a base case.",
                 calls[i].depth,
                 calls[i].fingerprint & FINGERPRINT_PARTIAL ? "what look like the same"
                                                            : "the same",
                 calls[originals[i]].depth);
    return true;
  }
  return false;
}

static bool find_no_base_case(const rec_trace *trace, rec_error *message) {
  if (!met_limit(trace) || trace->calls.count == 0)
    return false;
  size_t count = trace->calls.count;
  for (size_t i = 0; i < count; i++)
    if (trace->calls.items[i].ending == REC_EVENT_RETURN)
      return false;
  error_append(message, "No base case was reached: the limit came before any call returned. ");
  append_call(message, trace, 0);
  if (count == 1) {
    error_append(message, " was still running. Look for a loop that never ends.");
    return true;
  }
  error_append(message, " called ");
  append_call(message, trace, 1);
  if (count > 2) {
    error_append(message, ", and so on to ");
    append_call(message, trace, count - 1);
  }
  error_append(message, ". Check that some case returns without recursing, and that the arguments "
                        "move towards it and cannot step over it.");
  return true;
}

/* `again` is zeroed room for a count for each call. */
static bool find_repeated_work(const rec_trace *trace, const uint32_t *originals, uint32_t *again,
                               rec_error *message) {
  const traced_call *calls = trace->calls.items;
  size_t repeats = 0, worst = 0;
  for (size_t i = 0; i < trace->calls.count; i++) {
    if (originals[i] == NO_CALL || was_open(&calls[originals[i]], &calls[i]))
      continue;
    repeats++;
    if (++again[originals[i]] > again[worst])
      worst = originals[i];
  }
  if (repeats == 0)
    return false;
  append_call(message, trace, worst);
  error_append(message,
               " was worked out %u times, and %zu of the %zu calls repeated one that had already "
               "finished. Remembering each result (memoisation) would save that work.",
               again[worst] + 1, repeats, trace->calls.count);
  return true;
}

static size_t list_findings(rec_trace *trace, const uint32_t *originals, uint32_t *scratch) {
  rec_error *messages = memset(trace->messages, 0, FINDING_KINDS * sizeof *messages);
  const bool found[FINDING_KINDS] = {
      find_no_progress(trace, originals, &messages[REC_NO_PROGRESS]),
      find_no_base_case(trace, &messages[REC_NO_BASE_CASE]),
      find_repeated_work(trace, originals, scratch, &messages[REC_REPEATED_WORK])};
  size_t count = 0;
  for (int kind = 0; kind < FINDING_KINDS; kind++)
    if (found[kind])
      trace->findings[count++] = (rec_finding){(rec_finding_kind)kind, messages[kind].message};
  return count;
}

rec_status rec_trace_diagnose(rec_trace *trace, const rec_finding **findings, size_t *count,
                              rec_error *error) {
  *findings = trace->findings;
  *count = 0;
  if (!trace->messages)
    trace->messages = memory_new(&trace->memory, FINDING_KINDS, sizeof *trace->messages);
  uint32_t *originals = memory_new(&trace->memory, 2 * trace->calls.count, sizeof *originals);
  rec_status status =
      originals && trace->messages ? trace_find_repeats(trace, originals) : REC_NO_MEMORY;
  if (status == REC_OK)
    *count = list_findings(trace, originals, originals + trace->calls.count);
  memory_free(&trace->memory, originals);
  return error_finish(error, status);
}
