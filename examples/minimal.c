#include <giloop/giloop.h>
#include <stdio.h>

int main(int argc, char **argv) /* minimal MAP LOOPS.bedpe */
{
    giloop_context *ctx = NULL;
    giloop_matrix *map = NULL;
    giloop_loops *loops = NULL;
    if (argc != 3 || giloop_context_new(0, &ctx)) return 2;
    const int failed = giloop_matrix_open(ctx, argv[1], NULL, &map) ||
                       giloop_loops_call(ctx, NULL, map, NULL, NULL, &loops) || giloop_loops_write(ctx, loops, argv[2]);
    if (failed) fprintf(stderr, "%s\n", giloop_context_message(ctx));
    giloop_loops_free(loops), giloop_matrix_free(map), giloop_context_free(ctx);
    return failed;
}
