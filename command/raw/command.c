/* seine raw. */
#include "command/commands.h"
#include "command/raw/message.h"
#include "command/raw/sectors.h"

int raw_command(int argc, char **argv)
{
    struct raw_request request;
    struct transfer transfer;

    read_raw_request(&request, argc, argv);
    transfer_open(&transfer, &request.options, request.path, request.options.key_file,
                  request.encrypting ? CIPHERTEXT : PLAINTEXT);
    input_skip(&transfer.input, request.skip);
    if (request.length != UNKNOWN_SIZE)
        input_limit(&transfer.input, request.length);

    transfer_start(&transfer);
    if (request.sector_size)
        crypt_sectors(&transfer, &request);
    else
        crypt_message(&transfer, &request);
    raw_request_clear(&request);
    transfer_finish(&transfer);
    return 0;
}
