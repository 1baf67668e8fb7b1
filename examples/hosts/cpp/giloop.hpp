// libgiloop with handles that free themselves, and exceptions in place of statuses.
#pragma once

#include <giloop/giloop.h>

#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace giloop
{

template <auto Free> struct Deleter {
    template <class T> void operator()(T *handle) const noexcept
    {
        Free(handle);
    }
};
using Options = std::unique_ptr<giloop_options, Deleter<giloop_options_free>>;
using Matrix = std::unique_ptr<giloop_matrix, Deleter<giloop_matrix_free>>;
using Model = std::unique_ptr<giloop_model, Deleter<giloop_model_free>>;
using Loops = std::unique_ptr<giloop_loops, Deleter<giloop_loops_free>>;
using Domains = std::unique_ptr<giloop_domains, Deleter<giloop_domains_free>>;
using Labels = std::unique_ptr<giloop_labels, Deleter<giloop_labels_free>>;
using Patches = std::unique_ptr<giloop_patches, Deleter<giloop_patches_free>>;

struct Error : std::runtime_error {
    Error(giloop_status code, const char *message) : runtime_error(message), status(code)
    {
    }
    giloop_status status;
};

// Serves one call at a time. An exception from a callback cancels the call, and then comes out of it.
class Context
{
  public:
    std::function<void(std::string_view stage, uint64_t done, uint64_t total)> on_progress;
    std::function<void(std::string_view line)> on_log;

    explicit Context(uint32_t threads = 0)
    {
        if (const auto status = giloop_context_new(threads, &raw)) throw Error(status, "cannot make a context");
        giloop_context_set_progress(raw, report_progress, this);
        giloop_context_set_log(raw, report_line, this);
    }
    Context(const Context &) = delete;
    Context &operator=(const Context &) = delete;
    ~Context()
    {
        giloop_context_free(raw);
    }

    // Any function of the library that takes a context first and returns a status.
    template <class Function, class... Args> void call(Function function, const Args &...args)
    {
        check(function(raw, unwrap(args)...));
    }

    // The same, for one whose last parameter receives a new handle.
    template <class Handle, class Function, class... Args> Handle make(Function function, const Args &...args)
    {
        typename Handle::pointer made = nullptr;
        const giloop_status status = function(raw, unwrap(args)..., &made);
        Handle handle(made);
        check(status);
        return handle;
    }

    std::vector<double> column(const Loops &loops, const char *name)
    {
        std::vector<double> values(giloop_loops_count(loops.get()));
        call(giloop_loops_column, loops, name, values.data());
        return values;
    }

    std::vector<double> column(const Domains &domains, const char *name)
    {
        std::vector<double> values(giloop_domains_count(domains.get(), GILOOP_DOMAINS));
        call(giloop_domains_column, domains, GILOOP_DOMAINS, name, values.data());
        return values;
    }

    void train(const Model &model, const Patches &patches, const Options &options,
               const std::function<void(uint32_t epoch, double loss)> &on_epoch)
    {
        auto report = [&](uint32_t epoch, double loss) { return guard([&] { on_epoch(epoch, loss); }); };
        const giloop_epoch_fn forward = [](void *user, const char *, uint32_t epoch, double loss, double, double) {
            return (*static_cast<decltype(report) *>(user))(epoch, loss);
        };
        call(giloop_loop_model_train, model, patches, options, forward, &report);
    }

  private:
    giloop_context *raw = nullptr;
    std::exception_ptr thrown;

    template <class T> static const T &unwrap(const T &value)
    {
        return value;
    }
    template <class T, class D> static T *unwrap(const std::unique_ptr<T, D> &handle)
    {
        return handle.get();
    }
    template <class T> static const T *unwrap(const std::vector<T> &values)
    {
        return values.data();
    }
    static const char *unwrap(const std::string &text)
    {
        return text.c_str();
    }

    void check(giloop_status status)
    {
        if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
        if (status != GILOOP_OK) throw Error(status, giloop_context_message(raw));
    }

    // An exception must not unwind through C, so it waits here. Nonzero cancels.
    template <class Body> int32_t guard(Body body) noexcept
    {
        try {
            if (!thrown) body();
        } catch (...) {
            thrown = std::current_exception();
        }
        return thrown != nullptr;
    }

    static int32_t report_progress(void *user, const char *stage, uint64_t done, uint64_t total)
    {
        auto &self = *static_cast<Context *>(user);
        return self.guard([&] {
            if (self.on_progress) self.on_progress(stage, done, total);
        });
    }

    static void report_line(void *user, int32_t, const char *line)
    {
        auto &self = *static_cast<Context *>(user);
        self.guard([&] {
            if (self.on_log) self.on_log(line);
        });
    }
};

} // namespace giloop
