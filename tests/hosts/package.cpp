// package MAP: what the C++ host's commands do not reach.
#include <giloop/giloop.hpp>

#include <cassert>

template <class Call> static giloop_status status_of(Call call)
try {
    call();
    return GILOOP_OK;
} catch (const giloop::Error &error) {
    return error.status;
}

int main(int, char **argv)
{
    giloop::Context ctx;
    auto map = ctx.make<giloop::Matrix>(giloop_matrix_open, argv[1], nullptr);
    auto loops = ctx.make<giloop::Loops>(giloop_loops_call, nullptr, map, nullptr, nullptr);
    std::vector<double> scores = ctx.column(loops, "score");
    assert(!scores.empty() && scores.size() == giloop_loops_count(loops.get()));

    // Two new handles from one call, and an array that a call fills.
    auto labels = ctx.make<giloop::Labels>(giloop_loops_as_labels, loops);
    giloop::Table histogram;
    giloop::Figures metrics;
    ctx.call(giloop_loops_distances, labels, nullptr, std::out_ptr(histogram), std::out_ptr(metrics));
    assert(histogram && giloop_figures_value(metrics.get(), "loops") == static_cast<double>(scores.size()));
    std::vector<double> filled(scores.size());
    ctx.call(giloop_loops_column, loops, std::string("score"), filled);
    assert(filled == scores);

    assert(status_of([&] { ctx.column<int64_t>(loops, "score"); }) == GILOOP_ERR_MISMATCH);
    assert(status_of([&] { ctx.words(histogram, "start"); }) == GILOOP_ERR_MISMATCH);
    ctx.on_progress = [&](auto...) { ctx.cancel(); };
    const auto call = [&] { ctx.make<giloop::Loops>(giloop_loops_call, nullptr, map, nullptr, nullptr); };
    assert(status_of(call) == GILOOP_ERR_CANCELLED);
}
