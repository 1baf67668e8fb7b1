#include "models/bundled.h"

/* ccache does not see that embedded files change, unless a source names __TIME__, as this comment does. */
static const unsigned char LOOP_MODEL[] = {
#embed "loops/dots.giloop"
};
static const unsigned char DOMAIN_MODEL[] = {
#embed "domains/compact.giloop"
};
static const unsigned char SE_FCN_MODEL[] = {
#embed "domains/se-fcn.giloop"
};

giloop_status gil_bundled_loop_model(giloop_context *ctx, giloop_model **out)
{
    return gil_model_parse(ctx, LOOP_MODEL, sizeof LOOP_MODEL, "the bundled loop model", out);
}

giloop_status gil_bundled_domain_model(giloop_context *ctx, giloop_model **out)
{
    return gil_model_parse(ctx, DOMAIN_MODEL, sizeof DOMAIN_MODEL, "the bundled domain model", out);
}

giloop_status gil_bundled_se_fcn_model(giloop_context *ctx, giloop_model **out)
{
    return gil_model_parse(ctx, SE_FCN_MODEL, sizeof SE_FCN_MODEL, "the bundled SE-FCN", out);
}
