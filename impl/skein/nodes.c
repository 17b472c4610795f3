#include "impl/skein/nodes.h"

#include <pthread.h>
#include <signal.h>

enum {
    MAX_THREADS = 64,
    /* Less input than this takes about as long as starting a thread. */
    MIN_THREAD_BYTES = 256 * 1024,
};

/* The work of one thread. */
struct share {
    uint8_t *results;
    const struct skein_plan *plan;
    struct skein_nodes nodes;
    pthread_t thread;
    bool started;
};

static struct skein_nodes some_nodes(const struct skein_nodes *nodes, size_t first, size_t count)
{
    struct skein_nodes some = *nodes;
    some.position += first * nodes->node_bytes;
    some.data += first * nodes->node_bytes;
    some.count = count;
    return some;
}

static void hash_one(uint8_t *result, const struct skein_plan *plan, const struct skein_nodes *node)
{
    struct ubi ubi = {.tweak = {node->position, node->flags | UBI_FIRST}};
    memcpy(ubi.chain.words, node->chain, plan->size);
    ubi_update(&ubi, plan, node->data, node->node_bytes);
    ubi_finish(&ubi, plan, 0);
    skein_chain_to_bytes(result, &ubi.chain, plan->size);
    wipe(&ubi, sizeof ubi);
}

static void hash_on_this_thread(uint8_t *results, const struct skein_plan *plan,
                                const struct skein_nodes *nodes)
{
    const struct skein_lanes_kernel *kernel = plan->lanes;
    size_t done = 0;

    if (kernel && nodes->count >= kernel->break_even) {
        uint8_t batch[MAX_BATCH_BYTES];
        while (nodes->count - done >= kernel->break_even) {
            const struct skein_nodes some =
                some_nodes(nodes, done, min_size(nodes->count - done, kernel->lanes));
            kernel->hash_nodes(batch, &some, plan->size / 8);
            memcpy(results + done * plan->size, batch, some.count * plan->size);
            done += some.count;
        }
        wipe_stack(kernel->nodes_stack);
        wipe(batch, kernel->lanes * plan->size);
    }
    for (; done < nodes->count; done++) {
        const struct skein_nodes one = some_nodes(nodes, done, 1);
        hash_one(results + done * plan->size, plan, &one);
    }
}

static void *hash_share(void *argument)
{
    const struct share *share = argument;
    hash_on_this_thread(share->results, share->plan, &share->nodes);
    return NULL;
}

NEVER_INLINE void hash_on_threads(uint8_t *results, const struct skein_plan *plan,
                                  const struct skein_nodes *nodes, size_t threads)
{
    const size_t lanes = plan->lanes ? plan->lanes->lanes : 1;
    const size_t each = (nodes->count + threads * lanes - 1) / (threads * lanes) * lanes;
    struct share shares[MAX_THREADS];
    size_t count = 0;
    sigset_t all_signals, callers_signals;
    int callers_cancellation;

    /* The program's signal handlers stay on its own threads, and the workers' data stays alive. */
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &callers_cancellation);
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &callers_signals);
    for (size_t first = 0; first < nodes->count; first += each, count++) {
        struct share *share = &shares[count];
        share->results = results + first * plan->size;
        share->plan = plan;
        share->nodes = some_nodes(nodes, first, min_size(each, nodes->count - first));
        share->started = count > 0 && pthread_create(&share->thread, NULL, hash_share, share) == 0;
    }
    pthread_sigmask(SIG_SETMASK, &callers_signals, NULL);

    for (size_t i = 0; i < count; i++)
        if (!shares[i].started)
            hash_share(&shares[i]);
    for (size_t i = 0; i < count; i++)
        if (shares[i].started)
            pthread_join(shares[i].thread, NULL);
    pthread_setcancelstate(callers_cancellation, NULL);
}

void skein_hash_nodes(uint8_t *results, const struct skein_plan *plan,
                      const struct skein_nodes *nodes, size_t threads)
{
    threads = min_size(threads, nodes->count * nodes->node_bytes / MIN_THREAD_BYTES);
    if (threads > 1)
        hash_on_threads(results, plan, nodes, min_size(threads, MAX_THREADS));
    else
        hash_on_this_thread(results, plan, nodes);
}
