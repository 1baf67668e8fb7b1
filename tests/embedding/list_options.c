/* Prints the rows of doc/options.md. */
#include <giloop/options.h>

#include <stdio.h>

int main(void)
{
    const char *name, *reader;
    for (uint32_t i = 0; (name = giloop_option_name(i)) != NULL; i++) {
        printf("| `%s` | %s | %s |", name, giloop_option_default(name), giloop_option_help(name));
        for (uint32_t k = 0; (reader = giloop_option_reader(name, k)) != NULL; k++)
            printf("%s [%s](api.md#%s)", k ? "," : "", reader + sizeof "giloop_" - 1, reader);
        puts(" |");
    }
    return 0;
}
