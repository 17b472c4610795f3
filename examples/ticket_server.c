/*
 * A TLS server whose session tickets are encrypted with Twofish and authenticated with HMAC-Skein.
 * The connections themselves use OpenSSL's own cipher suites: a provider cannot add one.
 *
 *     ticket-server CERTIFICATE KEY TICKET_KEY_FILE CONNECTIONS
 *
 * It listens on a free loopback port, prints the port, and stops after that many connections.
 * `openssl rand 80` makes a ticket key file.
 */
#include <netinet/in.h>
#include <openssl/core_names.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support.h"

static struct {
    unsigned char name[16], mac_key[32], cipher_key[32];
} ticket_keys;

static EVP_CIPHER *twofish;

/* What OpenSSL wants the callback to return. */
enum {
    TICKET_ERROR = -1,
    TICKET_UNKNOWN = 0,
    TICKET_OK = 1,
    TICKET_OK_AND_RENEW = 2,
};

static int prepare_ticket(SSL *connection, unsigned char name[16], unsigned char *iv,
                          EVP_CIPHER_CTX *cipher, EVP_MAC_CTX *hmac, int issuing)
{
    char digest[] = "SKEIN-512-256";
    const OSSL_PARAM params[] = {
        OSSL_PARAM_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, sizeof digest - 1),
        OSSL_PARAM_octet_string(OSSL_MAC_PARAM_KEY, ticket_keys.mac_key,
                                sizeof ticket_keys.mac_key),
        OSSL_PARAM_END,
    };

    if (issuing) {
        memcpy(name, ticket_keys.name, sizeof ticket_keys.name);
        if (RAND_bytes(iv, EVP_CIPHER_get_iv_length(twofish)) <= 0)
            return TICKET_ERROR;
    } else if (memcmp(name, ticket_keys.name, sizeof ticket_keys.name) != 0) {
        return TICKET_UNKNOWN;
    }
    if (!EVP_CipherInit_ex2(cipher, twofish, ticket_keys.cipher_key, iv, issuing, NULL) ||
        !EVP_MAC_CTX_set_params(hmac, params))
        return TICKET_ERROR;
    /* A TLS 1.3 client uses each ticket once, so it needs another. */
    return !issuing && SSL_version(connection) >= TLS1_3_VERSION ? TICKET_OK_AND_RENEW : TICKET_OK;
}

static void read_ticket_keys(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file && fread(&ticket_keys, sizeof ticket_keys, 1, file) == 1 && fclose(file) == 0,
            "the ticket key file must hold 80 bytes");
}

static SSL_CTX *new_server(const char *certificate, const char *key)
{
    SSL_CTX *server = SSL_CTX_new(TLS_server_method());
    require(server && SSL_CTX_use_certificate_chain_file(server, certificate) > 0 &&
                SSL_CTX_use_PrivateKey_file(server, key, SSL_FILETYPE_PEM) > 0 &&
                SSL_CTX_set_tlsext_ticket_key_evp_cb(server, prepare_ticket),
            "cannot load the certificate and its key");
    SSL_CTX_set_session_cache_mode(server, SSL_SESS_CACHE_OFF); /* only a ticket can resume */
    return server;
}

static int listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    require(listener >= 0 && bind(listener, (struct sockaddr *)&address, size) == 0 &&
                listen(listener, 8) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    require(printf("%d\n", ntohs(address.sin_port)) > 0 && fflush(stdout) == 0, "cannot write");
    return listener;
}

static void serve(SSL_CTX *server, int client)
{
    SSL *connection = SSL_new(server);
    if (connection && SSL_set_fd(connection, client) && SSL_accept(connection) > 0) {
        const char *reply = SSL_session_reused(connection) ? "resumed session\n" : "new session\n";
        if (SSL_write(connection, reply, (int)strlen(reply)) > 0)
            SSL_shutdown(connection);
    }
    SSL_free(connection);
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: ticket-server CERTIFICATE KEY TICKET_KEY_FILE CONNECTIONS");
    const unsigned long long connections = parse_number(argv[4]);
    require(signal(SIGPIPE, SIG_IGN) != SIG_ERR, "cannot ignore SIGPIPE");
    twofish = EVP_CIPHER_fetch(NULL, "TWOFISH-256-CBC", NULL);
    require(twofish, "Seine is not active");
    read_ticket_keys(argv[3]);

    SSL_CTX *server = new_server(argv[1], argv[2]);
    const int listener = listen_on_loopback();
    for (unsigned long long i = 0; i < connections; i++) {
        const int client = accept(listener, NULL, NULL);
        require(client >= 0, "cannot accept a connection");
        serve(server, client);
        close(client);
    }
    close(listener);
    SSL_CTX_free(server);
    EVP_CIPHER_free(twofish);
    return 0;
}
