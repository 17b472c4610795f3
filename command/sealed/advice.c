#include "command/sealed/advice.h"

#include <inttypes.h>

#include "command/common/text.h"

const char *advice_on_header(enum header_fault fault)
{
    switch (fault) {
    case HEADER_IS_VALID:
        break;
    case HEADER_IS_EMPTY:
        return "not a Seine file: it is empty";
    case HEADER_IS_NEWER:
        return "the file has a newer format; upgrade Seine to open it";
    case HEADER_IS_IN_UTF16:
        return "this Seine file was saved as text, in UTF-16, as Windows PowerShell's > does; "
               "write it again with -o";
    case HEADER_HAS_OTHER_LINE_END:
        return "this Seine file had its line ends changed, as FTP, git or PowerShell do in text "
               "mode; copy it again as binary, or write it with -o";
    case HEADER_HAS_BYTE_ORDER_MARK:
        return "this Seine file was saved as text, by an editor or PowerShell; get another copy, "
               "or write it again with -o";
    case HEADER_IS_FOREIGN:
        return "not a Seine file; for other programs' data see 'seine raw --help'";
    case HEADER_IS_CUT_SHORT:
        return "the file is cut short within its header; get a whole copy";
    case HEADER_HAS_WRONG_CIPHER:
        return "damaged header: it names an unknown cipher; get another copy";
    case HEADER_HAS_WRONG_COST:
        return "damaged header: its cost is not from 10 to 20; get another copy";
    case HEADER_HAS_WRONG_ZEROS:
        return "damaged header: its reserved bytes are not zero; get another copy";
    }
    return NULL;
}

void blame_chunk(struct piece *piece, struct chunk chunk, enum verdict verdict)
{
    const uint64_t offset = chunk_offset(chunk.number);
    struct text fault = text_in(piece->fault, sizeof piece->fault);

    if (chunk.length == 0 || verdict == SOUND_BUT_NOT_THE_END)
        text_print(&fault,
                   "the file is cut short at a chunk boundary, after %" PRIu64
                   " bytes; get a whole copy",
                   offset + chunk.length);
    else if (chunk.is_last || verdict == SOUND_BUT_FOLLOWED)
        text_print(&fault,
                   "the last chunk at offset %" PRIu64
                   " is damaged, cut short or extended; get another copy",
                   offset);
    else
        text_print(&fault, "the chunk at offset %" PRIu64 " is damaged; get another copy", offset);
    text_add(&fault, ", or try decrypt --salvage");
}
