#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "os/terminal.h"

/* The process itself stays in the C locale, where the lower case of I is always i. */
static locale_t users_locale;

static void load_users_locale(void)
{
    users_locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
}

size_t os_printable_length(const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    mbstate_t state = {0};
    wchar_t character;

    (void)pthread_once(&once, load_users_locale);
    const locale_t previous = uselocale(users_locale);
    const size_t available = strnlen(text, 8);
    const size_t length = mbrtowc(&character, text, available, &state);
    const bool printable = length <= available && iswprint((wint_t)character);
    (void)uselocale(previous);
    return printable ? length : 0;
}
