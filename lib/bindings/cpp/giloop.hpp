// libgiloop for C++23: handles that free themselves, and exceptions in place of statuses.
#pragma once

#include <giloop/handles.hpp>

#include <exception>
#include <functional>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace giloop
{

struct Error : std::runtime_error {
    Error(giloop_status code, const std::string &message) : runtime_error(message), status(code)
    {
    }
    giloop_status status;
};

// One epoch of training, as giloop_epoch_fn describes it.
struct Epoch {
    std::string_view stage;
    uint32_t number;
    double loss, score, learning_rate;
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

    // From another thread or a signal handler, makes the call that is running throw.
    void cancel() noexcept
    {
        giloop_context_cancel(raw);
    }

    // Any function of the library that takes a context first and returns a status. Handles, strings and contiguous
    // ranges stand for their pointers, and std::out_ptr(handle) receives a new handle.
    template <class Function, class... Args> void call(Function function, Args &&...args)
    {
        check(function(raw, unwrap(args)...));
    }

    // The same, for one whose last parameter receives a new handle.
    template <class Handle, class Function, class... Args> Handle make(Function function, Args &&...args)
    {
        typename Handle::pointer made = nullptr;
        const giloop_status status = function(raw, unwrap(args)..., &made);
        Handle handle(made);
        check(status);
        return handle;
    }

    // The same, for one that ends in a giloop_epoch_fn and its user, such as giloop_loop_model_train.
    template <class Function, class... Args>
    void train(const std::function<void(const Epoch &)> &on_epoch, Function function, Args &&...args)
    {
        auto report = [&](const Epoch &epoch) { return guard([&] { on_epoch(epoch); }); };
        const giloop_epoch_fn forward = [](void *user, const char *stage, uint32_t number, double loss, double score,
                                           double learning_rate) {
            return (*static_cast<decltype(report) *>(user))({stage, number, loss, score, learning_rate});
        };
        call(function, args..., forward, &report);
    }

    // One column of a result, as double or, for whole numbers and the indices of words, as int64_t.
    template <class T = double> std::vector<T> column(const Table &table, const char *name)
    {
        std::vector<T> values(giloop_table_rows(table.get()));
        if constexpr (std::is_same_v<T, int64_t>)
            call(giloop_table_read_i64, table, name, values, values.size());
        else
            call(giloop_table_read_f64, table, name, values, values.size());
        return values;
    }
    template <class T = double> std::vector<T> column(const Loops &loops, const char *name)
    {
        return column<T>(make<Table>(giloop_loops_table, loops), name);
    }
    template <class T = double> std::vector<T> column(const Domains &domains, const char *name)
    {
        return column<T>(make<Table>(giloop_domains_table, domains, GILOOP_DOMAINS), name);
    }

    // A column of words, such as "chrom". They are borrowed from the table.
    std::vector<std::string_view> words(const Table &table, const char *name)
    {
        const auto indices = column<int64_t>(table, name);
        if (giloop_table_column_type(table.get(), name) != GILOOP_COLUMN_WORD)
            throw Error(GILOOP_ERR_MISMATCH, std::string("the column \"") + name + "\" holds numbers, not words");
        std::vector<std::string_view> known(giloop_table_word_count(table.get(), name)), rows;
        for (uint32_t index = 0; index < known.size(); index++)
            known[index] = giloop_table_word(table.get(), name, index);
        rows.reserve(indices.size());
        for (const int64_t index : indices) rows.push_back(known[static_cast<size_t>(index)]);
        return rows;
    }
    void words(Table &&, const char *) = delete;

  private:
    giloop_context *raw = nullptr;
    std::exception_ptr thrown;

    template <class T> static decltype(auto) unwrap(T &value)
    {
        if constexpr (requires { value.get_deleter(); })
            return value.get();
        else if constexpr (requires { value.c_str(); })
            return value.c_str();
        else if constexpr (std::ranges::contiguous_range<T>) {
            static_assert(!std::is_same_v<std::remove_cv_t<T>, std::string_view>, "a view has no terminator");
            return std::ranges::data(value);
        } else
            return value;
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
