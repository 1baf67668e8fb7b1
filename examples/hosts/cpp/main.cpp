#include "contacts.hpp"

#include <chrono>
#include <csignal>
#include <iomanip>
#include <iostream>

namespace
{

using Clock = std::chrono::steady_clock;

constexpr auto USAGE = "usage: host loops|domains MAP [OPTION=VALUE]...\n"
                       "       host train MAP LABELS.bedpe OUT.giloop [OPTION=VALUE]...\n"
                       "With - for MAP, the host reads and keeps the rows of `cooler dump --join`.\n";

struct Cancelled : std::exception {
};
volatile std::sig_atomic_t interrupted = 0;

void print(giloop::Context &ctx, const giloop::Table &table, std::initializer_list<const char *> names)
{
    std::vector<std::vector<double>> columns;
    std::cout << std::setprecision(12) << "chrom";
    for (const char *name : names) {
        columns.push_back(ctx.column(table, name));
        std::cout << '\t' << name;
    }
    const auto chroms = ctx.words(table, "chrom");
    for (size_t row = 0; row < chroms.size(); row++) {
        std::cout << '\n' << chroms[row];
        for (const auto &column : columns) std::cout << '\t' << column[row];
    }
    if (!(std::cout << std::endl)) throw std::runtime_error("cannot write the table");
}

void train(giloop::Context &ctx, const giloop::Matrix &matrix, const giloop::Options &options,
           const std::string &label_path, const std::string &model_path)
{
    const auto labels = ctx.make<giloop::Labels>(giloop_labels_read, label_path, options);
    const auto model = ctx.make<giloop::Model>(giloop_loop_model_bundled);
    const auto patches = ctx.make<giloop::Patches>(giloop_patches_new, model);
    ctx.call(giloop_patches_add, patches, matrix, nullptr, labels, options);
    const auto report = [](const giloop::Epoch &epoch) {
        std::cout << "epoch " << epoch.number << ": loss " << epoch.loss << std::endl;
    };
    ctx.train(report, giloop_loop_model_train, model, patches, options);
    ctx.call(giloop_model_save, model, model_path);
}

void run(const std::vector<std::string> &words, size_t first_option)
{
    giloop::Context ctx;
    ctx.on_log = [](std::string_view line) { std::cerr << line << '\n'; };
    ctx.on_progress = [due = Clock::now()](std::string_view stage, uint64_t done, uint64_t total) mutable {
        if (interrupted) throw Cancelled();
        if (total == 0 || Clock::now() < due) return;
        due = Clock::now() + std::chrono::seconds(1);
        std::cerr << stage << ": " << 100 * done / total << "%\n";
    };
    const auto options = ctx.make<giloop::Options>(giloop_options_new);
    for (size_t i = first_option; i < words.size(); i++) {
        const size_t equals = words[i].find('=');
        if (equals == std::string::npos) throw std::runtime_error(words[i] + " is not OPTION=VALUE");
        ctx.call(giloop_options_set_string, options, words[i].substr(0, equals), words[i].substr(equals + 1));
    }

    const auto matrix = words[1] == "-" ? Contacts(std::cin).matrix(ctx, options)
                                        : ctx.make<giloop::Matrix>(giloop_matrix_open, words[1], options);
    std::signal(SIGINT, [](int) { interrupted = 1; });
    if (words[0] == "loops") {
        const auto loops = ctx.make<giloop::Loops>(giloop_loops_call, nullptr, matrix, nullptr, options);
        print(ctx, ctx.make<giloop::Table>(giloop_loops_table, loops), {"start1", "end1", "start2", "end2", "score"});
    } else if (words[0] == "domains") {
        const auto domains = ctx.make<giloop::Domains>(giloop_domains_call, nullptr, matrix, options);
        print(ctx, ctx.make<giloop::Table>(giloop_domains_table, domains, GILOOP_DOMAINS),
              {"start", "end", "level", "score"});
    } else {
        train(ctx, matrix, options, words[2], words[3]);
    }
}

} // namespace

int main(int argc, char **argv)
try {
    std::ios::sync_with_stdio(false);
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::map<std::string, size_t> word_counts = {{"loops", 2}, {"domains", 2}, {"train", 4}};
    const auto command = words.empty() ? word_counts.end() : word_counts.find(words[0]);
    if (command == word_counts.end() || words.size() < command->second) {
        std::cerr << USAGE;
        return 2;
    }
    run(words, command->second);
    return 0;
} catch (const Cancelled &) {
    std::cerr << "cancelled\n";
    return 130;
} catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
