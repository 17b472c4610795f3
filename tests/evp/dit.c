/*
 * AArch64's DIT bit is set while Seine works, and is as the caller had it afterwards. The secrets
 * lie on a closed page, and the first touch of it reports the state that it was made in.
 */
#include "impl/dit.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "provider/threads.h"
#include "tests/support/evp.h"

enum {
    SECRET_BYTES = 4096,
    SHORT = 64,
};

static uint8_t *secret, result[2 * SHORT];
static volatile sig_atomic_t touches, touches_without_dit;

/* Before 8.1, qemu has the bit but leaves it off the list of features. The ID register shows it. */
unsigned long getauxval(unsigned long type)
{
    unsigned long (*real)(unsigned long) =
        (unsigned long (*)(unsigned long))dlsym(RTLD_NEXT, "getauxval");
    const unsigned long value = real(type);
    uint64_t features = 0;

    if (type == AT_HWCAP && value & HWCAP_CPUID)
        __asm__ volatile("mrs %0, id_aa64pfr0_el1" : "=r"(features));
    return features >> 48 & 15 ? value | DIT_BIT : value;
}

static void open_page(int signal_number, siginfo_t *info, void *context)
{
    if ((size_t)((uint8_t *)info->si_addr - secret) >= SECRET_BYTES)
        _exit(1);
    touches++;
    touches_without_dit += !(((ucontext_t *)context)->uc_mcontext.pstate & DIT_BIT);
    mprotect(secret, SECRET_BYTES, PROT_READ | PROT_WRITE);
}

static void close_page(void)
{
    /* Here, because cmocka installs a handler of its own for each test. */
    const struct sigaction action = {.sa_sigaction = open_page, .sa_flags = SA_SIGINFO};
    assert_int_equal(sigaction(SIGSEGV, &action, NULL), 0);
    touches = touches_without_dit = 0;
    assert_int_equal(mprotect(secret, SECRET_BYTES, PROT_NONE), 0);
}

/* Takes the result of a call on the secret, and closes the page for the next. */
static void expect_held(int ok)
{
    assert_true(ok && touches > 0);
    assert_int_equal(touches_without_dit, 0);
    assert_false(dit_is_set());
    close_page();
}

static void the_check_sees_a_touch_without_it(void **state)
{
    close_page();
    *(volatile uint8_t *)secret = 0;
    assert_int_equal(touches_without_dit, 1);
}

static void ciphers_hold_it(void **state)
{
    EVP_CIPHER_CTX *context = new_cipher("TWOFISH-256-CBC", true);
    int written;

    close_page();
    expect_held(EVP_CIPHER_CTX_set_params(context, PARAMS(OCTETS("family-key", secret, 32))));
    expect_held(EVP_EncryptInit_ex2(context, NULL, secret, result, NULL));
    expect_held(EVP_EncryptUpdate(context, result, &written, secret, SHORT));
    expect_held(EVP_Cipher(context, result, secret, SHORT) > 0);
    expect_held(EVP_EncryptFinal_ex(context, secret, &written));
    EVP_CIPHER_CTX_free(context);
}

static void digests_hold_it(void **state)
{
    EVP_MD_CTX *context = new_digest("SKEIN-512-512", NULL);

    close_page();
    expect_held(EVP_DigestUpdate(context, secret, SHORT));
    expect_held(EVP_DigestFinal_ex(context, secret, NULL));
    EVP_MD_CTX_free(context);
}

static void note_workers_bit(void *is_set, bool on_callers_thread)
{
    if (!on_callers_thread)
        *(bool *)is_set = dit_is_set();
}

/* Workers block every signal, so a closed page cannot tell of them. */
static void a_trees_workers_hold_it(void **state)
{
    bool is_set = false;
    run_on_threads(2, note_workers_bit, &is_set);
    assert_true(is_set);
}

static void macs_hold_it(void **state)
{
    EVP_MAC_CTX *context = new_mac("TWOFISH-256-CMAC");
    size_t written;

    close_page();
    expect_held(EVP_MAC_CTX_set_params(context, PARAMS(OCTETS("key", secret, 32))));
    expect_held(EVP_MAC_init(context, secret, 32, NULL));
    expect_held(EVP_MAC_update(context, secret, SHORT));
    expect_held(EVP_MAC_final(context, secret, &written, 16));
    EVP_MAC_CTX_free(context);
}

static void kdfs_and_generators_hold_it(void **state)
{
    EVP_KDF_CTX *kdf = new_kdf(algorithm_names(OSSL_OP_KDF)[0]);
    EVP_RAND_CTX *source = new_seed_source(result, sizeof result);
    EVP_RAND_CTX *generator = new_rand(algorithm_names(OSSL_OP_RAND)[0], source);

    close_page();
    expect_held(EVP_KDF_CTX_set_params(kdf, PARAMS(OCTETS("key", secret, 32))));
    expect_held(EVP_KDF_derive(kdf, secret, SHORT, NULL));
    expect_held(EVP_RAND_instantiate(generator, 0, 0, secret, SHORT, NULL));
    expect_held(EVP_RAND_generate(generator, secret, SHORT, 0, 0, NULL, 0));
    EVP_KDF_CTX_free(kdf);
    EVP_RAND_CTX_free(generator);
    EVP_RAND_CTX_free(source);
}

static void a_callers_own_setting_stays(void **state)
{
    HOLD_DIT();
    digest_of("SKEIN-512-512", NULL, result, SHORT, result, SHORT);
    assert_true(dit_is_set());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_sees_a_touch_without_it),
        cmocka_unit_test(ciphers_hold_it),
        cmocka_unit_test(digests_hold_it),
        cmocka_unit_test(a_trees_workers_hold_it),
        cmocka_unit_test(macs_hold_it),
        cmocka_unit_test(kdfs_and_generators_hold_it),
        cmocka_unit_test(a_callers_own_setting_stays),
    };

    if (!cpu_has_dit())
        return EXIT_SKIP;
    secret = mmap(NULL, SECRET_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return cmocka_run_group_tests(tests, load_seine, unload_seine);
}
