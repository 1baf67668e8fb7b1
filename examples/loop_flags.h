/* The flags that choose which loops are called. */
#ifndef EXAMPLES_LOOP_FLAGS_H
#define EXAMPLES_LOOP_FLAGS_H

#define LOOP_FLAGS                                                                                        \
    {"target", "NAME", NULL}, {"threshold", "P", NULL}, {"min-ctcf", "P", NULL}, {"min-fold", "X", NULL}, \
        {"max-p-value", "P", NULL},                                                                       \
    {                                                                                                     \
        "max-fdr", "RATE", NULL                                                                           \
    }

#endif
