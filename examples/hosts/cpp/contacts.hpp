// Stands for a tool's own store of contacts, which never pass through a map file.
#pragma once

#include <giloop/giloop.hpp>

#include <algorithm>
#include <istream>
#include <limits>
#include <map>
#include <sstream>

class Contacts
{
  public:
    // Rows as `cooler dump --join` prints them: chrom1 start1 end1 chrom2 start2 end2 count.
    explicit Contacts(std::istream &input)
    {
        std::string line, first, second;
        std::istringstream fields;
        for (size_t number = 1; std::getline(input, line); number++) {
            fields.clear();
            fields.str(line);
            if (!(fields >> first) || first[0] == '#') continue;
            int64_t start1, end1, start2, end2;
            double count;
            if (!(fields >> start1 >> end1 >> second >> start2 >> end2 >> count) || !is_bin(start1, end1) ||
                !is_bin(start2, end2))
                throw std::runtime_error("line " + std::to_string(number) + " is not two bins and a count");
            if (first != second) continue;
            const auto [entry, is_new] = indexes.try_emplace(first, lengths.size());
            if (is_new) lengths.push_back(0);
            lengths[entry->second] = std::max({lengths[entry->second], end1, end2});
            bin_bp = static_cast<uint32_t>(std::max<int64_t>({bin_bp, end1 - start1, end2 - start2}));
            chroms.push_back(entry->second);
            starts1.push_back(static_cast<uint32_t>(start1));
            starts2.push_back(static_cast<uint32_t>(start2));
            counts.push_back(count);
        }
        if (counts.empty()) throw std::runtime_error("there are no contacts within a chromosome");
    }

    giloop::Matrix matrix(giloop::Context &ctx, const giloop::Options &options) const
    {
        std::vector<const char *> names(indexes.size());
        for (const auto &[name, index] : indexes) names[index] = name.c_str();
        return ctx.make<giloop::Matrix>(giloop_matrix_from_arrays, static_cast<uint32_t>(names.size()), names, lengths,
                                        bin_bp, counts.size(), chroms, bins(starts1), bins(starts2), counts, options);
    }

  private:
    std::map<std::string, uint32_t> indexes;
    std::vector<int64_t> lengths;
    std::vector<uint32_t> chroms, starts1, starts2;
    std::vector<double> counts;
    uint32_t bin_bp = 0;

    static bool is_bin(int64_t start, int64_t end)
    {
        return 0 <= start && start < end && end <= std::numeric_limits<uint32_t>::max();
    }

    std::vector<uint32_t> bins(std::vector<uint32_t> starts) const
    {
        for (auto &start : starts) {
            if (start % bin_bp != 0) throw std::runtime_error("the bins are not all of one size");
            start /= bin_bp;
        }
        return starts;
    }
};
