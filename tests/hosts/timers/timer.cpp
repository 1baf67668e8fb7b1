// As timer.c.
#include <giloop/giloop.hpp>

#include <chrono>
#include <iostream>

int main()
{
    using Clock = std::chrono::steady_clock;
    giloop::Context ctx;
    for (std::string job, path; std::getline(std::cin >> job >> std::ws, path);) {
        auto start = Clock::now();
        auto map = ctx.make<giloop::Matrix>(giloop_matrix_open, path, nullptr);
        giloop::Pixels pixels;
        giloop::Table table;
        if (job == "loops") {
            const auto loops = ctx.make<giloop::Loops>(giloop_loops_call, nullptr, map, nullptr, nullptr);
            ctx.call(giloop_loops_table, loops, std::out_ptr(table));
        } else if (job == "domains") {
            const auto domains = ctx.make<giloop::Domains>(giloop_domains_call, nullptr, map, nullptr);
            ctx.call(giloop_domains_table, domains, GILOOP_DOMAINS, std::out_ptr(table));
        } else {
            pixels = ctx.make<giloop::Pixels>(giloop_matrix_pixels, map, 0, 10'000, 0, nullptr, nullptr);
            start = Clock::now();
            ctx.call(giloop_pixels_table, pixels, std::out_ptr(table));
        }
        std::vector<std::vector<double>> columns;
        while (const char *name = giloop_table_column_name(table.get(), columns.size()))
            columns.push_back(ctx.column(table, name));
        map.reset();
        std::cout << std::chrono::duration<double>(Clock::now() - start).count() << ' ' << columns[0].size()
                  << std::endl;
    }
}
