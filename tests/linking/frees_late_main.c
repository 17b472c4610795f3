/* The test is that this program gets through its exit. */
#include "tests/linking/frees_late.h"

int main(int argc, char **argv)
{
    return argc == 2 && use_seine(argv[1]) ? 0 : 1;
}
