#!/bin/bash
# What seine-setup cannot change safely, it leaves untouched, and says why.
# shellcheck source=tests/setup/common.sh
. "$SEINE_SOURCE/tests/setup/common.sh"

echo FIPS
for line in 'default_properties = fips=yes' 'default_properties = "x=1, FIPS = yes"' \
    'default_properties = fips' 'fips_mode = yes'; do
    given_sample redhat '[evp_properties]' "$line"
    expect_refusal "demands FIPS" enable
done
printf '[provider_sect]\nfips = fips_sect\n[fips_sect]\nactivate = 1\n' >fips.cnf
given_sample upstream ".include $scratch/fips.cnf"
expect_refusal 'demands FIPS, by "fips = fips_sect"' enable
given_sample renamed '[node_start]' 'alg_section = evp' '[evp]' 'default_properties = fips=yes'
expect_refusal "demands FIPS" enable
given_sample redhat '[evp_properties]' 'default_properties = ?fips=yes'
setup enable

echo "files that are not understood"
given <<<$'a = 1\n[broken'
for command in enable disable status; do
    expect_refusal "missing close square bracket at line 2" $command
done
given < <(printf 'a\0=\0001\0\n\0')
expect_refusal UTF-16 enable
given < <(tr '\n' '\r' <"$samples/debian.cnf")
expect_refusal "CR alone" enable
given <<<'openssl_conf = absent'
expect_refusal "[absent], which is missing" enable
given <<<$'openssl_conf =\xc2\xa0start\n[start]'
expect_refusal "[<no-break space>start]" enable
given_sample debian '[openssl_init]' 'no_such_module = req'
expect_refusal "even without Seine" enable
given_sample debian '# BEGIN seine-setup'
expect_refusal "found 1 and 0" disable
given_sample debian '# END seine-setup' '# BEGIN seine-setup'
expect_refusal "repair or remove" enable
given_sample upstream '[provider_sect]' 'base = on' '[on]' 'activate = 1'
expect_refusal "leaves the default provider off" enable

echo "files that cannot be replaced"
given_sample debian
expect_refusal "No such file" enable --config etc/absent.cnf
expect_refusal "not a regular file" enable --config etc
OPENSSL_CONF='' expect_refusal "OPENSSL_CONF is empty" enable
ln "$config" etc/twin.cnf
expect_refusal "hard links" enable

echo "failed trials"
given_sample debian
OPENSSL_MODULES=$scratch/no-modules expect_refusal "no-modules/seine.so: No such file" enable
given_sample debian '[seine_provider]' 'cpu = z80'
expect_refusal 'cpu is "z80"' enable
given_sample redhat '[evp_properties]' 'default_properties = provider=default'
expect_refusal "Seine would not work" enable
given_sample debian '[seine_provider]' 'legacy-names = no'
expect_refusal '"legacy-names = yes" in [seine_provider] by hand' enable --legacy-names

echo "random numbers from Seine"
for lines in 'random = skein-512-prng' $'random = CTR-DRBG\ncipher = TWOFISH-256-CTR' \
    'properties = provider=seine'; do
    given_sample debian
    setup enable
    append '[openssl_init]' 'random = dice' '[dice]' "$lines"
    expect_refusal "random numbers depend on Seine" disable
done
edit 's/^properties = .*/random = HASH-DRBG\ndigest = SHA256/'
setup disable

echo "Seine turned on by hand"
given <"$SEINE_SOURCE/conf/seine.cnf"
setup enable
expect_output "already on"
expect_original
expect_refusal "by hand" enable --legacy-names
expect_refusal "remove them by hand" disable
